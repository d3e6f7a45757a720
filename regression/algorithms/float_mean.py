# expect: SUCCESSFUL
# args: --function check --unwind 6
def check(values: list[float]) -> None:
    if not 0 < len(values) <= 3 or not all(0 <= v <= 100 for v in values):
        return
    total = 0.0
    for v in values:
        total += v
    mean = total / len(values)
    assert min(values) - 1e-9 <= mean <= max(values) + 1e-9
