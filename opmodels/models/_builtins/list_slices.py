"""Assigns to and deletes slices of a list. Each rebuilds it one concrete position at a time."""

from typing import Any

from _prim import choose, is_concrete, list_append, list_replace, to_list

from .ranges import range_length
from .support import is_iterable


def assign_slice(items: list[Any], key: slice, source: Any) -> None:
    if not is_iterable(source):
        raise TypeError("must assign iterable to extended slice")
    # Iterating may change the list's length.
    new = to_list(source)
    start, stop, step = key.indices(len(items))
    if step == 1:
        list_replace(items, items[:start] + new + items[choose(stop < start, start, stop) :])
        return
    count = range_length(start, stop, step)
    if len(new) != count:
        raise ValueError(f"attempt to assign sequence of size {len(new)} to extended slice of size {count}")
    position = start
    for item in new:
        items[position] = item
        position += step


def delete_slice(items: list[Any], key: slice) -> None:
    start, stop, step = key.indices(len(items))
    if is_concrete(step) and step == 1:
        list_replace(items, items[:start] + items[choose(stop < start, start, stop) :])
        return
    doomed = range(start, stop, step)
    kept: list[Any] = []
    for position, item in enumerate(items):
        if position not in doomed:
            list_append(kept, item)
    list_replace(items, kept)
