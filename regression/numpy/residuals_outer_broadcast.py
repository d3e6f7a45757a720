# expect: FAILED AssertionError
# args: --function check
# witness: check([0, 1])
"""A perfect forecast, given as a column, should have no error."""

import numpy as np


def check(sales: list[int]) -> None:
    if not all(0 <= amount <= 1000 for amount in sales):
        return
    actual = np.array(sales, dtype=np.int64)
    forecast = actual.reshape(len(sales), 1)
    assert np.abs(forecast - actual).sum() == 0
