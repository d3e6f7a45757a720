# expect: SUCCESSFUL
# args: --function check --unbounded
"""Clamping in place leaves every level in range."""


def check(levels: list[int]) -> None:
    for i in range(len(levels)):
        levels[i] = max(0, min(255, levels[i]))
    assert all(0 <= level <= 255 for level in levels)
