"""Iterators that make items, or replay those of others."""

from types import GenericAlias
from typing import Any

from _prim import (
    DONE,
    MISSING,
    SKIP,
    advance,
    bounds,
    capacity,
    get_slot,
    is_concrete,
    iterate,
    list_append,
    lookup,
    new_object,
    set_slot,
    step,
    to_tuple,
    type_of,
)

from .._builtins.support import to_size
from .stepper import Stepper

__name__ = "itertools"


def _is_number(value: object) -> bool:
    hooks = ("__index__", "__int__", "__float__", "__complex__")
    return type_of(value) is int or any([lookup(type_of(value), hook) is not MISSING for hook in hooks])


class count(Stepper):
    def _start(self, start: Any = 0, step: Any = 1) -> None:
        if not _is_number(start) or not _is_number(step):
            raise TypeError("a number is required")
        self._next = int(start) if type_of(start) is bool and isinstance(step, int) and step == 1 else start
        self._stride = step

    def __step__(self) -> Any:
        value = self._next
        self._next = value + self._stride
        return value

    def __repr__(self) -> str:
        plain = isinstance(self._stride, int) and self._stride == 1
        return f"{type(self).__name__}({self._next!r}{'' if plain else ', ' + repr(self._stride)})"


class repeat(Stepper):
    def _start(self, object: Any, times: Any = MISSING) -> None:
        self._item = object
        self._times: Any = None if times is MISSING else to_size(times)
        self._taken = 0

    def __step__(self) -> Any:
        if self._times is None:
            return self._item
        self._taken += 1
        return self._item if self._taken <= self._times else DONE

    def __length_hint__(self) -> int:
        if self._times is None:
            raise TypeError("len() of unsized object")
        return max(self._times - self._taken, 0)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._item!r}{'' if self._times is None else f', {self.__length_hint__()}'})"


class cycle(Stepper):
    def _start(self, iterable: Any, /) -> None:
        self._source: Any = iterate(iterable)
        self._seen: list[Any] = []
        self._replayed = 0

    def __step__(self) -> Any:
        if self._source is not None:
            item = advance(self._source, DONE)
            if item is not DONE:
                list_append(self._seen, item)
                return item
            self._source = None
        if not self._seen:
            return DONE
        index = self._replayed
        self._replayed = 0 if index + 1 == len(self._seen) else index + 1
        return self._seen[index]


class chain(Stepper):
    def _start(self, *iterables: Any) -> None:
        self._sources: Any = iterate(iterables)
        self._current: Any = None

    @classmethod
    def from_iterable(cls, iterable: Any, /) -> Any:
        self = new_object(cls)
        self._sources = iterate(iterable)
        self._current = None
        return self

    def __step__(self) -> Any:
        if self._current is None:
            source = step(self._sources)
            if source is DONE or source is SKIP:
                return source
            self._current = steady_iterator(source)
        item = step(self._current)
        if item is DONE:
            self._current = None
            return SKIP
        return item

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


class _Padded(Stepper):
    """Walks a sequence of symbolic length for the same number of steps on every input, skipping past its end."""

    def _start(self, items: Any) -> None:
        self._items = items
        self._position = 0

    def __step__(self) -> Any:
        position = self._position
        if position >= longest(self._items):
            return DONE
        self._position = position + 1
        return self._items[position] if position < len(self._items) else SKIP


def longest(items: Any) -> int:
    """Return a concrete bound on a sequence's length."""
    high = bounds(len(items))[1]
    return capacity(items) if high is None else min(high, capacity(items))


def steady_iterator(source: Any) -> Any:
    """Iterate so that what follows the source is reached at one concrete step, where its kind allows that."""
    if type_of(source) in (list, tuple, str) and not is_concrete(len(source)):
        return _Padded(source)
    return iterate(source)


class _tee(Stepper):
    def _start(self, source: Any, seen: list[Any], position: int) -> None:
        self._source = source
        self._seen = seen
        self._position = position

    def __step__(self) -> Any:
        position = self._position
        if position >= len(self._seen):
            if get_slot(self._seen, "is filling", False):
                raise RuntimeError("cannot re-enter the tee iterator")
            set_slot(self._seen, "is filling", True)
            try:
                item = advance(self._source, DONE)
            finally:
                set_slot(self._seen, "is filling", False)
            if item is DONE:
                return DONE
            list_append(self._seen, item)
        self._position = position + 1
        return self._seen[position]

    def __copy__(self) -> Any:
        return _tee(self._source, self._seen, self._position)


def tee(iterable: Any, n: Any = 2, /) -> tuple[Any, ...]:
    n = to_size(n)
    if n < 0:
        raise ValueError("n must be >= 0")
    if n == 0:
        return ()
    source: Any = iterate(iterable)
    first = source if hasattr(source, "__copy__") else _tee(source, [], 0)
    return to_tuple([first] + [first.__copy__() for _ in range(n - 1)])
