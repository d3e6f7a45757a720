"""Writes JSON."""

from collections.abc import Iterator
from typing import Any

import _prim

from .._itertools.sources import longest

_SHORT = {'"': '\\"', "\\": "\\\\", "\b": "\\b", "\f": "\\f", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def _unit(code: int) -> str:
    digits = "0123456789abcdef"
    return "\\u" + digits[code >> 12 & 15] + digits[code >> 8 & 15] + digits[code >> 4 & 15] + digits[code & 15]


def _escaped(character: str, only_ascii: bool) -> str:
    code = ord(character)
    if character in _SHORT:
        return _SHORT[character]
    if code >= 0x20 and (code < 0x7F or not only_ascii):
        return character
    if code <= 0xFFFF:
        return _unit(code)
    return _unit(0xD7C0 + (code >> 10)) + _unit(0xDC00 + code % 0x400)


def _quoted(text: str, only_ascii: bool) -> str:
    if _prim.is_concrete(text) and text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return '"' + text + '"'
    return _prim.lazy(_quoted_slowly, text[: longest(text)], only_ascii)


def _quoted_slowly(text: str, only_ascii: bool) -> str:
    return '"' + "".join([_escaped(character, only_ascii) for character in text]) + '"'


def encode_basestring(s: str) -> str:
    return _quoted(_prim.exact(s), False)


def encode_basestring_ascii(s: str) -> str:
    return _quoted(_prim.exact(s), True)


class JSONEncoder:
    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
    ) -> None:
        self.skipkeys = skipkeys
        self.ensure_ascii = ensure_ascii
        self.check_circular = check_circular
        self.allow_nan = allow_nan
        self.sort_keys = sort_keys
        self.indent = indent
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","
        if default is not None:
            vars(self)["default"] = default

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return "".join(list(self.iterencode(o)))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """Give the whole text as one chunk."""
        separators = self.item_separator, self.key_separator
        text = _write_plainly(self, o, separators[0], separators[1], self.indent, self.ensure_ascii, self.sort_keys)
        return iter((text,))


def _write_plainly(encoder: JSONEncoder, value: Any, *options: Any) -> str:
    """This has a shortcut, which reads the encoder's options from the further arguments."""
    return _written(encoder, value, (), "" if encoder.indent is None else "\n")


def _scalar(encoder: JSONEncoder, value: Any) -> str | None:
    """Write anything but text and containers, or return `None`."""
    if value is None:
        return "null"
    if _prim.type_of(value) is bool:
        return "true" if value else "false"
    if not _prim.is_instance(value, (int, float)):
        return None
    number = _prim.exact(value)
    if _prim.type_of(number) is int or abs(number) < float("inf"):
        return repr(number)
    if not encoder.allow_nan:
        raise ValueError(f"Out of range float values are not JSON compliant: {number!r}")
    return "Infinity" if number > 0 else "-Infinity" if number < 0 else "NaN"


def _written(encoder: JSONEncoder, value: Any, enclosing: tuple[Any, ...], margin: str) -> str:
    return _prim.each(lambda one: _written_one(encoder, one, enclosing, margin), value)


def _written_one(encoder: JSONEncoder, value: Any, enclosing: tuple[Any, ...], margin: str) -> str:
    if _prim.is_instance(value, str):
        return _quoted(_prim.exact(value), encoder.ensure_ascii)
    text = _scalar(encoder, value)
    if text is not None:
        return text
    if not _prim.is_instance(value, tuple):
        for outer in enclosing:
            if outer is value:
                raise ValueError("Circular reference detected") if encoder.check_circular else RecursionError
        enclosing += (value,)
    if not _prim.is_instance(value, (list, tuple, dict)):
        return _written(encoder, encoder.default(value), enclosing, margin)

    indent = encoder.indent
    inner = margin if indent is None else margin + (indent if isinstance(indent, str) else " " * indent)
    if _prim.is_instance(value, dict):
        brackets, parts = "{}", _entries(encoder, value, enclosing, inner)
    else:
        brackets, parts = "[]", [_written(encoder, item, enclosing, inner) for item in _prim.exact(value)]
    if not value:
        return brackets
    return brackets[0] + inner + (encoder.item_separator + inner).join(parts) + margin + brackets[1]


def _entries(encoder: JSONEncoder, table: Any, enclosing: tuple[Any, ...], margin: str) -> list[str]:
    parts = []
    for key, item in sorted(table.items()) if encoder.sort_keys else table.items():
        name = _prim.exact(key) if _prim.is_instance(key, str) else _scalar(encoder, key)
        if name is not None:
            label = _quoted(name, encoder.ensure_ascii) + encoder.key_separator
            parts.append(label + _written(encoder, item, enclosing, margin))
        elif not encoder.skipkeys:
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
    return parts
