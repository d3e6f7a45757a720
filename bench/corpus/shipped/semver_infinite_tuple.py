# expect: FAILED OverflowError
# args: --function check
# witness: check(float("inf"))
# needs: semver==3.2.1
# fixed: 3.2.2
"""A version can be compared with any tuple for equality."""

from semver import Version


def check(major: float) -> None:
    try:
        Version(1) == (major, 0, 0)
    except (TypeError, ValueError):
        pass
