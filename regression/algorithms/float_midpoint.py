# expect: SUCCESSFUL
# args: --function check --unwind 2
import math


def midpoint(low: float, high: float) -> float:
    return low + (high - low) / 2


def check(low: float, high: float) -> None:
    if not 0 <= low <= high <= 1e9:
        return
    assert low <= midpoint(low, high) <= high
