# expect: FAILED IndexError
# args: --function check --unbounded
# witness: check([0] * 27)
"""Columns are named by one letter, which runs out."""

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def check(widths: list[int]) -> None:
    names: list[str] = []
    for index, _ in enumerate(widths):
        names.append(LETTERS[index])
