"""Products, combinations and permutations.

Each runs through concrete tuples of indices, in order, for the longest that its pools can be. It skips a tuple that
reaches past the real length, which leaves the rest in the right order.
"""

from collections.abc import Iterator
from typing import Any

from _prim import DONE, SKIP, advance, bounds, is_concrete, is_instance, limit, may, to_tuple

from .._builtins.support import to_size
from .sources import longest
from .stepper import Stepper

__name__ = "itertools"

_WIDEST = 16


def _most(pool: tuple[Any, ...]) -> int:
    size = longest(pool)
    while not is_concrete(len(pool)) and size > 0 and not may(len(pool) >= size):
        size -= 1
    return size


def _widths(width: int, useful: int) -> range:
    """List the values up to `useful` that a tuple's width may have."""
    low, high = bounds(width)
    return range(max(low or 0, 0), useful + 1 if high is None else min(high, useful) + 1)


def _bounded_widths(width: int) -> range:
    if is_concrete(width):
        return range(width, width + 1)
    if width > _WIDEST:
        limit(f"a symbolic tuple size over {_WIDEST}")
    return _widths(width, _WIDEST)


def _width(value: Any, complaint: str) -> int:
    width = to_size(value)
    if width < 0:
        raise ValueError(complaint)
    return width


def _odometer(sizes: list[int], gap: int | None) -> Iterator[list[int]]:
    """Count through indices below `sizes`. With a `gap`, each is at least that much above the one before."""
    width = len(sizes)
    indices = [place * (gap or 0) for place in range(width)]
    place = 0 if all([indices[place] < sizes[place] for place in range(width)]) else -1
    while place >= 0:
        yield indices
        place = width - 1
        while place >= 0 and indices[place] + 1 >= sizes[place]:
            place -= 1
        if place >= 0:
            indices[place] += 1
            for later in range(place + 1, width):
                indices[later] = 0 if gap is None else indices[later - 1] + gap


def _arrangements(size: int, width: int) -> Iterator[list[int]]:
    # A digit says which of the indices that are still free comes next.
    for digits in _odometer([size - place for place in range(width)], None):
        free = list(range(size))
        yield [free.pop(digit) for digit in digits]


class _Selection(Stepper):
    """Picks from `_pools` in turn, by each of the `_choices` that has the wanted `_width`."""

    _pools: tuple[tuple[Any, ...], ...]
    _choices: Iterator[list[int]]
    _width: int

    def __step__(self) -> Any:
        indices = advance(self._choices, DONE)
        if indices is DONE:
            return DONE
        pools = self._pools
        fits = len(indices) == self._width
        for place in range(len(indices)):
            fits &= indices[place] < len(pools[place % len(pools)])
        if not fits:
            return SKIP
        return to_tuple([pools[place % len(pools)][indices[place]] for place in range(len(indices))])


class product(_Selection):
    def _start(self, *iterables: Any, repeat: Any = 1) -> None:
        repeat = _width(repeat, "repeat argument cannot be negative")
        self._pools = to_tuple([to_tuple(iterable) for iterable in iterables]) if repeat else ()
        self._width = len(self._pools) * repeat
        sizes = [_most(pool) for pool in self._pools]
        counts = _bounded_widths(repeat) if sizes else range(1)
        self._choices = (indices for count in counts for indices in _odometer(sizes * count, None))


class combinations(_Selection):
    def _start(self, iterable: Any, r: Any) -> None:
        self._pools = (to_tuple(iterable),)
        self._width = _width(r, "r must be non-negative")
        size = _most(self._pools[0])
        self._choices = (
            indices
            for width in _widths(self._width, size)
            for indices in _odometer([size - width + place + 1 for place in range(width)], 1)
        )


class combinations_with_replacement(_Selection):
    def _start(self, iterable: Any, r: Any) -> None:
        self._pools = (to_tuple(iterable),)
        self._width = _width(r, "r must be non-negative")
        size = _most(self._pools[0])
        self._choices = (indices for width in _bounded_widths(self._width) for indices in _odometer([size] * width, 0))


class permutations(_Selection):
    def _start(self, iterable: Any, r: Any = None) -> None:
        pool = to_tuple(iterable)
        if r is not None and not is_instance(r, int):
            raise TypeError("Expected int as r")
        self._pools = (pool,)
        self._width = len(pool) if r is None else _width(r, "r must be non-negative")
        size = _most(pool)
        self._choices = (
            indices
            for width in _widths(self._width, size)
            for indices in _arrangements(width if r is None else size, width)
        )
