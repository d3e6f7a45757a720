# expect: SUCCESSFUL
# args: --function check --k-induction
"""Doubling a buffer until a message fits wastes less than half."""


def check(needed: int) -> None:
    capacity = 16
    while capacity < needed:
        capacity *= 2
    assert capacity >= needed and (capacity == 16 or capacity < 2 * needed)
