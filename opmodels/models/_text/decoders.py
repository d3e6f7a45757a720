"""Decodes bytes one character at a time, with CPython's error handlers.

A reader looks at one concrete position. It returns a code point, the number of bytes that it took, and why they are
wrong, which is empty when they are not.
"""

from collections.abc import Callable

from _prim.text import char_of, code_of, codes_of, join_texts

from .encoders import WINDOWS_1252, reported_name
from .handlers import refuse_handler
from .quoting import escape_code

_TRUNCATED = "unexpected end of data"


def _read_single(data: bytes, index: int, codec: str, _: bool) -> tuple[int, int, str]:
    byte = data[index]
    if codec == "ascii":
        return byte, 1, "" if byte < 0x80 else "ordinal not in range(128)"
    code = code_of(WINDOWS_1252[byte - 0x80]) if 0x80 <= byte < 0xA0 else byte
    return code, 1, "character maps to <undefined>" if byte and not code else ""


def _read_utf8(data: bytes, index: int, _: str, passes_surrogates: bool) -> tuple[int, int, str]:
    first = data[index]
    if first < 0x80:
        return first, 1, ""
    if first < 0xC2 or first > 0xF4:
        return 0, 1, "invalid start byte"
    size = 2 if first < 0xE0 else 3 if first < 0xF0 else 4
    code = first % 32 if first < 0xE0 else first % 16
    # The second byte rules out overlong forms, surrogates and what lies past the last code point.
    low = 0xA0 if first == 0xE0 else 0x90 if first == 0xF0 else 0x80
    high = 0x9F if first == 0xED else 0x8F if first == 0xF4 else 0xBF
    if passes_surrogates and first == 0xED and index + 2 < len(data) and 0x80 <= data[index + 2] <= 0xBF:
        high = 0xBF
    for taken in (1, 2, 3):
        if taken < size:
            if index + taken >= len(data):
                return 0, taken, _TRUNCATED
            byte = data[index + taken]
            if byte < low or byte > high:
                return 0, taken, "invalid continuation byte"
            code, low, high = code * 64 + byte % 64, 0x80, 0xBF
    return code, size, ""


def _unit(data: bytes, index: int, size: int, codec: str) -> int:
    value = 0
    for place in range(size):
        value = value * 256 + data[index + (place if codec.endswith("be") else size - 1 - place)]
    return value


def _read_utf16(data: bytes, index: int, codec: str, passes_surrogates: bool) -> tuple[int, int, str]:
    left = len(data) - index
    if left < 2:
        return 0, 1, "truncated data"
    first = _unit(data, index, 2, codec)
    if 0xD800 <= first < 0xDC00 and left >= 4 and 0xDC00 <= (second := _unit(data, index + 2, 2, codec)) < 0xE000:
        return 0x10000 + first % 1024 * 1024 + second % 1024, 4, ""
    if passes_surrogates or not 0xD800 <= first < 0xE000:
        return first, 2, ""
    if first >= 0xDC00:
        return 0, 2, "illegal encoding"
    return (0, left, _TRUNCATED) if left < 4 else (0, 2, "illegal UTF-16 surrogate")


def _read_utf32(data: bytes, index: int, codec: str, passes_surrogates: bool) -> tuple[int, int, str]:
    if len(data) - index < 4:
        return 0, len(data) - index, "truncated data"
    code = _unit(data, index, 4, codec)
    if code > 0x10FFFF:
        return 0, 4, "code point not in range(0x110000)"
    if 0xD800 <= code < 0xE000 and not passes_surrogates:
        return 0, 4, "code point in surrogate code point range(0xd800, 0xe000)"
    return code, 4, ""


def _handled(wrong: bytes, errors: str) -> tuple[str, int]:
    """Return what stands for some wrong bytes, and for how many of them. None at all means an error."""
    if errors == "strict" or errors == "surrogatepass":
        return "", 0
    if errors == "ignore":
        return "", len(wrong)
    if errors == "replace":
        return "\ufffd", len(wrong)
    if errors == "backslashreplace":
        return join_texts("", [escape_code(byte) for byte in codes_of(wrong)]), len(wrong)
    if errors == "surrogateescape":
        text = ""
        for index, byte in enumerate(codes_of(wrong)):
            if byte >= 0x80 and index == len(text):
                text += char_of(0xDC00 + byte)
        return text, len(text)
    if errors == "xmlcharrefreplace" or errors == "namereplace":
        raise TypeError("don't know how to handle UnicodeDecodeError in error callback")
    refuse_handler(errors)


def _read_all(
    read: Callable[[bytes, int, str, bool], tuple[int, int, str]], data: bytes, start: int, codec: str, errors: str
) -> str:
    pieces = []
    for index in range(len(data)):
        piece = ""
        if index == start:
            code, size, reason = read(data, index, codec, errors == "surrogatepass")
            piece, taken = _handled(data[index : index + size], errors) if reason else (char_of(code), size)
            if taken == 0:
                raise UnicodeDecodeError(reported_name(codec), data, index, index + size, reason)
            start = index + taken
        pieces.append(piece)
    return join_texts("", pieces)


def decode(data: bytes, codec: str, errors: str) -> str:
    if codec == "utf-8-sig":
        return _read_all(_read_utf8, data.removeprefix(b"\xef\xbb\xbf"), 0, codec, errors)
    if not codec.startswith(("utf-16", "utf-32")):
        return _read_all(_read_utf8 if codec == "utf-8" else _read_single, data, 0, codec, errors)
    read, mark = (_read_utf16, b"\xff\xfe") if codec.startswith("utf-16") else (_read_utf32, b"\xff\xfe\0\0")
    if codec.endswith("e"):
        return _read_all(read, data, 0, codec, errors)
    if data.startswith(mark[::-1]):
        return _read_all(read, data, len(mark), codec + "-be", errors)
    return _read_all(read, data, len(mark) if data.startswith(mark) else 0, codec + "-le", errors)
