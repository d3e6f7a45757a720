# expect: SUCCESSFUL
# args: --function check
"""Blend a row of pixels with a grey, in sixteen bits."""

import numpy as np


def check(pixels: list[int], grey: int) -> None:
    if not (0 <= grey <= 255 and all(0 <= pixel <= 255 for pixel in pixels)):
        return
    row = np.array(pixels, dtype=np.uint8)
    overlay = np.full(len(pixels), grey, dtype=np.uint8)
    blended = ((row.astype(np.uint16) + overlay) // 2).astype(np.uint8)
    assert (blended >= np.minimum(row, overlay)).all()
    assert (blended <= np.maximum(row, overlay)).all()
