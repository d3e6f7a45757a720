"""The iterators of dicts and sets. The engine steps those that go forwards."""

from typing import Any

from _prim import DONE, SKIP, capacity, table_entry, unsupported
from _prim.collections import table_removals

from .iterator_state import left_in_table, reduce_table
from .stepping import itself, next_item
from .support import refuse_instance


def _length_hint(self: Any) -> int:
    return left_in_table(self)


def _reduce(self: Any) -> Any:
    return reduce_table(self)


class dict_keyiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__, __reduce__ = itself, next_item, _length_hint, _reduce


class dict_valueiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__, __reduce__ = itself, next_item, _length_hint, _reduce


class dict_itemiterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__, __reduce__ = itself, next_item, _length_hint, _reduce


class set_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__, __reduce__ = itself, next_item, _length_hint, _reduce


class dict_reverseiterator:
    """Gives one `part` of each entry, or with `None` the whole of it."""

    __slots__ = ("_part", "_position", "_removals", "_size", "_table")
    __iter__, __next__, __length_hint__, __reduce__ = itself, next_item, _length_hint, _reduce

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
