# expect: SUCCESSFUL
# args: --function check --unwind 12
DIGITS = "0123456789abcdef"


def render(n: int, base: int) -> str:
    out = ""
    while True:
        n, d = divmod(n, base)
        out = DIGITS[d] + out
        if not n:
            return out


def check(n: int, base: int) -> None:
    if 0 <= n < 1000 and 2 <= base <= 16:
        assert int(render(n, base), base) == n
