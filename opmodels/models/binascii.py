"""Hexadecimal, base64 and CRC conversions."""

from typing import Any

import _prim

_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


class Error(ValueError):
    pass


class Incomplete(Exception):
    pass


def as_bytes(data: Any) -> bytes:
    if _prim.is_instance(data, bytes):
        return _prim.exact(data)
    if not isinstance(data, (bytearray, memoryview)) and not hasattr(data, "tobytes"):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return bytes(data) if isinstance(data, bytearray) else data.tobytes()


def _ascii(data: Any) -> bytes:
    if not _prim.is_instance(data, str):
        return as_bytes(data)
    if not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data.encode("ascii")


def hexlify(data: Any, sep: Any = _prim.MISSING, bytes_per_sep: int = 1) -> bytes:
    data = as_bytes(data)
    return (data.hex() if sep is _prim.MISSING else data.hex(sep, bytes_per_sep)).encode("ascii")


def unhexlify(hexstr: Any, /) -> bytes:
    digits = _ascii(hexstr)
    if len(digits) % 2:
        raise Error("Odd-length string")
    for digit in digits:
        if digit not in b"0123456789abcdefABCDEF":
            raise Error("Non-hexadecimal digit found")
    values = [digit % 16 + 9 * (digit > 57) for digit in digits]
    return bytes(_prim.build_list(len(values) // 2, lambda at: 16 * values[2 * at] + values[2 * at + 1]))


b2a_hex = hexlify
a2b_hex = unhexlify


def b2a_base64(data: Any, /, *, newline: bool = True) -> bytes:
    raw = as_bytes(data)

    def digit(at: int) -> int:
        first, offset = divmod(6 * at, 8)
        if first >= len(raw):
            return ord("=")
        window = 256 * raw[first] + (raw[first + 1] if first + 1 < len(raw) else 0)
        return _ALPHABET[window >> (10 - offset) & 63]

    return bytes(_prim.build_list((len(raw) + 2) // 3 * 4, digit)) + (b"\n" if newline else b"")


def _sextet(code: int) -> int:
    """Return the value of a base64 digit, or -1."""
    if 65 <= code <= 90:
        return code - 65
    if 97 <= code <= 122:
        return code - 71
    if 48 <= code <= 57:
        return code + 4
    return 62 if code == 43 else 63 if code == 47 else -1


def a2b_base64(data: Any, /, *, strict_mode: bool = False) -> bytes:
    sextets: list[int] = []
    pads, closed = 0, False
    for code in _ascii(data):
        value = _sextet(code)
        if closed:
            if strict_mode:
                raise Error("Excess data after padding")
        elif code == ord("="):
            if strict_mode and len(sextets) % 4 == 0:
                raise Error("Excess padding not allowed" if sextets else "Leading padding not allowed")
            pads += 1
            closed = len(sextets) % 4 >= 2 and len(sextets) % 4 + pads >= 4
        elif strict_mode and (value < 0 or pads):
            raise Error("Only base64 data is allowed" if value < 0 else "Discontinuous padding not allowed")
        elif value >= 0:
            pads = 0
            _prim.list_append(sextets, value)
    if len(sextets) % 4 == 1:
        raise Error(_prim.lazy(_lone_digit, len(sextets)))
    if len(sextets) % 4 and not closed:
        raise Error("Incorrect padding")

    def byte(at: int) -> int:
        first, offset = divmod(8 * at, 6)
        return (64 * sextets[first] + sextets[first + 1]) >> (4 - offset) & 255

    return bytes(_prim.build_list(len(sextets) * 3 // 4, byte))


def _lone_digit(count: int) -> str:
    return f"Invalid base64-encoded string: number of data characters ({count}) cannot be 1 more than a multiple of 4"


def crc32(data: Any, crc: int = 0, /) -> int:
    state = _prim.to_index(crc) & 0xFFFFFFFF ^ 0xFFFFFFFF
    for byte in as_bytes(data):
        state ^= byte
        for _ in range(8):
            state = state >> 1 ^ _prim.choose(state & 1 == 1, 0xEDB88320, 0)
    return state ^ 0xFFFFFFFF


def crc_hqx(data: Any, crc: int, /) -> int:
    state = _prim.to_index(crc) & 0xFFFF
    for byte in as_bytes(data):
        state ^= byte << 8
        for _ in range(8):
            state = state << 1 & 0xFFFF ^ _prim.choose(state >= 0x8000, 0x1021, 0)
    return state
