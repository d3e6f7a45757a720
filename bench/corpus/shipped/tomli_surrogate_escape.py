# expect: FAILED UnicodeEncodeError
# args: --function check
# witness: check('a="\\ud800"')
# needs: tomli==0.2.9
# fixed: 0.2.10
"""The strings of an ASCII document that loads are valid Unicode."""

import tomli


def check(text: str) -> None:
    try:
        document = tomli.loads(text)
    except ValueError:
        return
    for value in document.values():
        if text.isascii() and isinstance(value, str):
            value.encode()
