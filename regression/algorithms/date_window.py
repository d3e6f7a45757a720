# expect: SUCCESSFUL
# args: --function check --unwind 8
from datetime import date, timedelta


def next_monday(day: date) -> date:
    return day + timedelta(days=7 - day.weekday())


def check(y: int, m: int, d: int) -> None:
    if 1990 <= y <= 2100 and 1 <= m <= 12 and 1 <= d <= 28:
        day = date(y, m, d)
        assert next_monday(day).weekday() == 0 and 0 < (next_monday(day) - day).days <= 7
