"""Typed arrays of numbers, kept as lists of checked values. Sizes are those of 64-bit Linux."""

import struct
from types import GenericAlias
from typing import Any

import _prim

from ._builtins.memoryviews import view_of
from ._unmodelled import leave_out
from .binascii import as_bytes

typecodes = "bBuwhHiIlLqQfd"
_SIZES = {"b": 1, "h": 2, "i": 4, "l": 8, "q": 8, "f": 4, "d": 8}


def _checked(code: str, value: Any) -> Any:
    if code in "fd":
        if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
            raise TypeError(f"must be real number, not {type(value).__name__}")
        return float(value) if code == "d" else struct.unpack("f", struct.pack("f", value))[0]
    number, span = _prim.to_index(value), 1 << 8 * _SIZES[code.lower()]
    least = -span // 2 if code.islower() else 0
    if not least <= number < least + span:
        raise OverflowError(f"integer out of range for array type '{code}'")
    return number


def _items(values: Any) -> list[Any]:
    return _prim.get_slot(values, "items")


def _resizable(values: Any) -> list[Any]:
    # CPython refuses while a view is alive, and when one dies is not modelled.
    if _prim.get_slot(values, "bytearray views", 0):
        _prim.unsupported("resizing an array that has an unreleased memoryview")
    return _items(values)


class _Bytes:
    """The items of an array, as the bytes that a `memoryview` reads and writes."""

    def __init__(self, items: list[Any], code: str) -> None:
        self.items, self.code, self.size = items, code, _SIZES[code.lower()]

    def __len__(self) -> int:
        return len(self.items) * self.size

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(index.start, index.stop)]
        return struct.pack(self.code, self.items[index // self.size])[index % self.size]

    def __setitem__(self, index: int, byte: int) -> None:
        if self.code in "fd":
            _prim.unsupported("writing to an array of floats through a memoryview")
        data = bytearray(struct.pack(self.code, self.items[index // self.size]))
        data[index % self.size] = byte
        self.items[index // self.size] = struct.unpack(self.code, data)[0]


def _like(model: Any, items: list[Any]) -> Any:
    made = array(model.typecode)
    _prim.list_replace(_items(made), items)
    return made


def _same_kind(model: Any, other: Any) -> list[Any]:
    if not isinstance(other, array) or other.typecode != model.typecode:
        raise TypeError("bad argument type for built-in operation")
    return _items(other)


def _delegate(name: str) -> Any:
    items = _resizable if name in ("__delitem__", "clear", "pop", "remove") else _items
    return lambda self, /, *arguments: getattr(items(self), name)(*arguments)


def _comparison(name: str) -> Any:
    def compare(self: Any, other: Any) -> Any:
        if not isinstance(other, array):
            return NotImplemented
        # Each read makes a new float, so a NaN is not even the same as itself.
        return getattr(self.tolist(), name)(other.tolist())

    return compare


class array:
    __slots__ = ("__weakref__",)
    __hash__: Any = None
    _abc_pattern = "sequence"

    def __new__(cls, typecode: str, initializer: Any = (), /) -> Any:
        if not isinstance(typecode, str) or len(typecode) != 1:
            raise TypeError("array() argument 1 must be a unicode character")
        if typecode not in typecodes:
            raise ValueError("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
        if typecode in "uw":
            _prim.unsupported("an array of characters")
        if isinstance(initializer, str):
            raise TypeError(f"cannot use a str to initialize an array with typecode '{typecode}'")
        self = _prim.new_object(cls)
        _prim.set_slot(self, "code", typecode)
        _prim.set_slot(self, "items", [])
        if isinstance(initializer, (bytes, bytearray)):
            array.frombytes(self, initializer)
        else:
            array.fromlist(self, list(initializer))
        return self

    @property
    def typecode(self) -> str:
        return _prim.get_slot(self, "code")

    @property
    def itemsize(self) -> int:
        return _SIZES[self.typecode.lower()]

    def __len__(self) -> int:
        return len(_items(self))

    def __getitem__(self, index: Any) -> Any:
        return _like(self, _items(self)[index]) if isinstance(index, slice) else _items(self)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            _resizable(self)[index] = _same_kind(self, value)
        else:
            _items(self)[index]  # noqa: B018 (the index is checked before the value)
            _items(self)[index] = _checked(self.typecode, value)

    def append(self, v: Any, /) -> None:
        _resizable(self).append(_checked(self.typecode, v))

    def insert(self, i: int, v: Any, /) -> None:
        _resizable(self).insert(i, _checked(self.typecode, v))

    def extend(self, bb: Any, /) -> None:
        for value in _same_kind(self, bb)[:] if isinstance(bb, array) else bb:
            array.append(self, value)

    def fromlist(self, values: list[Any], /) -> None:
        if not isinstance(values, list):
            raise TypeError("arg must be list")
        _resizable(self).extend([_checked(self.typecode, value) for value in values])

    def tolist(self) -> list[Any]:
        return [value * 1.0 for value in _items(self)] if self.typecode in "fd" else _items(self)[:]

    def frombytes(self, buffer: Any, /) -> None:
        data, size = as_bytes(buffer), self.itemsize
        if len(data) % size:
            raise ValueError("bytes length not a multiple of item size")
        for start in range(0, len(data), size):
            _resizable(self).extend(struct.unpack(self.typecode, data[start : start + size]))

    def tobytes(self) -> bytes:
        return b"".join([struct.pack(self.typecode, value) for value in _items(self)])

    __bytes__ = tobytes

    def __buffer__(self, flags: int, /) -> Any:
        _prim.set_slot(self, "bytearray items", _Bytes(_items(self), self.typecode))
        return view_of(self, self.typecode, self.itemsize)

    def __release_buffer__(self, view: Any, /) -> None:
        view.release()

    def byteswap(self) -> None:
        swapped = array(self.typecode, self.tobytes()[::-1])
        _prim.list_replace(_items(self), _items(swapped)[::-1])

    def __add__(self, other: Any) -> Any:
        return _like(self, _items(self) + _same_kind(self, other))

    def __iadd__(self, other: Any) -> Any:
        _resizable(self).extend(_same_kind(self, other))
        return self

    def __mul__(self, count: int) -> Any:
        return _like(self, _items(self) * count)

    __rmul__ = __mul__

    def __imul__(self, count: int) -> Any:
        _prim.list_replace(_resizable(self), _items(self) * count)
        return self

    def __copy__(self, memo: object = None) -> Any:
        return _like(self, _items(self))

    __deepcopy__ = __copy__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.typecode!r}{', ' + repr(_items(self)) if _items(self) else ''})"

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


for _name in ("__contains__", "__delitem__", "__iter__", "clear", "count", "index", "pop", "remove", "reverse"):
    setattr(array, _name, _delegate(_name))
for _name in ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(array, _name, _comparison(_name))
leave_out(array, "buffer_info fromfile tofile fromunicode tounicode")

ArrayType = array
