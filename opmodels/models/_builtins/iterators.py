"""The iterators of sequences, and `reversed`."""

from typing import Any

from _prim import DONE, MISSING, lookup, new_object, same, special, type_of

from . import iterator_state as state
from .stepping import itself, next_item
from .support import refuse_instance, type_name

__all__ = ["reversed"]

_IN_SEQUENCE = (
    lambda self: state.left_in_sequence(self),
    lambda self: state.reduce_sequence(self),
    lambda self, position, /: state.seek_sequence(self, position),
)
_IN_RANGE = (
    lambda self: state.left_in_range(self),
    lambda self: state.reduce_range(self),
    lambda self, count, /: state.seek_range(self, count),
)


class list_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__ = itself, next_item
    __length_hint__, __reduce__, __setstate__ = _IN_SEQUENCE


class tuple_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__ = itself, next_item
    __length_hint__, __reduce__, __setstate__ = _IN_SEQUENCE


class str_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__ = itself, next_item
    __length_hint__, __reduce__, __setstate__ = _IN_SEQUENCE


class bytes_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__ = itself, next_item
    __length_hint__, __reduce__, __setstate__ = _IN_SEQUENCE


class range_iterator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __iter__, __next__ = itself, next_item
    __length_hint__, __reduce__, __setstate__ = _IN_RANGE


class list_reverseiterator:
    __slots__ = ("_position", "_source")
    __iter__, __next__ = itself, next_item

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

    def __length_hint__(self) -> int:
        return state.left_backwards(self, self._source)

    def __reduce__(self) -> Any:
        return (reversed, (self._source,), self._position) if self._position >= 0 else (reversed, ([],))

    def __setstate__(self, position: Any, /) -> None:
        state.seek_backwards(self, self._source, position)


class iterator:
    """Walks anything that has `__getitem__`, from 0 until `IndexError`."""

    __slots__ = ("_position", "_sequence")
    __iter__, __next__ = itself, next_item

    def __init__(self, sequence: Any) -> None:
        # A class in C may take subscripts and be no sequence, which its model marks so.
        if lookup(type_of(sequence), "_is_no_sequence") is True:
            raise TypeError(f"'{type_name(sequence)}' object is not iterable")
        self._sequence = sequence
        self._position = 0

    def __step__(self) -> Any:
        return _step_by_index(self, 1)

    def __length_hint__(self) -> Any:
        return state.left_forwards(self)

    def __reduce__(self) -> Any:
        return (iter, (self._sequence,), self._position) if self._position >= 0 else (iter, ((),))

    def __setstate__(self, position: Any, /) -> None:
        state.seek_forwards(self, position)


class reversed:
    __slots__ = ("_position", "_sequence")
    _position: int
    _sequence: Any
    __iter__, __next__ = itself, next_item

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

    def __length_hint__(self) -> int:
        return state.left_backwards(self, self._sequence)

    def __reduce__(self) -> Any:
        return (type_of(self), (self._sequence,), self._position) if self._position >= 0 else (type_of(self), ((),))

    def __setstate__(self, position: Any, /) -> None:
        state.seek_backwards(self, self._sequence, position)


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
        # The call may have run this very iterator to its end.
        if self._function is None or same(self._sentinel, item):
            self._function = None
            return DONE
        return item

    def __reduce__(self) -> Any:
        return iter, ((),) if self._function is None else (self._function, self._sentinel)
