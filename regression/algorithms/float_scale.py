# expect: SUCCESSFUL
# args: --function check --unwind 6
def rescale(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    if low == high:
        return [0.0 for _ in values]
    return [(v - low) / (high - low) for v in values]


def check(values: list[float]) -> None:
    if not 0 < len(values) <= 3 or not all(-1e6 <= v <= 1e6 for v in values):
        return
    assert all(0.0 <= v <= 1.0 for v in rescale(values))
