"""`list`."""

from typing import Any

from _prim import (
    MISSING,
    choose,
    exact,
    is_instance,
    iterate,
    list_append,
    list_replace,
    list_truncate,
    new_object,
    type_of,
)
from _prim.collections import list_delete, list_extend, list_insert, list_reverse

from .aliases import GenericAlias
from .display import describe_items, show
from .iterators import list_reverseiterator
from .list_slices import assign_slice, delete_slice
from .sequences import count_of, find, find_between, from_end, get_item, repetitions, subscript
from .sorting import sort_list
from .support import check_new, to_size, type_name

__all__ = ["list"]


class list:
    __hash__ = None  # type: ignore[assignment]

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(list, cls)
        return new_object(cls)

    def __init__(self, items: Any = (), /) -> None:
        list_truncate(self, 0)
        _extend(self, items)

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def append(self, item: Any, /) -> None:
        list_append(self, item)

    def extend(this, items: Any, /) -> None:
        _extend(_exact_list(this), exact(this) if items is this else items)

    def insert(self, index: Any, item: Any, /) -> None:
        position = from_end(to_size(index), len(self))
        size = len(self)
        list_insert(self, choose(position < 0, 0, choose(position > size, size, position)), item)

    def pop(self, index: Any = MISSING, /) -> Any:
        if index is not MISSING:
            index = to_size(index)
        size = len(self)
        if size == 0:
            raise IndexError("pop from empty list")
        if index is MISSING:
            item = self[size - 1]
            list_truncate(self, size - 1)
            return item
        position = from_end(index, size)
        if not 0 <= position < size:
            raise IndexError("pop index out of range")
        item = self[position]
        list_delete(self, position)
        return item

    def remove(self, value: Any, /) -> None:
        position = find(self, value)
        if position < 0:
            raise ValueError("list.remove(x): x not in list")
        # A comparison may have shortened the list.
        if position < len(self):
            list_delete(self, position)

    def clear(self) -> None:
        list_truncate(self, 0)

    def copy(self) -> Any:
        return self[:]

    def count(self, value: Any, /) -> int:
        return count_of(self, value)

    def index(self, value: Any, start: Any = MISSING, stop: Any = MISSING, /) -> int:
        position = find_between(self, value, start, stop)
        if position < 0:
            raise ValueError(f"{value!r} is not in list")
        return position

    def reverse(self) -> None:
        list_reverse(self)

    def sort(self, /, *, key: Any = None, reverse: Any = False) -> None:
        sort_list(self, key, reverse)

    def __len__(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return iterate(self)

    def __reversed__(self) -> Any:
        return list_reverseiterator(self)

    def __contains__(self, value: Any, /) -> bool:
        return value in self

    def __getitem__(self, key: Any, /) -> Any:
        return get_item(self, key, "list")

    def __setitem__(self, key: Any, value: Any, /) -> None:
        if is_instance(key, slice):
            assign_slice(self, key, value)
        else:
            self[subscript(key, "list")] = value

    def __delitem__(self, key: Any, /) -> None:
        if is_instance(key, slice):
            delete_slice(self, key)
            return
        position = from_end(subscript(key, "list"), len(self))
        if not 0 <= position < len(self):
            raise IndexError("list assignment index out of range")
        list_delete(self, position)

    def __add__(self, other: Any, /) -> Any:
        if not is_instance(other, list):
            raise TypeError(f'can only concatenate list (not "{type_name(other)}") to list')
        return self + exact(other)

    def __iadd__(this, items: Any, /) -> Any:
        list.extend(this, items)
        return this

    def __mul__(self, count: Any, /) -> Any:
        return self * repetitions(count)

    __rmul__ = __mul__

    def __imul__(this, count: Any, /) -> Any:
        items = _exact_list(this)
        list_replace(items, items * repetitions(count))
        return this

    def __eq__(self, other: Any, /) -> Any:
        return self == exact(other) if is_instance(other, list) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return self != exact(other) if is_instance(other, list) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return self < exact(other) if is_instance(other, list) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return self <= exact(other) if is_instance(other, list) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return self > exact(other) if is_instance(other, list) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return self >= exact(other) if is_instance(other, list) else NotImplemented

    def __repr__(self) -> str:
        return show(self, describe_items, "[", "]", "[...]")


def _exact_list(value: Any) -> Any:
    if not is_instance(value, list):
        raise TypeError(f"descriptor for 'list' objects doesn't apply to a '{type_name(value)}' object")
    return exact(value)


def _extend(items: Any, more: Any) -> None:
    if type_of(more) is list or type_of(more) is tuple:
        list_extend(items, more)
    else:
        for item in more:
            list_append(items, item)
