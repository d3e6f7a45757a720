# expect: FAILED AssertionError
# args: --function check
# witness: check("2020")
# needs: isodate==0.6.1 six==1.17.0
# fixed: 0.7.2
"""No date ends in an exclamation mark."""

from isodate import parse_date


def check(text: str) -> None:
    try:
        parse_date(text + "!")
    except ValueError:
        return
    raise AssertionError(text)
