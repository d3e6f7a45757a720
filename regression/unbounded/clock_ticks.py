# expect: SUCCESSFUL
# args: --function check --k-induction
"""A clock that ticks by seconds keeps the time."""


def check(ticks: int) -> None:
    minutes = seconds = 0
    for _ in range(ticks):
        seconds += 1
        if seconds == 60:
            minutes, seconds = minutes + 1, 0
    assert 0 <= seconds < 60 and minutes * 60 + seconds == max(ticks, 0)
