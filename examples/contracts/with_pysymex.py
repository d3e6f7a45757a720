"""Contracts with pysymex. The names that end in `_wrong` break theirs."""

from pysymex.contracts import And, ensures, requires


@requires("count >= 0")
@ensures("result() == old(count) + 1")
def increment(count: int) -> int:
    count += 1
    return count


@requires(lambda a, b: And(a > 0, b > 0))
@ensures(lambda remainder, b: And(remainder > 0, remainder < b))
def remainder_wrong(a: int, b: int) -> int:
    return a % b
