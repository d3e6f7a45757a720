"""The replacement templates of `sub` and `expand`."""

from typing import Any

from _prim import concretize, exact, is_concrete, is_instance
from _prim.text import as_bytes, as_str

from .._text.arguments import bytes_like
from ._errors import PatternError
from ._match import group_text

_ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\\": "\\"}


def _leading(text: str, digits: str) -> str:
    return text[: len(text) - len(text.lstrip(digits))]


def _numbered(pattern: Any, group: int, source: str, position: int) -> int:
    if group > pattern.groups:
        raise PatternError(f"invalid group reference {group}", source, position)
    return group


def _named(pattern: Any, source: str, start: int) -> tuple[Any, int]:
    """Read the `<name>` after a `\\g`."""
    if source[start : start + 1] != "<":
        raise PatternError("missing <", source, start)
    name, closed, _ = source[start + 1 :].partition(">")
    if not name or not closed:
        raise PatternError("missing >, unterminated name" if name else "missing group name", source, start + 1)
    end = start + len(name) + 2
    if name.isdecimal() and name.isascii():
        return _numbered(pattern, int(name), source, start + 1), end
    is_bytes = not is_instance(pattern.pattern, str)
    if not name.isidentifier() or (is_bytes and not name.isascii()):
        raise PatternError(f"bad character in group name {ascii(name) if is_bytes else repr(name)}", source, start + 1)
    if name not in pattern._names:
        raise IndexError(f"unknown group name {name!r}")
    return pattern._names[name], end


def _escape(pattern: Any, source: str, start: int) -> tuple[Any, int]:
    """Read the text or the group's number that follows a backslash. Also returns the position after it."""
    letter = source[start : start + 1]
    if not letter:
        raise PatternError("bad escape (end of pattern)", source, start - 1)
    if letter == "g":
        return _named(pattern, source, start + 1)
    octal = _leading(source[start : start + 3], "01234567")
    if letter == "0" or len(octal) == 3:
        if int(octal, 8) > 0o377:
            raise PatternError(f"octal escape value \\{octal} outside of range 0-0o377", source, start - 1)
        return chr(int(octal, 8)), start + len(octal)
    if number := _leading(source[start : start + 2], "0123456789"):
        return _numbered(pattern, int(number), source, start), start + len(number)
    if letter not in _ESCAPES and letter.isalpha() and letter.isascii():
        raise PatternError(f"bad escape \\{letter}", source, start - 1)
    return _ESCAPES.get(letter, "\\" + letter), start + 1


def _parts(pattern: Any, source: str) -> tuple[Any, ...]:
    if "\\" not in source:
        return (source,)
    if not is_concrete(source):
        return concretize(lambda known: _parts(pattern, known), source)
    parts = []
    index = 0
    while (found := source.find("\\", index)) >= 0:
        part, end = _escape(pattern, source, found + 1)
        parts += [source[index:found], part]
        index = end
    return (*parts, source[index:])


def read_template(pattern: Any, template: Any) -> tuple[Any, ...]:
    """Split a template into texts and the numbers of groups."""
    if is_instance(template, str):
        return _parts(pattern, exact(template))
    parts = _parts(pattern, as_str(bytes_like(template)))
    return tuple([as_bytes(part) if is_instance(part, str) else part for part in parts])


def expand(parts: tuple[Any, ...], text: Any, spans: tuple[int, ...]) -> Any:
    if len(parts) == 1:
        return parts[0]
    empty = text[:0]
    return empty.join([group_text(text, spans, part, empty) if is_instance(part, int) else part for part in parts])
