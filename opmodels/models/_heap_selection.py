"""`heapq`'s `nsmallest`, `nlargest` and `merge`, by their documented results.

Which pairs CPython compares is not followed, and matters only for keys with no total order.
"""

from collections.abc import Iterator
from typing import Any

import _prim

__name__ = "heapq"

# To `min` and `max`, `MISSING` would mean that there is no default.
_NOTHING = object()


def _best(n: int, iterable: Any, key: Any, largest: bool) -> list[Any]:
    if n == 1:
        best = (max if largest else min)(iterable, key=key, default=_NOTHING)
        return [] if best is _NOTHING else [best]
    if n <= 0:
        iter(iterable)
        return []
    return sorted(iterable, key=key, reverse=largest)[:n]


def nsmallest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return _best(n, iterable, key, False)


def nlargest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return _best(n, iterable, key, True)


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Iterator[Any]:
    sources = [iter(iterable) for iterable in iterables]
    heads: list[Any] = [None] * len(sources)
    keys = heads[:]

    def refill(index: int, needs_key: bool) -> None:
        head = heads[index] = _prim.advance(sources[index], _prim.DONE)
        if head is not _prim.DONE and needs_key:
            keys[index] = head if key is None else key(head)

    for index in range(len(sources)):
        refill(index, True)
    while True:
        # On a tie, the earlier source goes first.
        chosen, live = -1, 0
        for index in range(len(sources)):
            if heads[index] is not _prim.DONE:
                live += 1
                if chosen < 0 or ((keys[chosen],) < (keys[index],) if reverse else (keys[index],) < (keys[chosen],)):
                    chosen = index
        if chosen < 0:
            return
        yield heads[chosen]
        for index in range(len(sources)):
            if index == chosen:
                refill(index, live > 1)
