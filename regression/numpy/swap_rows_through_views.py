# expect: FAILED AssertionError
# args: --function check
# witness: check(1, 2, 3, 4)
"""Swap two rows of a matrix before eliminating."""

import numpy as np


def check(a: int, b: int, c: int, d: int) -> None:
    matrix = np.array([[a, b], [c, d]])
    matrix[0], matrix[1] = matrix[1], matrix[0]
    assert matrix.tolist() == [[c, d], [a, b]]
