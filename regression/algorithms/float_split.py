# expect: SUCCESSFUL
# args: --function check --unwind 2
import math


def split(seconds: float) -> tuple[int, float]:
    whole = int(seconds)
    return whole, seconds - whole


def check(seconds: float) -> None:
    if not math.isfinite(seconds) or abs(seconds) > 1e15:
        return
    whole, part = split(seconds)
    assert -1 < part < 1
    assert whole + part == seconds
    assert abs(round(seconds) - seconds) <= 0.5
    assert math.ceil(seconds) - math.floor(seconds) <= 1
