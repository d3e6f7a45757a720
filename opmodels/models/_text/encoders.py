"""Encodes text one character at a time, with CPython's error handlers."""

from _prim import unsupported
from _prim.text import code_of, codes_of, join_texts, make_bytes

from .handlers import refuse_handler
from .quoting import escape_code

# What the bytes from 0x80 to 0x9F mean in Windows-1252. A NUL marks one that means nothing.
WINDOWS_1252 = (
    "\u20ac\0\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\0\u017d\0"
    "\0\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\0\u017e\u0178"
)

_MARKS = {"utf-8-sig": b"\xef\xbb\xbf", "utf-16": b"\xff\xfe", "utf-32": b"\xff\xfe\0\0"}
_REASONS = {
    "ascii": "ordinal not in range(128)",
    "latin-1": "ordinal not in range(256)",
    "cp1252": "character maps to <undefined>",
}


def reported_name(codec: str) -> str:
    return "charmap" if codec == "cp1252" else codec.removesuffix("-sig")


def _can_encode(code: int, codec: str) -> bool:
    if codec == "ascii":
        return code < 0x80
    if codec == "latin-1":
        return code < 0x100
    if codec == "cp1252":
        return code < 0x80 or 0xA0 <= code < 0x100 or chr(code) in WINDOWS_1252
    return (code < 0xD800) | (code > 0xDFFF)


def _utf8(code: int) -> bytes:
    if code < 0x80:
        return make_bytes((code,))
    last = 0x80 + code % 64
    if code < 0x800:
        return make_bytes((0xC0 + code // 64, last))
    middle = 0x80 + code // 64 % 64
    if code < 0x10000:
        return make_bytes((0xE0 + code // 4096, middle, last))
    return make_bytes((0xF0 + code // 262144, 0x80 + code // 4096 % 64, middle, last))


def _unit(value: int, size: int, codec: str) -> bytes:
    data = make_bytes([value // 256**place % 256 for place in range(size)])
    return data[::-1] if codec.endswith("be") else data


def _encoded(code: int, codec: str) -> bytes:
    if codec.startswith("utf-8"):
        return _utf8(code)
    if codec.startswith("utf-32"):
        return _unit(code, 4, codec)
    if not codec.startswith("utf-16"):
        return make_bytes((0x80 + WINDOWS_1252.find(chr(code)) if codec == "cp1252" and code > 0xFF else code,))
    if code < 0x10000:
        return _unit(code, 2, codec)
    return _unit(0xD800 + (code - 0x10000) // 1024, 2, codec) + _unit(0xDC00 + code % 1024, 2, codec)


def _handled(code: int, codec: str, errors: str) -> bytes | None:
    """Return what stands for a character that the codec lacks, or `None` when that is an error."""
    if errors == "strict":
        return None
    if errors == "surrogatepass":
        return None if codec in _REASONS else _encoded(code, codec)
    if errors == "surrogateescape":
        is_narrow = codec in _REASONS or codec.startswith("utf-8")
        return make_bytes((code - 0xDC00,)) if is_narrow and 0xDC80 <= code <= 0xDCFF else None
    if errors == "ignore":
        return b""
    if errors == "replace":
        text = "?"
    elif errors == "xmlcharrefreplace":
        text = f"&#{code};"
    elif errors == "backslashreplace":
        text = escape_code(code)
    elif errors == "namereplace":
        unsupported("the error handler 'namereplace'")
    else:
        refuse_handler(errors)
    return join_texts(b"", [_encoded(code_of(char), codec) for char in text])


def _error(text: str, start: int, codec: str) -> UnicodeEncodeError:
    end = start + 1
    if not codec.startswith(("utf-16", "utf-32")):
        for index, code in enumerate(codes_of(text)):
            if index == end and not _can_encode(code, codec):
                end += 1
    return UnicodeEncodeError(reported_name(codec), text, start, end, _REASONS.get(codec, "surrogates not allowed"))


def encode(text: str, codec: str, errors: str) -> bytes:
    codes = codes_of(text)
    if errors == "strict":
        failed = -1
        for index, code in enumerate(codes):
            if not _can_encode(code, codec) and failed < 0:
                failed = index
        if failed >= 0:
            raise _error(text, failed, codec)
        return _MARKS.get(codec, b"") + join_texts(b"", [_encoded(code, codec) for code in codes])
    pieces = []
    for index, code in enumerate(codes):
        piece = _encoded(code, codec) if _can_encode(code, codec) else _handled(code, codec, errors)
        if piece is None:
            raise _error(text, index, codec)
        pieces.append(piece)
    return _MARKS.get(codec, b"") + join_texts(b"", pieces)
