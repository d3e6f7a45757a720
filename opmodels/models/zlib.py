"""The checksums of `zlib`. Compression is unsupported."""

from typing import Any

import _prim

from .binascii import as_bytes, crc32

__all__ = ["adler32", "crc32", "error"]

_MODULUS = 65521


class error(Exception):
    pass


def adler32(data: Any, value: int = 1, /) -> int:
    high, low = divmod(_prim.to_index(value) & 0xFFFFFFFF, 0x10000)
    for byte in as_bytes(data):
        low += byte
        high += low
    return high % _MODULUS * 0x10000 + low % _MODULUS
