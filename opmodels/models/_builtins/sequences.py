"""What lists and tuples have in common."""

from typing import Any

from _prim import MISSING, choose, is_instance, lookup, same, to_index, type_of

from .slices import slice_bound
from .support import fits_word, type_name


def is_index(value: Any) -> bool:
    return lookup(type_of(value), "__index__") is not MISSING


def subscript(key: Any, kind: str) -> int:
    """Convert a key that is no slice to an int."""
    if not is_index(key):
        raise TypeError(f"{kind} indices must be integers or slices, not {type_name(key)}")
    index = to_index(key)
    if not fits_word(index):
        raise IndexError(f"cannot fit '{type_name(key)}' into an index-sized integer")
    return index


def get_item(items: Any, key: Any, kind: str) -> Any:
    if is_instance(key, slice):
        return items[slice_bound(key.start) : slice_bound(key.stop) : slice_bound(key.step)]
    return items[subscript(key, kind)]


def repetitions(count: Any) -> int:
    if not is_index(count):
        raise TypeError(f"can't multiply sequence by non-int of type '{type_name(count)}'")
    return to_index(count)


def from_end(index: int, size: int) -> int:
    return choose(index < 0, index + size, index)


def count_of(items: Any, wanted: Any) -> int:
    count = 0
    for item in items:
        count += same(item, wanted)
    return count


def find(items: Any, wanted: Any) -> int:
    """Return the first position of an item, or -1."""
    position = 0
    for item in items:
        if same(item, wanted):
            return position
        position += 1
    return -1


def find_between(items: Any, wanted: Any, start: Any, stop: Any) -> int:
    if start is MISSING:
        return find(items, wanted)
    first = _search_bound(start, len(items))
    end = len(items) if stop is MISSING else _search_bound(stop, len(items))
    position = 0
    for item in items:
        if (first <= position) & (position < end) and same(item, wanted):
            return position
        position += 1
    return -1


def _search_bound(bound: Any, size: int) -> int:
    if not is_index(bound):
        raise TypeError("slice indices must be integers or have an __index__ method")
    return from_end(to_index(bound), size)
