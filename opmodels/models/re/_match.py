"""`re.Match`."""

from types import GenericAlias
from typing import Any

from _prim import get_slot, is_instance, new_object, to_index

from .._text.arguments import bytes_like, has_index
from ._template import expand, read_template


def new_match(pattern: Any, string: Any, text: Any, pos: int, endpos: int, spans: tuple[int, ...]) -> Any:
    found = new_object(Match)
    found.re, found.string, found.pos, found.endpos = pattern, string, pos, endpos
    found._text, found._spans = text if is_instance(string, (str, bytes)) else _Changeable(string), spans
    return found


class _Changeable:
    """A buffer that has been matched. A group is read from what it holds by then."""

    __slots__ = ("_source",)

    def __init__(self, source: Any) -> None:
        self._source = source

    def __getitem__(self, part: slice) -> Any:
        return bytes_like(self._source)[part]


def group_text(text: Any, spans: tuple[int, ...], group: int, default: object) -> Any:
    start = spans[2 * group]
    return default if group and start < 0 else text[start : spans[2 * group + 1]]


class Match:
    __module__ = "re"
    __slots__ = ("_spans", "_text", "endpos", "pos", "re", "string")
    _spans: tuple[int, ...]
    _text: Any
    re: Any

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        raise TypeError("cannot create 're.Match' instances")

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def _number(self, group: Any) -> Any:
        number = to_index(group) if has_index(group) else self.re._names.get(group, -1)
        if number < 0 or number > self.re.groups:
            get_slot(self, ".on missing group", id)(group)
            raise IndexError("no such group")
        return number

    def __getitem__(self, group: object) -> Any:
        return group_text(self._text, self._spans, self._number(group), None)

    def group(self, *groups: object) -> Any:
        if len(groups) > 1:
            return tuple([self[group] for group in groups])
        return self[groups[0] if groups else 0]

    def groups(self, default: object = None) -> tuple[Any, ...]:
        return tuple([group_text(self._text, self._spans, group + 1, default) for group in range(self.re.groups)])

    def groupdict(self, default: object = None) -> dict[str, Any]:
        return {name: group_text(self._text, self._spans, group, default) for name, group in self.re._names.items()}

    def start(self, group: object = 0, /) -> Any:
        return self._spans[2 * self._number(group)]

    def end(self, group: object = 0, /) -> Any:
        return self._spans[2 * self._number(group) + 1]

    def span(self, group: object = 0, /) -> tuple[int, int]:
        return self.start(group), self.end(group)

    def expand(self, template: Any) -> Any:
        if is_instance(template, str) != is_instance(self._text, str):
            raise TypeError("the template and the pattern are not both strings or both bytes")
        return expand(read_template(self.re, template), self._text, self._spans)

    @property
    def regs(self) -> tuple[tuple[int, int], ...]:
        return tuple([self.span(group) for group in range(self.re.groups + 1)])

    @property
    def lastindex(self) -> int | None:
        return None if self._spans[-1] < 0 else self._spans[-1]

    @property
    def lastgroup(self) -> Any:
        for name, group in self.re._names.items():
            if group == self._spans[-1]:
                return name
        return None

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object, /) -> Any:
        return self

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r:.50}>"
