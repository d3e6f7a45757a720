# expect: FAILED OverflowError
# args: --function check --unbounded
# witness: check(b"\xff" * 258)
"""A checksum that is never reduced outgrows its two bytes."""


def check(payload: bytes) -> None:
    total = 0
    for byte in payload:
        total += byte
    total.to_bytes(2, "big")
