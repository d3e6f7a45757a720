# expect: FAILED AssertionError
# args: --function check
# witness: check([0], 1)
# needs: more-itertools==9.0.0
# fixed: 9.1.0
"""Splitting after an item leaves no empty part."""

from more_itertools import split_after


def check(items: list[int], most: int) -> None:
    if most != 0:
        assert all(split_after(items, lambda item: item == 0, most))
