# expect: FAILED AssertionError
# args: --function check --unwind 2
def check(a: float, b: float, t: float) -> None:
    if 0 <= a <= b <= 1000 and 0 <= t <= 1:
        assert a <= a + (b - a) * t <= b
