"""Reads JSON by recursive descent. Each reader takes a position, and returns a value and the position after it."""

from typing import Any

import _prim

from .._builtins.support import to_size

_SHORT = {'"': '"', "\\": "\\", "/": "/", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_WORDS = (("null", None), ("true", True), ("false", False))
_DIGITS = "0123456789"


def _line(doc: str, pos: int) -> int:
    return doc.count("\n", 0, pos) + 1


def _column(doc: str, pos: int) -> int:
    return pos - doc.rfind("\n", 0, pos)


def _located(msg: str, doc: str, pos: int) -> str:
    return f"{msg}: line {_line(doc, pos)} column {_column(doc, pos)} (char {pos})"


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        ValueError.__init__(self, _prim.lazy(_located, msg, doc, pos))
        self.msg = msg
        self.doc = doc
        self.pos = pos

    @property
    def lineno(self) -> int:
        return _line(self.doc, self.pos)

    @property
    def colno(self) -> int:
        return _column(self.doc, self.pos)


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.object_hook = object_hook
        self.parse_float = parse_float or float
        self.parse_int = parse_int or int
        self.parse_constant = parse_constant or float
        self.strict = strict
        self.object_pairs_hook = object_pairs_hook

    def decode(self, s: str) -> Any:
        value, end = self.raw_decode(s, _blank(s, 0))
        end = _blank(s, end)
        if end != len(s):
            raise JSONDecodeError("Extra data", s, end)
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        if idx < 0:
            raise ValueError("idx cannot be negative")
        has_hook = self.object_hook is not None or self.object_pairs_hook is not None
        is_plain = not has_hook and self.parse_float is float and self.parse_int is int
        return (_read_plainly if is_plain else _value)(self, _prim.exact(s), idx)


def _read_plainly(decoder: JSONDecoder, text: str, at: int) -> tuple[Any, int]:
    """This has a shortcut."""
    return _value(decoder, text, at)


def _is_at(text: str, at: int, characters: str) -> bool:
    return at < len(text) and text[at] in characters


def _run(text: str, at: int, characters: str) -> int:
    while _is_at(text, at, characters):
        at += 1
    return at


def _blank(text: str, at: int) -> int:
    return _run(text, at, " \t\n\r")


def _value(decoder: JSONDecoder, text: str, at: int) -> tuple[Any, int]:
    if _is_at(text, at, '"'):
        return _string(text, at + 1, decoder.strict)
    if _is_at(text, at, "["):
        return _sequence(decoder, text, at, False)
    if _is_at(text, at, "{"):
        pairs, end = _sequence(decoder, text, at, True)
        if decoder.object_pairs_hook is not None:
            return decoder.object_pairs_hook(pairs), end
        return dict(pairs) if decoder.object_hook is None else decoder.object_hook(dict(pairs)), end
    if _is_at(text, at + _is_at(text, at, "-"), _DIGITS):
        return _number(decoder, text, at)
    for word, value in _WORDS:
        if text[at : at + len(word)] == word:
            return value, at + len(word)
    for word in ("NaN", "Infinity", "-Infinity"):
        if text[at : at + len(word)] == word:
            return decoder.parse_constant(word), at + len(word)
    raise JSONDecodeError("Expecting value", text, at)


def _number(decoder: JSONDecoder, text: str, start: int) -> tuple[Any, int]:
    first = start + _is_at(text, start, "-")
    end = whole = first + 1 if text[first] == "0" else _run(text, first, _DIGITS)
    if _is_at(text, end, ".") and _is_at(text, end + 1, _DIGITS):
        end = _run(text, end + 1, _DIGITS)
    if _is_at(text, end, "eE"):
        power = end + 1 + _is_at(text, end + 1, "+-")
        if _is_at(text, power, _DIGITS):
            end = _run(text, power, _DIGITS)
    return (decoder.parse_int if end == whole else decoder.parse_float)(text[start:end]), end


def _sequence(decoder: JSONDecoder, text: str, at: int, is_object: bool) -> tuple[list[Any], int]:
    """Read the items of an array, or the pairs of an object."""
    closer = "}" if is_object else "]"
    items: list[Any] = []
    at = _blank(text, at + 1)
    if _is_at(text, at, closer):
        return items, at + 1
    while True:
        item, at = _pair(decoder, text, at) if is_object else _value(decoder, text, at)
        _prim.list_append(items, item)
        comma = _blank(text, at)
        if _is_at(text, comma, closer):
            return items, comma + 1
        if not _is_at(text, comma, ","):
            raise JSONDecodeError("Expecting ',' delimiter", text, comma)
        at = _blank(text, comma + 1)
        if _is_at(text, at, closer):
            kind = "object" if is_object else "array"
            raise JSONDecodeError("Illegal trailing comma before end of " + kind, text, comma)


def _pair(decoder: JSONDecoder, text: str, at: int) -> tuple[Any, int]:
    if not _is_at(text, at, '"'):
        raise JSONDecodeError("Expecting property name enclosed in double quotes", text, at)
    key, at = _string(text, at + 1, decoder.strict)
    at = _blank(text, at)
    if not _is_at(text, at, ":"):
        raise JSONDecodeError("Expecting ':' delimiter", text, at)
    value, at = _value(decoder, text, _blank(text, at + 1))
    return (key, value), at


def _code_unit(text: str, letter: int) -> int:
    """Read the four digits after the `u` of an escape. The closing quote must still fit after them."""
    code = 0
    for at in range(1, 5):
        if letter + 5 >= len(text) or text[letter + at] not in "0123456789abcdefABCDEF":
            raise JSONDecodeError("Invalid \\uXXXX escape", text, letter)
        digit = ord(text[letter + at])
        code = 16 * code + digit % 16 + 9 * (digit > 57)
    return code


def _escape(text: str, slash: int) -> tuple[str, int]:
    letter = text[slash + 1]
    if letter in _SHORT:
        return _SHORT[letter], slash + 2
    if letter != "u":
        raise JSONDecodeError("Invalid \\escape", text, slash)
    code = _code_unit(text, slash + 1)
    if 0xD800 <= code < 0xDC00 and slash + 12 < len(text) and text[slash + 6 : slash + 8] == "\\u":
        low = _code_unit(text, slash + 7)
        if 0xDC00 <= low < 0xE000:
            return chr(0x10000 + (code - 0xD800) * 0x400 + low - 0xDC00), slash + 12
    return chr(code), slash + 6


def scanstring(s: str, end: int, strict: bool = True) -> tuple[str, int]:
    end = to_size(end)
    if not isinstance(s, str):
        raise TypeError(f"first argument must be a string, not {type(s).__name__}")
    if not 0 <= end <= len(s):
        raise ValueError("end is out of bounds")
    return _string(s, end, strict)


def _string(s: str, end: int, strict: bool) -> tuple[str, int]:
    characters: list[str] = []
    resume = end
    # Visiting every position, and passing over the inside of an escape, keeps each index concrete.
    for at in range(max(_prim.bounds(end)[0] or 0, 0), len(s)):
        if at < resume:
            continue
        character = s[at]
        if character == '"':
            return "".join(characters), at + 1
        if strict and character < " ":
            raise JSONDecodeError("Invalid control character at", s, at)
        if character == "\\" and at + 1 < len(s):
            character, resume = _escape(s, at)
        _prim.list_append(characters, character)
    raise JSONDecodeError("Unterminated string starting at", s, end - 1)
