# expect: SUCCESSFUL
# args: --function check
"""A perfect forecast, flattened from a column, has no error."""

import numpy as np


def check(sales: list[int]) -> None:
    if not all(0 <= amount <= 1000 for amount in sales):
        return
    actual = np.array(sales, dtype=np.int64)
    forecast = actual.reshape(len(sales), 1)
    assert np.abs(forecast.ravel() - actual).sum() == 0
