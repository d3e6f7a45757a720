# expect: FAILED UnicodeDecodeError
# args: --function check
# witness: check(b"\xff")
# needs: idna==3.3
# fixed: 3.4
"""A name is encoded, or is refused as documented."""

import idna


def check(name: bytes) -> None:
    try:
        idna.encode(name)
    except idna.IDNAError:
        pass
