# expect: FAILED OverflowError
# args: --function check
# witness: check([10], -1)
"""Shift the exposure of a row of pixels. Under NumPy 2 a Python int takes the array's type."""

import numpy as np


def check(pixels: list[int], shift: int) -> None:
    if not (-100 <= shift <= 100 and all(0 <= pixel <= 255 for pixel in pixels)):
        return
    row = np.array(pixels, dtype=np.uint8)
    shifted = np.clip(row + shift, 0, 255)
    assert shifted.shape == row.shape
