# expect: SUCCESSFUL
# args: --function check --unwind 2
def check(c: float) -> None:
    if -273.15 <= c <= 1e4:
        f = c * 9 / 5 + 32
        assert abs((f - 32) * 5 / 9 - c) < 1e-9
