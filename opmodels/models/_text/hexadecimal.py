"""Bytes to and from pairs of hexadecimal digits."""

from typing import Any

from _prim import MISSING, exact, is_instance, to_index
from _prim.text import as_str, codes_of, join_texts, look_up, make_bytes

from .arguments import string
from .quoting import hex_digits


def _separator(value: Any) -> str:
    if len(value) != 1:
        raise ValueError("sep must be length 1.")
    if not is_instance(value, (str, bytes)):
        raise TypeError("sep must be str or bytes.")
    separator: str = exact(value) if is_instance(value, str) else as_str(exact(value))
    if separator > "\x7f":
        raise ValueError("sep must be ASCII.")
    return separator


def to_hex(data: bytes, sep: object, bytes_per_sep: object) -> str:
    group = to_index(bytes_per_sep)
    if not -0x80000000 <= group <= 0x7FFFFFFF:
        raise OverflowError("Python int too large to convert to C int")
    separator = "" if sep is MISSING else _separator(sep)
    if group == 0 or not separator:
        return join_texts("", [hex_digits(byte, 2) for byte in codes_of(data)])
    pieces = []
    for index, byte in enumerate(codes_of(data)):
        # Groups are counted from the right, unless their size is negative.
        starts_group = index > 0 and (len(data) - index if group > 0 else index) % abs(group) == 0
        pieces.append((separator if starts_group else "") + hex_digits(byte, 2))
    return join_texts("", pieces)


def _digit(code: int) -> int:
    if 48 <= code <= 57:
        return code - 48
    return code % 32 + 9 if 65 <= code <= 70 or 97 <= code <= 102 else -1


def _not_hexadecimal(position: int) -> ValueError:
    return ValueError(f"non-hexadecimal number found in fromhex() arg at position {position}")


def from_hex(argument: object) -> bytes:
    codes = codes_of(string(argument, "fromhex() argument"))
    for index, code in enumerate(codes):
        if code > 127:
            raise _not_hexadecimal(index)
    values = []
    high = -1
    for index, code in enumerate(codes):
        digit = _digit(code)
        if digit < 0:
            if high >= 0 or not look_up(code, "ascii_space"):
                raise _not_hexadecimal(index)
        elif high < 0:
            high = digit
        else:
            values.append(high * 16 + digit)
            high = -1
    if high >= 0:
        raise _not_hexadecimal(len(codes))
    return make_bytes(values)
