"""The iterators of dicts and sets. The engine steps those that go forwards."""

from typing import Any

from _prim import DONE, SKIP, capacity, table_entry, unsupported
from _prim.collections import table_removals

from .stepping import INNER_STATE, itself, next_item
from .support import refuse_instance


class dict_keyiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class dict_valueiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class dict_itemiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class set_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class dict_reverseiterator:
    """Gives one `part` of each entry, or with `None` the whole of it."""

    __slots__ = ("_part", "_position", "_removals", "_size", "_table")
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE

    def __init__(self, table: Any, part: int | None) -> None:
        self._table = table
        self._part = part
        self._position = capacity(table) - 1
        self._size = len(table)
        self._removals = table_removals(table)

    def __step__(self) -> Any:
        position = self._position
        if position < -1:
            return DONE
        if len(self._table) != self._size:
            raise RuntimeError("dictionary changed size during iteration")
        if table_removals(self._table) != self._removals:
            unsupported("replacing the keys of a dict or a set while iterating over it")
        self._position = position - 1
        entry = table_entry(self._table, position)
        # Where the input picks the table, the walk starts at the end of the longest.
        if entry is DONE and position >= 0:
            return SKIP
        return entry if entry is DONE or entry is SKIP or self._part is None else entry[self._part]
