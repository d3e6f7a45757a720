# expect: FAILED AssertionError
# args: --function check
# witness: check(" #a")
# needs: python-dotenv==1.2.3
# fixed: 1.2.4
"""A comment after a space is no part of a value."""

from io import StringIO

from dotenv.parser import parse_stream


def check(rest: str) -> None:
    if rest.isprintable() and rest.startswith(" #"):
        assert [binding.value for binding in parse_stream(StringIO("KEY=" + rest))] == [""]
