"""`sorted` and `list.sort`.

Under a total order every stable sort gives the same list, so the cheapest will do. Other keys (NaNs, sets, a user's
`__lt__`, unlike classes) show which comparisons are made, so they get CPython's own, in CPython's order.
"""

from typing import Any

from _prim import choose, list_replace, list_truncate, may, to_list, type_of
from _prim.collections import list_insert, list_reverse, sort_concrete, totally_ordered

from .merging import merge_sort
from .set_order import to_rank

__all__ = ["sorted"]

# CPython merges runs from this length on.
SHORTEST_MERGED = 64

# While it places each key, CPython is in one of these phases. The first three grow the run that the list starts with.
_ASCENDING, _DESCENDING, _EXTENDING, _SEARCHING = 0, 1, 2, 3


def sorted(items: Any, /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    is_set = type_of(items) is set or type_of(items) is frozenset
    result = to_list(to_rank(items) if is_set and key is None else items)
    _sort(result, key, reverse)
    return result


def sort_list(target: list[Any], key: Any, reverse: Any) -> None:
    """Sort in place. As in CPython, the list looks empty meanwhile."""
    items = target[:]
    list_truncate(target, 0)
    try:
        _sort(items, key, reverse)
        if target:
            raise ValueError("list modified during sort")
    finally:
        list_replace(target, items)


def _sort(items: list[Any], key: Any, reverse: Any) -> None:
    descending = bool(reverse)
    keys = items[:] if key is None else [key(item) for item in items]
    if descending:
        # Reversing before and after keeps equal items in their order.
        list_reverse(items)
        list_reverse(keys)
    try:
        if not sort_concrete(items, keys):
            _sort_ascending(items, keys, key is not None)
    finally:
        if descending:
            list_reverse(items)


def _sort_ascending(items: list[Any], keys: list[Any], keyed: bool) -> None:
    if not may(not totally_ordered(keys)):
        _sort_by_network(items, keys, keyed)
    elif len(keys) < SHORTEST_MERGED:
        _sort_as_cpython(items, keys)
    else:
        list_replace(items, merge_sort(items, keys))


def _sort_by_network(items: list[Any], keys: list[Any], keyed: bool) -> None:
    """Sink each item through those before it, with no fork and no symbolic position."""
    ranks = keys if keyed else items
    for end in range(1, len(ranks)):
        for upper in range(end, 0, -1):
            swap = ranks[upper] < ranks[upper - 1]
            _exchange(ranks, upper, swap)
            if keyed:
                _exchange(items, upper, swap)


def _exchange(items: list[Any], upper: int, swap: bool) -> None:
    low, high = items[upper - 1], items[upper]
    items[upper - 1] = choose(swap, high, low)
    items[upper] = choose(swap, low, high)


def _sort_as_cpython(items: list[Any], keys: list[Any]) -> None:
    run = Run()
    for position, key in enumerate(keys):
        run.insert(run.continuation(key), key, items[position])
    list_replace(items, run.items)


class Run:
    """A sorted stretch that grows by one key at a time, with the comparisons that CPython makes."""

    __slots__ = ("items", "keys", "latest", "phase", "tied")

    def __init__(self) -> None:
        self.keys: list[Any] = []
        self.items: list[Any] = []
        self.latest: Any = None
        self.phase = _ASCENDING
        # In a descent, how many keys at the front equal the latest one.
        self.tied = 0

    def insert(self, position: int, key: Any, item: Any) -> None:
        """Put a key at the position that `continuation` gave, or search for its place if there was none."""
        if position < 0:
            position = _search(self.keys, key, 0, len(self.keys))
        list_insert(self.keys, position, key)
        list_insert(self.items, position, item)
        self.latest = key

    def continuation(self, key: Any) -> int:
        """Return where a key goes if it continues the natural run, and otherwise -1."""
        size = len(self.keys)
        if size == 0:
            return 0
        if self.phase == _ASCENDING:
            if not key < self.latest:
                return size
            # Keys that were all equal so far can still start a descent.
            if size == 1 or not self.keys[0] < self.latest:
                self.phase, self.tied = _DESCENDING, 1
                return 0
            self.phase = _SEARCHING
        if self.phase == _DESCENDING:
            if key < self.latest:
                self.tied = 1
                return 0
            if not self.latest < key:
                self.tied += 1
                return self.tied - 1
            self.phase = _EXTENDING
        if self.phase == _EXTENDING:
            if not key < self.keys[size - 1]:
                return size
            self.phase = _SEARCHING
        return -1


def _search(keys: list[Any], key: Any, low: int, high: int) -> int:
    """Bisect by recursion, so that every probe is at a concrete position."""
    if low == high:
        return low
    middle = (low + high) // 2
    return _search(keys, key, low, middle) if key < keys[middle] else _search(keys, key, middle + 1, high)
