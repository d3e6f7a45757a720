# expect: SUCCESSFUL
# args: --function check --unwind 10
def render(seconds: int) -> str:
    minutes, s = divmod(seconds, 60)
    h, m = divmod(minutes, 60)
    return f"{h}:{m:02}:{s:02}"


def parse(text: str) -> int:
    h, m, s = map(int, text.split(":"))
    return h * 3600 + m * 60 + s


def check(seconds: int) -> None:
    if 0 <= seconds < 10**6:
        assert parse(render(seconds)) == seconds
