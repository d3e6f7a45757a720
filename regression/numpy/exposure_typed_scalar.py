# expect: SUCCESSFUL
# args: --function check
"""Shift the exposure of a row of pixels. Under NumPy 2 a typed scalar widens the result."""

import numpy as np


def check(pixels: list[int], shift: int) -> None:
    if not (-100 <= shift <= 100 and all(0 <= pixel <= 255 for pixel in pixels)):
        return
    row = np.array(pixels, dtype=np.uint8)
    shifted = np.clip(row + np.int16(shift), 0, 255)
    assert shifted.dtype == np.int16
    assert shifted.tolist() == [max(0, min(255, pixel + shift)) for pixel in pixels]
