"""The builtins that make one iterator from others: `enumerate`, `zip`, `map` and `filter`."""

from typing import Any

from _prim import DONE, SKIP, advance, iterate, list_append, new_object, step, to_index, to_tuple

from .aliases import GenericAlias
from .stepping import itself, next_item

__all__ = ["enumerate", "filter", "map", "zip"]


class enumerate:
    __slots__ = ("_count", "_source")
    __iter__, __next__ = itself, next_item
    _count: int
    _source: Any

    def __new__(cls, iterable: Any, start: Any = 0) -> Any:
        made = new_object(cls)
        made._count = to_index(start)
        made._source = iterate(iterable)
        return made

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE:
            return DONE
        if item is SKIP:
            return SKIP
        count = self._count
        self._count = count + 1
        return count, item

    def __reduce__(self) -> Any:
        return type(self), (self._source, self._count)


class zip:
    __slots__ = ("_sources", "_strict")
    __iter__, __next__ = itself, next_item
    _sources: tuple[Any, ...]
    _strict: bool

    def __new__(cls, /, *iterables: Any, strict: Any = False) -> Any:
        made = new_object(cls)
        made._strict = bool(strict)
        made._sources = to_tuple([iterate(iterable) for iterable in iterables])
        return made

    def __step__(self) -> Any:
        row: list[Any] = []
        for source in self._sources:
            # Only the first source can skip, since the others must keep pace with it.
            item = advance(source, DONE) if row else step(source)
            if item is DONE:
                if self._strict:
                    _check_lengths(self._sources, len(row))
                return DONE
            if item is SKIP:
                return SKIP
            list_append(row, item)
        return to_tuple(row) if row else DONE

    def __reduce__(self) -> Any:
        return (type(self), self._sources, True) if self._strict else (type(self), self._sources)

    def __setstate__(self, strict: Any, /) -> None:
        self._strict = bool(strict)


def _check_lengths(sources: tuple[Any, ...], exhausted: int) -> None:
    if exhausted > 0:
        raise _unequal(exhausted, "shorter")
    for position in range(1, len(sources)):
        if advance(sources[position], DONE) is not DONE:
            raise _unequal(position, "longer")


def _unequal(position: int, how: str) -> ValueError:
    earlier = "argument 1" if position == 1 else f"arguments 1-{position}"
    return ValueError(f"zip() argument {position + 1} is {how} than {earlier}")


class map:
    __slots__ = ("_function", "_source", "_spreads")
    __iter__, __next__ = itself, next_item
    _function: Any
    _source: Any
    _spreads: bool

    def __new__(cls, /, *arguments: Any) -> Any:
        if len(arguments) < 2:
            raise TypeError("map() must have at least two arguments.")
        made = new_object(cls)
        made._function = arguments[0]
        made._spreads = len(arguments) > 2
        made._source = zip(*arguments[1:]) if made._spreads else iterate(arguments[1])
        return made

    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE:
            return DONE
        if item is SKIP:
            return SKIP
        try:
            return self._function(*item) if self._spreads else self._function(item)
        except StopIteration:
            return DONE

    def __reduce__(self) -> Any:
        return type(self), (self._function, *(self._source._sources if self._spreads else (self._source,)))


class filter:
    __slots__ = ("_source", "_test")
    __iter__, __next__ = itself, next_item
    _source: Any
    _test: Any

    def __new__(cls, test: Any, iterable: Any, /) -> Any:
        made = new_object(cls)
        made._test = test
        made._source = iterate(iterable)
        return made

    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE:
            return DONE
        if item is SKIP:
            return SKIP
        try:
            if item if self._test is None else self._test(item):
                return item
        except StopIteration:
            return DONE
        return SKIP

    def __reduce__(self) -> Any:
        return type(self), (self._test, self._source)
