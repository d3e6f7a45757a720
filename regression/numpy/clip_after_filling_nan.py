# expect: SUCCESSFUL
# args: --function check
"""Fill the gaps in a series of levels, and clip it to the range of the gauge."""

import numpy as np


def check(levels: list[float]) -> None:
    series = np.array(levels, dtype=np.float64)
    filled = np.where(np.isnan(series), 0.0, series)
    clipped = np.clip(filled, 0.0, 100.0)
    assert ((clipped >= 0.0) & (clipped <= 100.0)).all()
