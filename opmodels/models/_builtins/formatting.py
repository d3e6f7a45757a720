"""The builtins that turn values into text, and characters into numbers and back."""

from typing import Any

from _prim import exact, is_instance, lazy, special, to_index, type_of
from _prim.text import char_of, code_of

from .._text.arguments import buffer, class_name, string
from .._text.numbers import int_repr
from .._text.quoting import ascii_only

__all__ = ["ascii", "chr", "format", "ord", "repr"]


def _checked(text: Any, method: str) -> Any:
    if not is_instance(text, str):
        raise TypeError(f"{method} returned non-string (type {class_name(text)})")
    return text


def to_str(value: Any) -> Any:
    """`str(value)`."""
    cls = type_of(value)
    if cls is str:
        return value
    if cls is int:
        return int_repr(value)
    return _checked(special(value, "__str__")(), "__str__")


def repr(obj: object, /) -> Any:
    return _checked(special(obj, "__repr__")(), "__repr__")


def ascii(obj: object, /) -> str:
    text = repr(obj)
    return text if type(text) is not str and exact(text).isascii() else lazy(ascii_only, exact(text))


def format(value: object, format_spec: object = "", /) -> Any:
    text = special(value, "__format__")(string(format_spec, "format() argument 2"))
    if not is_instance(text, str):
        raise TypeError(f"__format__ must return a str, not {class_name(text)}")
    return text


def format_field(value: Any, conversion: str, spec: str) -> Any:
    """Render one replacement field as exactly a `str`. The conversion is `s`, `r`, `a` or empty."""
    if conversion:
        value = to_str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)
    cls = type_of(value)
    if (cls is str or cls is int) and not spec:
        return to_str(value)
    return exact(format(value, spec))


def chr(i: object, /) -> str:
    code = to_index(i)
    if code < 0 or code > 0x10FFFF:
        raise ValueError("chr() arg not in range(0x110000)")
    return char_of(code)


def ord(c: object, /) -> int:
    if is_instance(c, str):
        text = exact(c)
    elif is_instance(c, (bytes, bytearray)):
        text = buffer(c)
    else:
        raise TypeError(f"ord() expected string of length 1, but {class_name(c)} found")
    if len(text) != 1:
        raise TypeError(f"ord() expected a character, but string of length {len(text)} found")
    return code_of(text)
