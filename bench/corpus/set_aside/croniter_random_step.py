# expect: FAILED ZeroDivisionError
# args: --function check
# witness: check("* * R/0 * *")
# needs: croniter==1.0.12 python-dateutil==2.9.0.post0 six==1.17.0
# fixed: 1.0.13
"""A schedule is expanded, or is refused with a ValueError."""

from croniter import croniter


def check(text: str) -> None:
    try:
        croniter.expand(text)
    except ValueError:
        pass
