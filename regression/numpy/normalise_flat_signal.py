# expect: FAILED AssertionError
# args: --function check
# witness: check(1.0, 1.0, 1.0)
"""Stretch three readings to run from zero to one."""

import numpy as np


def check(a: float, b: float, c: float) -> None:
    signal = np.array([a, b, c])
    if not (np.abs(signal) <= 1000.0).all():
        return
    scaled = (signal - signal.min()) / (signal.max() - signal.min())
    assert not np.isnan(scaled).any()
