# expect: FAILED AssertionError
# args: --function check
# witness: check(" 28")
# needs: boltons==26.1.0
# fixed: 26.2.0
"""Printable text is one line."""

from boltons.strutils import iter_splitlines


def check(text: str) -> None:
    if text and text.isprintable():
        assert list(iter_splitlines(text)) == [text]
