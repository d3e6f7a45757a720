# expect: FAILED AssertionError
# args: --function check
# witness: check([128], 128)
"""Blend a row of pixels half and half with a grey."""

import numpy as np


def check(pixels: list[int], grey: int) -> None:
    if not (0 <= grey <= 255 and all(0 <= pixel <= 255 for pixel in pixels)):
        return
    row = np.array(pixels, dtype=np.uint8)
    overlay = np.full(len(pixels), grey, dtype=np.uint8)
    blended = (row + overlay) // 2
    assert (blended >= np.minimum(row, overlay)).all()
