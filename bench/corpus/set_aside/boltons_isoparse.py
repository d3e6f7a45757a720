# expect: FAILED AssertionError
# args: --function check
# witness: check("851")
# needs: boltons==26.1.0
# fixed: 26.2.0
"""A fraction of a second is read as a fraction."""

from boltons.timeutils import isoparse


def check(digits: str) -> None:
    if digits.isascii() and digits.isdigit() and len(digits) <= 6:
        assert isoparse("2020-01-01T00:00:00." + digits).microsecond == int(digits.ljust(6, "0"))
