# expect: SUCCESSFUL
# args: --function check --unwind 16
def render(n: int) -> str:
    return ".".join(str(n >> s & 255) for s in (24, 16, 8, 0))


def parse(text: str) -> int:
    n = 0
    for part in text.split("."):
        n = n << 8 | int(part)
    return n


def check(n: int) -> None:
    if 0 <= n < 1 << 32:
        assert parse(render(n)) == n
