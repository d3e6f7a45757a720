"""Iterators that leave items out."""

from typing import Any

from _prim import DONE, MISSING, SKIP, advance, iterate, lookup, step, to_index, type_of

from .stepper import Stepper

__name__ = "itertools"


def _bound(value: Any, default: Any, least: int, complaint: str) -> Any:
    if value is None:
        return default
    if type_of(value) is int or lookup(type_of(value), "__index__") is not MISSING:
        number = to_index(value)
        if least <= number < 2**63:
            return number
    raise ValueError(complaint)


class islice(Stepper):
    def _start(self, iterable: Any, first: Any, second: Any = MISSING, stride: Any = None, /) -> None:
        start, stop = (None, first) if second is MISSING else (first, second)
        wanted = " for islice() must be None or an integer: 0 <= x <= sys.maxsize."
        self._stop = _bound(stop, None, 0, "Stop argument" + wanted)
        self._first = _bound(start, 0, 0, "Indices" + wanted)
        self._stride = _bound(stride, 1, 1, "Step for islice() must be a positive integer or None.")
        self._source = iterate(iterable)
        self._taken = 0

    def __step__(self) -> Any:
        index = self._taken
        # The items before the start are consumed even when the stop comes first.
        if self._stop is not None and index >= self._stop and index >= self._first:
            self._taken = index + 1
            return DONE
        item = step(self._source)
        if item is SKIP:
            return SKIP
        self._taken = index + 1
        if item is DONE or (index >= self._first and (self._stride == 1 or (index - self._first) % self._stride == 0)):
            return item
        return SKIP


class compress(Stepper):
    def _start(self, data: Any, selectors: Any) -> None:
        self._source = iterate(data)
        self._selectors = iterate(selectors)

    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE or item is SKIP:
            return item
        selected = advance(self._selectors, DONE)
        return DONE if selected is DONE else item if selected else SKIP


class _Tested(Stepper):
    def _start(self, predicate: Any, iterable: Any, /) -> None:
        self._predicate = predicate
        self._source = iterate(iterable)
        self._failed = False


class filterfalse(_Tested):
    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE or item is SKIP:
            return item
        return SKIP if (item if self._predicate is None else self._predicate(item)) else item


class dropwhile(_Tested):
    def __step__(self) -> Any:
        item = step(self._source)
        if item is DONE or item is SKIP or self._failed:
            return item
        if self._predicate(item):
            return SKIP
        self._failed = True
        return item


class takewhile(_Tested):
    def __step__(self) -> Any:
        if self._failed:
            return DONE
        item = step(self._source)
        if item is DONE or item is SKIP or self._predicate(item):
            return item
        self._failed = True
        return DONE
