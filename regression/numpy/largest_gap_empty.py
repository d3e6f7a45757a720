# expect: FAILED ValueError
# args: --function check
# witness: check([5])
"""Find the longest pause between heartbeats."""

import numpy as np


def check(times: list[int]) -> None:
    if not times or not all(0 <= time <= 86_400 for time in times):
        return
    gaps = np.diff(np.sort(np.array(times)))
    assert gaps.max() >= 0
