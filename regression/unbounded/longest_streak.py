# expect: SUCCESSFUL
# args: --function check --unbounded
"""The longest streak of successes is no longer than their count."""


def check(results: list[bool]) -> None:
    streak = longest = passed = 0
    for result in results:
        streak = streak + 1 if result else 0
        passed += result
        longest = max(longest, streak)
    assert longest <= passed <= len(results)
