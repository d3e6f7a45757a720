"""`bytearray`. Its bytes are a list of ints in a slot.

CPython refuses to resize one while a view of it is alive. When an unreleased view dies is not modelled, so resizing
is then unsupported.
"""

from typing import Any

from _prim import (
    DONE,
    MISSING,
    advance,
    get_slot,
    is_instance,
    lazy,
    list_append,
    list_replace,
    new_object,
    set_slot,
    special,
    to_index,
    type_of,
    unsupported,
)
from _prim.text import codes_of

from .._text.arguments import buffer, byte, bytes_like, class_name, defers_to, has_index, plain_slice, repeated, size
from .._text.hexadecimal import from_hex
from .._text.quoting import quoted_bytes
from . import bytemethods as shared
from .memoryviews import view_of

__all__ = ["bytearray"]


def new_bytearray(cls: Any, items: list[int]) -> Any:
    array = new_object(cls)
    set_slot(array, "bytearray items", items)
    return array


def items_of(array: object) -> list[int]:
    items: list[int] = get_slot(array, "bytearray items")
    if items is MISSING:
        raise TypeError(f"a 'bytearray' object is required, not '{class_name(array)}'")
    return items


def _resizable(array: object) -> list[int]:
    if get_slot(array, "bytearray loans", 0):
        raise BufferError("Existing exports of data: object cannot be re-sized")
    if get_slot(array, "bytearray views", 0):
        unsupported("resizing a bytearray that has an unreleased memoryview")
    return items_of(array)


def _index(items: list[int], key: object, message: str = "bytearray index out of range") -> int:
    if not has_index(key):
        raise TypeError(f"bytearray indices must be integers or slices, not {class_name(key)}")
    index = to_index(key)
    if index < -len(items) or index >= len(items):
        raise IndexError(message)
    return index


def _assign(array: object, window: slice, values: Any) -> None:
    if is_instance(values, (int, float, complex, str)):
        raise TypeError("can assign only bytes, buffers, or iterables of ints in range(0, 256)")
    new = codes_of(shared.from_arguments("bytearray", values, MISSING, MISSING))
    old = len(items_of(array)[window])
    if len(new) == old:
        items_of(array)[window] = new
    elif not new:
        del _resizable(array)[window]
    elif window.step is None or window.step == 1:
        _resizable(array)[window] = new
    else:
        raise ValueError(f"attempt to assign bytes of size {len(new)} to extended slice of size {old}")


def _written(name: str, data: bytes) -> str:
    # Unlike `bytes`, it escapes a single quote even between double ones.
    return name + "(" + quoted_bytes(data, "'") + ")"


class bytearray_iterator:
    __slots__ = ("_index", "_items")

    def __init__(self, items: list[int]) -> None:
        self._items = items
        self._index = 0

    def __iter__(self) -> Any:
        return self

    def __step__(self) -> Any:
        index = self._index
        if index >= len(self._items):
            self._items = []
            return DONE
        self._index = index + 1
        return self._items[index]

    def __next__(self) -> Any:
        return advance(self)

    def __length_hint__(self) -> int:
        return max(len(self._items) - self._index, 0)

    def __reduce__(self) -> Any:
        unsupported("copying an iterator over a bytearray")


class bytearray:
    __slots__ = ()
    __hash__: Any = None

    def __new__(cls, /, *args: object, **kwargs: object) -> Any:
        return new_bytearray(cls, [])

    def __init__(self, /, source: object = MISSING, encoding: object = MISSING, errors: object = MISSING) -> None:
        list_replace(_resizable(self), codes_of(shared.from_arguments("bytearray", source, encoding, errors)))

    @classmethod
    def fromhex(cls: Any, string: object, /) -> Any:
        return cls(from_hex(string))

    def __buffer__(self, flags: int, /) -> Any:
        return view_of(self)

    def __release_buffer__(self, view: Any, /) -> None:
        view.release()

    def __reduce_ex__(self, protocol: int = 0, /) -> Any:
        return type_of(self), (bytes_like(self),), self.__getstate__()

    def __reduce__(self) -> Any:
        return bytearray.__reduce_ex__(self)

    def __repr__(self) -> str:
        return lazy(_written, class_name(self), bytes_like(self))

    def __str__(self) -> str:
        return bytearray.__repr__(self)

    def __len__(self) -> int:
        return len(items_of(self))

    def __iter__(self) -> Any:
        return bytearray_iterator(items_of(self))

    def __getitem__(self, key: Any, /) -> Any:
        items = items_of(self)
        if is_instance(key, slice):
            return new_bytearray(bytearray, items[plain_slice(key)])
        return items[_index(items, key)]

    def __setitem__(self, key: Any, value: object, /) -> None:
        if is_instance(key, slice):
            _assign(self, plain_slice(key), value)
        else:
            items = items_of(self)
            if not has_index(key):
                _index(items, key)
            position, item = to_index(key), byte(value)
            items[_index(items, position)] = item

    def __delitem__(self, key: Any, /) -> None:
        items = _resizable(self)
        del items[plain_slice(key) if is_instance(key, slice) else _index(items, key)]

    def __add__(self, other: object, /) -> Any:
        data = buffer(other)
        if data is not None:
            return new_bytearray(bytearray, items_of(self) + codes_of(data))
        if defers_to(other, "__radd__"):
            return NotImplemented
        raise TypeError(f"can't concat {class_name(other)} to {class_name(self)}")

    def __iadd__(self, other: object, /) -> Any:
        data = buffer(other)
        if data is None:
            return bytearray.__add__(self, other)
        if other is self and data:
            raise BufferError("Existing exports of data: object cannot be re-sized")
        _resizable(self).extend(codes_of(data))
        return self

    def __mul__(self, count: object, /) -> Any:
        items = repeated(items_of(self), count, "__rmul__")
        return items if items is NotImplemented else new_bytearray(bytearray, items)

    def __rmul__(self, count: object, /) -> Any:
        return new_bytearray(bytearray, repeated(items_of(self), count, ""))

    def __imul__(self, count: object, /) -> Any:
        list_replace(_resizable(self), repeated(items_of(self), count, ""))
        return self

    def __rmod__(self, template: object, /) -> Any:
        return shared.modulo(template, self) if is_instance(template, bytearray) else NotImplemented

    def __eq__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) == data

    def __ne__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) != data

    def __lt__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) < data

    def __le__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) <= data

    def __gt__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) > data

    def __ge__(self, other: object, /) -> Any:
        data = buffer(other)
        return NotImplemented if data is None else bytes_like(self) >= data

    def append(self, item: object, /) -> None:
        list_append(_resizable(self), byte(item))

    def extend(self, iterable_of_ints: Any, /) -> None:
        data = buffer(iterable_of_ints)
        if data is not None:
            added = codes_of(data)
        elif is_instance(iterable_of_ints, str) and iterable_of_ints:
            raise TypeError("expected iterable of integers; got: 'str'")
        elif special(iterable_of_ints, "__iter__") is MISSING and special(iterable_of_ints, "__getitem__") is MISSING:
            raise TypeError(f"can't extend bytearray with {class_name(iterable_of_ints)}")
        else:
            added = [byte(item) for item in iterable_of_ints]
        _resizable(self).extend(added)

    def insert(self, index: object, item: object, /) -> None:
        _resizable(self).insert(size(index), byte(item))

    def pop(self, index: object = -1, /) -> int:
        items, place = _resizable(self), size(index)
        if not items:
            raise IndexError("pop from empty bytearray")
        return items.pop(_index(items, place, "pop index out of range"))

    def remove(self, value: object, /) -> None:
        items, wanted = _resizable(self), byte(value)
        if wanted not in items:
            raise ValueError("value not found in bytearray")
        items.remove(wanted)

    def clear(self) -> None:
        list_replace(_resizable(self), ())

    def copy(self) -> Any:
        return new_bytearray(bytearray, items_of(self)[:])

    def join(self, iterable_of_bytes: Any, /) -> Any:
        loans = get_slot(self, "bytearray loans", 0)
        set_slot(self, "bytearray loans", loans + 1)
        try:
            return shared.join(self, iterable_of_bytes)
        finally:
            set_slot(self, "bytearray loans", loans)

    def reverse(self) -> None:
        items_of(self).reverse()

    __contains__ = shared.contains
    __mod__ = shared.modulo
    maketrans = staticmethod(shared.maketrans)
    find = shared.find
    rfind = shared.rfind
    index = shared.index
    rindex = shared.rindex
    count = shared.count
    startswith = shared.startswith
    endswith = shared.endswith
    removeprefix = shared.removeprefix
    removesuffix = shared.removesuffix
    strip = shared.strip
    lstrip = shared.lstrip
    rstrip = shared.rstrip
    split = shared.split
    rsplit = shared.rsplit
    splitlines = shared.splitlines
    partition = shared.partition
    rpartition = shared.rpartition
    replace = shared.replace
    center = shared.center
    ljust = shared.ljust
    rjust = shared.rjust
    zfill = shared.zfill
    expandtabs = shared.expandtabs
    lower = shared.lower
    upper = shared.upper
    title = shared.title
    capitalize = shared.capitalize
    swapcase = shared.swapcase
    isalnum = shared.isalnum
    isalpha = shared.isalpha
    isdigit = shared.isdigit
    isspace = shared.isspace
    isascii = shared.isascii
    islower = shared.islower
    isupper = shared.isupper
    istitle = shared.istitle
    decode = shared.decode
    hex = shared.hex
    translate = shared.translate
