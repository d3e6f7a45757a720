"""Splitting a bill looks harmless. Run `verify examples/demo.py` to see where the money goes."""

from verifypy import assume, nondet_int


def split_bill(cents: int, people: int) -> list[int]:
    share = round(cents / people)
    return [share] * people


def main() -> None:
    cents = nondet_int()
    people = nondet_int()
    assume(100 <= cents <= 100_000)
    assume(1 <= people <= 6)
    shares = split_bill(cents, people)
    assert sum(shares) == cents, "the shares must add up to the bill"


main()
