"""`re.Pattern`."""

from collections.abc import Iterator
from types import GenericAlias, MappingProxyType
from typing import Any

from _prim import bounds, capacity, concretize, exact, is_concrete, is_instance, new_object, type_of, unsupported
from _prim.text import join_texts, regex_compile, regex_run, regex_substitute

from .._builtins.support import deprecate
from .._text.arguments import buffer, class_name, size
from ._errors import PatternError
from ._flags import flag_names
from ._match import group_text, new_match
from ._template import expand, read_template

_END = 0x7FFFFFFFFFFFFFFF
warned: dict[Any, None] = {}
"""The patterns that have given a warning. CPython finds them in its cache from then on."""


def new_pattern(source: Any, flags: int) -> Any:
    text = exact(source)
    if not is_concrete(text):
        return concretize(lambda known: new_pattern(known, flags), text)
    compiled = regex_compile(text, flags)
    if compiled[0] is None:
        _, kind, message, position = compiled
        if kind == "error":
            raise PatternError(message, None if position is None else source, position)
        raise (ValueError if kind == "ValueError" else OverflowError)(message)
    if len(compiled) > 6:
        _warn_once(text, flags, compiled[6:])
    pattern = new_object(Pattern)
    pattern.pattern = source
    pattern._handle, pattern.flags, pattern.groups, names, pattern._shortest, pattern._overlap = compiled[:6]
    pattern._names = dict(names) if names else {}
    return pattern


def _warn_once(text: Any, flags: int, messages: tuple[str, ...]) -> None:
    key = type_of(text), text, flags
    if key not in warned:
        for message in messages:
            deprecate(message, FutureWarning)
        warned[key] = None


def _within(text: Any, position: object) -> int:
    if is_instance(position, int) and position == _END:
        return len(text)
    index = size(position)
    return 0 if index <= 0 else min(index, len(text))


class Pattern:
    __module__ = "re"
    __slots__ = ("_handle", "_names", "_overlap", "_shortest", "flags", "groups", "pattern")
    _handle: int
    _names: dict[str, int]
    _overlap: int | None
    _shortest: int
    flags: int
    groups: int
    pattern: Any

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        raise TypeError("cannot create 're.Pattern' instances")

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def _subject(self, string: object) -> Any:
        """Check what is to be matched, and return it as exactly `str` or `bytes`."""
        if is_instance(string, str):
            if not is_instance(self.pattern, str):
                raise TypeError("cannot use a bytes pattern on a string-like object")
            return exact(string)
        data = buffer(string)
        if data is None:
            raise TypeError(f"expected string or bytes-like object, got '{class_name(string)}'")
        if is_instance(self.pattern, str):
            raise TypeError("cannot use a string pattern on a bytes-like object")
        return data

    def _run(self, string: object, pos: object, endpos: object, mode: str) -> Any:
        text = self._subject(string)
        start, end = _within(text, pos), _within(text, endpos)
        if self._shortest == 0 and mode == "match" and start > end:
            # CPython then finds an empty match for some patterns only.
            unsupported("a match that starts after its `endpos`")
        spans = regex_run(self._handle, text, start, end, mode, False)
        return None if spans is None else new_match(self, string, text, start, end, spans)

    def _most_matches(self, length: int) -> int:
        # An empty match and one that is not can start at each position.
        return length // self._shortest if self._shortest else 2 * length + 1

    def _longest_substitution(self, parts: tuple[Any, ...], length: int) -> int:
        """Bound the length that a template can give a text. The sum over its pieces is many times larger."""
        groups = [part for part in parts if is_instance(part, int)]
        literal = sum([capacity(part) for part in parts if not is_instance(part, int)])
        matches = self._most_matches(length)
        if not groups:
            return length + matches * max(literal - self._shortest, 0)
        if self._overlap is None:
            return length + matches * (literal + len(groups) * length)
        repeats = max([groups.count(group) for group in groups])
        copies = min(len(groups), repeats * self._overlap + groups.count(0))
        return length * copies + matches * literal

    def _scan(self, text: Any, start: int, end: int, most: int) -> Iterator[tuple[int, ...]]:
        """Yield the spans of successive matches: up to `most` of them, unless that is zero."""
        was_empty = False
        for count in range(self._most_matches(bounds(end)[1])):
            if most != 0 and count >= most:
                return
            spans = regex_run(self._handle, text, start, end, "search", was_empty)
            if spans is None:
                return
            yield spans
            start, was_empty = spans[1], self._shortest == 0 and spans[0] == spans[1]

    def match(self, string: object, pos: object = 0, endpos: object = _END) -> Any:
        return self._run(string, pos, endpos, "match")

    def fullmatch(self, string: object, pos: object = 0, endpos: object = _END) -> Any:
        return self._run(string, pos, endpos, "fullmatch")

    def search(self, string: object, pos: object = 0, endpos: object = _END) -> Any:
        return self._run(string, pos, endpos, "search")

    def finditer(self, string: object, pos: object = 0, endpos: object = _END) -> Iterator[Any]:
        text = self._subject(string)
        start, end = _within(text, pos), _within(text, endpos)
        return (new_match(self, string, text, start, end, spans) for spans in self._scan(text, start, end, 0))

    def findall(self, string: object, pos: object = 0, endpos: object = _END) -> list[Any]:
        text = self._subject(string)
        matches, empty = self._scan(text, _within(text, pos), _within(text, endpos), 0), text[:0]
        if self.groups < 2:
            return [group_text(text, spans, self.groups, empty) for spans in matches]
        return [tuple([group_text(text, spans, group + 1, empty) for group in range(self.groups)]) for spans in matches]

    def split(self, string: object, maxsplit: object = 0) -> list[Any]:
        most, text = size(maxsplit), self._subject(string)
        pieces = []
        start = 0
        for spans in self._scan(text, 0, len(text), most):
            pieces.append(text[start : spans[0]])
            for group in range(self.groups):
                pieces.append(group_text(text, spans, group + 1, None))
            start = spans[1]
        pieces.append(text[start:])
        return pieces

    def subn(self, repl: Any, string: object, count: object = 0) -> tuple[Any, int]:
        most = size(count)
        parts = None if callable(repl) else read_template(self, repl)
        text = self._subject(string)
        is_plain = parts is not None and len(parts) == 1 and type_of(parts[0]) is type_of(text) and self._shortest > 0
        if parts is not None and is_plain and not is_concrete(text) and is_concrete(most) and most == 0:
            return regex_substitute(self._handle, text, parts[0], self._longest_substitution(parts, capacity(text)))
        pieces, empty = [], text[:0]
        start = made = 0
        for spans in self._scan(text, 0, len(text), most):
            new = (
                repl(new_match(self, string, text, 0, len(text), spans))
                if parts is None
                else expand(parts, text, spans)
            )
            pieces.append(text[start : spans[0]])
            pieces.append(empty if new is None else new)
            start, made = spans[1], made + 1
        if made == 0:
            return text, 0
        pieces.append(text[start:])
        if parts is None or is_concrete(text) or type_of(parts[0]) is not type_of(text):
            return empty.join(pieces), made
        return join_texts(empty, pieces, self._longest_substitution(parts, capacity(text))), made

    def sub(self, repl: Any, string: object, count: object = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def scanner(self, string: object, pos: object = 0, endpos: object = _END) -> Any:
        return SRE_Scanner(self, string, pos, endpos)

    @property
    def groupindex(self) -> Any:
        return MappingProxyType(self._names) if self._names else {}

    def __eq__(self, other: Any) -> Any:
        if not is_instance(other, Pattern):
            return NotImplemented
        return self.pattern == other.pattern and self.flags == other.flags

    def __hash__(self) -> int:
        return hash((self.pattern, self.flags))

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object, /) -> Any:
        return self

    def __repr__(self) -> str:
        flags = flag_names(self.flags & ~32, True)
        return f"re.compile({self.pattern!r:.200}{', ' + flags if flags else ''})"


class SRE_Scanner:
    __module__ = "_sre"

    def __init__(self, pattern: Pattern, string: object, pos: object, endpos: object) -> None:
        self.pattern, self._string, self._text = pattern, string, pattern._subject(string)
        self._pos, self._end = _within(self._text, pos), _within(self._text, endpos)
        self._next, self._was_empty, self._is_done = self._pos, False, False

    def match(self) -> Any:
        return self._advance("match")

    def search(self) -> Any:
        return self._advance("search")

    def _advance(self, mode: str) -> Any:
        if self._is_done:
            return None
        if self.pattern._shortest == 0 and mode == "match" and self._next > self._end:
            unsupported("a match that starts after its `endpos`")
        spans = regex_run(self.pattern._handle, self._text, self._next, self._end, mode, self._was_empty)
        if spans is None:
            self._is_done = True
            return None
        self._next, self._was_empty = spans[1], spans[0] == spans[1]
        return new_match(self.pattern, self._string, self._text, self._pos, self._end, spans)
