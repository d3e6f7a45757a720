"""Iterators that combine the items of their sources."""

from typing import Any

from _prim import DONE, SKIP, advance, iterate, list_append, step, to_tuple

from .._builtins.support import to_size
from .stepper import Stepper

__name__ = "itertools"


class accumulate(Stepper):
    def _start(self, iterable: Any, func: Any = None, *, initial: Any = None) -> None:
        self._source = iterate(iterable)
        self._function = func
        self._total = initial
        self._started = False

    def __step__(self) -> Any:
        started = self._started
        if not started and self._total is not None:
            self._started = True
            return self._total
        item = step(self._source)
        if item is SKIP:
            return SKIP
        self._started = True
        if item is DONE:
            return DONE
        if started:
            item = self._total + item if self._function is None else self._function(self._total, item)
        self._total = item
        return item


class pairwise(Stepper):
    def _start(self, iterable: Any, /) -> None:
        self._source = iterate(iterable)
        self._previous: Any = SKIP

    def __step__(self) -> Any:
        previous = self._previous
        if previous is DONE:
            return DONE
        item = step(self._source)
        if item is SKIP:
            return SKIP
        self._previous = item
        return DONE if item is DONE else SKIP if previous is SKIP else (previous, item)


class batched(Stepper):
    def _start(self, iterable: Any, n: Any, *, strict: Any = False) -> None:
        self._size = to_size(n)
        if self._size < 1:
            raise ValueError("n must be at least one")
        self._source = iterate(iterable)
        self._strict = strict

    def __step__(self) -> Any:
        batch: list[Any] = []
        for item in self._source:
            list_append(batch, item)
            if len(batch) == self._size:
                return to_tuple(batch)
        if batch and self._strict:
            raise ValueError("batched(): incomplete batch")
        return to_tuple(batch) if batch else DONE


class starmap(Stepper):
    def _start(self, function: Any, iterable: Any, /) -> None:
        self._function = function
        self._source = iterate(iterable)

    def __step__(self) -> Any:
        item = step(self._source)
        return item if item is DONE or item is SKIP else self._function(*item)


class zip_longest(Stepper):
    def _start(self, *iterables: Any, fillvalue: Any = None) -> None:
        self._sources = [iterate(iterable) for iterable in iterables]
        self._fill = fillvalue

    def __step__(self) -> Any:
        row: list[Any] = []
        live = False
        for source in self._sources:
            item = advance(source, DONE)
            live = live | (item is not DONE)
            list_append(row, self._fill if item is DONE else item)
        return to_tuple(row) if live else DONE
