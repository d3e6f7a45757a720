# expect: FAILED RecursionError
# args: --function check --k-induction
# witness: check(2000)
"""Counting a chain of forwards by recursion runs out of stack."""


def hops(remaining: int) -> int:
    return 0 if remaining <= 0 else 1 + hops(remaining - 1)


def check(forwards: int) -> None:
    assert hops(forwards) >= 0
