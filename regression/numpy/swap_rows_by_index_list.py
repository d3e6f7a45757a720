# expect: SUCCESSFUL
# args: --function check
"""Swap two rows of a matrix through a copy; a view of a column sees the change."""

import numpy as np


def check(a: int, b: int, c: int, d: int) -> None:
    matrix = np.array([[a, b], [c, d]])
    pivots = matrix[:, 0]
    matrix[[0, 1]] = matrix[[1, 0]]
    assert matrix.tolist() == [[c, d], [a, b]]
    assert pivots[0] == c
