# expect: FAILED IndexError
# args: --function check
# witness: check(b"\xff")
# needs: hpack==2.0.1
# fixed: 2.1.0
"""A header block is decoded, or is refused without an IndexError."""

from hpack.hpack import Decoder


def check(data: bytes) -> None:
    try:
        Decoder().decode(data)
    except IndexError:
        raise
    except Exception:
        pass
