"""The iterators of sequences, and `reversed`."""

from typing import Any

from _prim import DONE, MISSING, lookup, new_object, same, special, type_of

from .stepping import INNER_STATE, itself, next_item
from .support import refuse_instance, type_name

__all__ = ["reversed"]


class list_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class tuple_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class str_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class bytes_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class range_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE


class list_reverseiterator:
    __slots__ = ("_position", "_source")
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE

    def __init__(self, items: list[Any]) -> None:
        self._source = items
        self._position = len(items) - 1

    def __step__(self) -> Any:
        position = self._position
        if not 0 <= position < len(self._source):
            self._position = -1
            return DONE
        self._position = position - 1
        return self._source[position]


class iterator:
    """Walks anything that has `__getitem__`, from 0 until `IndexError`."""

    __slots__ = ("_position", "_sequence")
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE

    def __init__(self, sequence: Any) -> None:
        self._sequence = sequence
        self._position = 0

    def __step__(self) -> Any:
        return _step_by_index(self, 1)


class reversed:
    __slots__ = ("_position", "_sequence")
    __iter__, __next__, __length_hint__ = itself, next_item, INNER_STATE

    def __new__(cls, sequence: Any, /) -> Any:
        own = special(sequence, "__reversed__")
        if own is not MISSING and own is not None:
            return own()
        if own is None or lookup(type_of(sequence), "__getitem__") is MISSING:
            raise TypeError(f"'{type_name(sequence)}' object is not reversible")
        made = new_object(cls)
        made._sequence = sequence
        made._position = len(sequence) - 1
        return made

    def __step__(self) -> Any:
        return _step_by_index(self, -1)


def _step_by_index(walker: Any, stride: int) -> Any:
    position = walker._position
    if position < 0:
        return DONE
    try:
        item = walker._sequence[position]
    except (IndexError, StopIteration):
        walker._position = -1
        return DONE
    walker._position = position + stride
    return item


class callable_iterator:
    __slots__ = ("_function", "_sentinel")
    __iter__, __next__ = itself, next_item

    def __init__(self, function: Any, sentinel: Any) -> None:
        self._function = function
        self._sentinel = sentinel

    def __step__(self) -> Any:
        if self._function is None:
            return DONE
        try:
            item = self._function()
        except StopIteration:
            item = self._sentinel
        if same(self._sentinel, item):
            self._function = None
            return DONE
        return item
