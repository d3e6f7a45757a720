# expect: SUCCESSFUL
# args: --function check --unbounded
"""The deepest nesting is at least the last one, and never negative."""


def check(source: str) -> None:
    depth = deepest = 0
    for char in source:
        if char == "(":
            depth += 1
            deepest = max(deepest, depth)
        elif char == ")":
            if depth == 0:
                return
            depth -= 1
    assert 0 <= depth <= deepest <= len(source)
