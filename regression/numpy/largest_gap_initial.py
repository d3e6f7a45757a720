# expect: SUCCESSFUL
# args: --function check --max-items 5
"""Find the longest pause between heartbeats, which is zero when there is only one."""

import numpy as np


def check(times: list[int]) -> None:
    if not times or not all(0 <= time <= 86_400 for time in times):
        return
    gaps = np.diff(np.sort(np.array(times)))
    assert 0 <= gaps.max(initial=0) <= max(times) - min(times)
