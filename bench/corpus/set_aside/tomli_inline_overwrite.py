# expect: FAILED KeyError
# args: --function check
# witness: check("a={b=1,b.c=2}")
# needs: tomli==0.2.10
# fixed: 1.0.0
"""A document loads, or is refused as documented."""

import tomli


def check(text: str) -> None:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError:
        pass
