"""Binary search, with CPython's probes, so that an unsorted sequence gives CPython's answer too."""

from typing import Any

import _prim

from ._builtins.support import to_size

__all__ = ["bisect", "bisect_left", "bisect_right", "insort", "insort_left", "insort_right"]

_LONG = 16


def _goes_before(items: Any, middle: int, target: Any, key: Any, right: bool) -> bool:
    probe = items[middle] if key is None else key(items[middle])
    return not not target < probe if right else not probe < target


def _search_tree(items: Any, target: Any, low: int, high: int, key: Any, right: bool) -> int:
    """Follow both outcomes of each probe separately, which keeps every index concrete."""
    if low >= high:
        return low
    middle = (low + high) // 2
    if _goes_before(items, middle, target, key, right):
        return _search_tree(items, target, low, middle, key, right)
    return _search_tree(items, target, middle + 1, high, key, right)


def _look_up(items: Any, target: Any, right: bool) -> int | None:
    """Search a long table of ints with one term, instead of a branch for each item."""
    cls = _prim.type_of(items)
    if cls.__module__ == "array" and cls is _prim.load_model("array").array:
        items, cls = items.tolist(), list
    if cls not in (list, tuple) or _prim.type_of(target) is not int or _prim.capacity(items) < _LONG:
        return None
    return _prim.count_at_most(items, target if right else target - 1)


def _search(items: Any, target: Any, low: Any, high: Any, key: Any, right: bool) -> int:
    low = to_size(low)
    high = -1 if high is None else to_size(high)
    if low < 0:
        raise ValueError("lo must be non-negative")
    whole = _prim.is_concrete(high) and high == -1
    if whole and key is None and not _prim.is_concrete(target) and _prim.is_concrete(low) and low == 0:
        place = _look_up(items, target, right)
        if place is not None:
            return place
    if high == -1:
        high = len(items)
    if _prim.type_of(items) in (list, tuple, str) and _prim.is_concrete(low) and (whole or _prim.is_concrete(high)):
        most = _prim.capacity(items) + 1
        return _prim.concretize(lambda high: _search_tree(items, target, low, high, key, right), high, most)
    while low < high:
        middle = (low + high) // 2
        if _goes_before(items, middle, target, key, right):
            high = middle
        else:
            low = middle + 1
    return low


def bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, lo, hi, key, False)


def bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, lo, hi, key, True)


def insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _search(a, x if key is None else key(x), lo, hi, key, False)
    a.insert(place, x)


def insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    place = _search(a, x if key is None else key(x), lo, hi, key, True)
    a.insert(place, x)


bisect = bisect_right
insort = insort_right
