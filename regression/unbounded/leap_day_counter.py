# expect: FAILED AssertionError
# args: --function check --k-induction
# witness: check(1461)
"""A day counter forgets to reset in its fourth year."""


def check(days: int) -> None:
    year = day = 0
    for _ in range(days):
        day += 1
        if day == 365 and year % 4 != 3:
            year, day = year + 1, 0
        assert day <= 365
