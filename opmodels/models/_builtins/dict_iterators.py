"""The iterators of dicts. Each step moves one concrete position, and skips an entry that is absent."""

from typing import Any

from _prim import DONE, SKIP, capacity, table_entry, unsupported
from _prim.collections import table_insertions

from .stepping import itself, next_item

_STATE = ("_table", "_position", "_size", "_insertions", "_remaining")

# The smallest table of CPython's takes this many keys before it is rebuilt, which moves the entries.
_STABLE_INSERTIONS = 5


def _start(walker: Any, table: Any) -> None:
    walker._table = table
    walker._position = 0
    walker._size = walker._remaining = len(table)
    walker._insertions = table_insertions(table)


def _start_at_end(walker: Any, table: Any) -> None:
    _start(walker, table)
    walker._position = capacity(table) - 1


def _step(walker: Any, stride: int, part: Any) -> Any:
    table = walker._table
    if table is None:
        return DONE
    if len(table) != walker._size:
        walker._size = -1
        raise RuntimeError("dictionary changed size during iteration")
    replaced = table_insertions(table) != walker._insertions
    if replaced and (stride < 0 or table_insertions(table) > _STABLE_INSERTIONS):
        unsupported("replacing a dict's keys while iterating over it")
    position = walker._position
    entry = DONE if position < 0 else table_entry(table, position)
    if entry is DONE:
        walker._table = None
        return DONE
    walker._position = position + stride
    if entry is SKIP:
        return SKIP
    if replaced and walker._remaining == 0:
        walker._table = None
        raise RuntimeError("dictionary keys changed during iteration")
    walker._remaining -= 1
    return entry if part is None else entry[part]


class dict_keyiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start, itself, next_item

    def __step__(self) -> Any:
        return _step(self, 1, 0)


class dict_valueiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start, itself, next_item

    def __step__(self) -> Any:
        return _step(self, 1, 1)


class dict_itemiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start, itself, next_item

    def __step__(self) -> Any:
        return _step(self, 1, None)


class dict_reversekeyiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start_at_end, itself, next_item

    def __step__(self) -> Any:
        return _step(self, -1, 0)


class dict_reversevalueiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start_at_end, itself, next_item

    def __step__(self) -> Any:
        return _step(self, -1, 1)


class dict_reverseitemiterator:
    __slots__ = _STATE
    __init__, __iter__, __next__ = _start_at_end, itself, next_item

    def __step__(self) -> Any:
        return _step(self, -1, None)
