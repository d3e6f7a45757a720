"""`memoryview` over `bytes`, `bytearray` and `array`. One of several dimensions gives only its shape and its bytes."""

import struct
from typing import Any

from _prim import MISSING, exact, get_slot, hash_of, is_instance, new_object, set_slot, special, to_index, unsupported
from _prim.text import codes_of, make_bytes

from .._text.arguments import class_name, has_index, plain_slice, string
from .._text.hexadecimal import to_hex

__all__ = ["memoryview"]

_FORMATS = "cbB?hHiIlLqQnNfde"


def _count_view(owner: object, change: int) -> None:
    if not is_instance(owner, bytes):
        set_slot(owner, "bytearray views", get_slot(owner, "bytearray views", 0) + change)


def _new_view(owner: object, starts: range, format: str, itemsize: int, readonly: bool) -> Any:
    """Make a view whose items begin at the given offsets."""
    view = new_object(memoryview)
    view._owner, view._starts, view._format, view._itemsize, view._readonly = owner, starts, format, itemsize, readonly
    view._released, view._shape = False, None
    _count_view(owner, 1)
    return view


def view_of(owner: Any, format: str = "B", itemsize: int = 1) -> Any:
    """An owner other than `bytes` has a sequence of its bytes in the slot `bytearray items`."""
    return _new_view(owner, range(0, len(_storage(owner)), itemsize), format, itemsize, is_instance(owner, bytes))


def _storage(owner: object) -> Any:
    return exact(owner) if is_instance(owner, bytes) else get_slot(owner, "bytearray items")


def _live(view: Any) -> Any:
    if view._released:
        raise ValueError("operation forbidden on released memoryview object")
    return view


def _flat(view: Any) -> Any:
    if _live(view)._shape is not None:
        unsupported("the items of a memoryview of several dimensions")
    return view


def _read(view: Any, start: int) -> Any:
    storage = _storage(view._owner)
    if view._format == "B":
        return storage[start]
    return struct.unpack(view._format, bytes(storage[start : start + view._itemsize]))[0]


def _start(view: Any, key: object) -> Any:
    if is_instance(key, tuple):
        unsupported("indexing a memoryview by a tuple")
    if not has_index(key):
        raise TypeError("memoryview: invalid slice key")
    index = to_index(key)
    if not -len(view._starts) <= index < len(view._starts):
        raise IndexError("index out of bounds on dimension 1")
    return view._starts[index]


def _packed(view: Any, value: object) -> bytes:
    if view._format == "c":
        fits = is_instance(value, bytes)
    else:
        fits = view._format == "?" or has_index(value) or (view._format in "fde" and is_instance(value, float))
    if not fits:
        raise TypeError(f"memoryview: invalid type for format '{view._format}'")
    try:
        return struct.pack(view._format, value)
    except struct.error:
        raise ValueError(f"memoryview: invalid value for format '{view._format}'") from None


def _several_dimensions(shape: Any, count: int) -> tuple[int, ...] | None:
    if not is_instance(shape, (list, tuple)) or not 0 < len(shape) < 9 or not count:
        unsupported("casting a memoryview to this shape")
    product = 1
    for length in shape:
        if not is_instance(length, int) or not 0 < length < 128**4:
            unsupported("casting a memoryview to this shape")
        product *= length
    if product != count:
        if product >= 2**60:
            unsupported("casting a memoryview to this shape")
        raise TypeError("memoryview: product(shape) * itemsize != buffer size")
    return tuple(shape) if len(shape) > 1 else None


class memoryview:
    __slots__ = ("_format", "_itemsize", "_owner", "_readonly", "_released", "_shape", "_starts")
    _format: str
    _itemsize: int
    _owner: Any
    _readonly: bool
    _released: bool
    _shape: tuple[int, ...] | None
    _starts: range

    def __new__(cls, object: Any) -> Any:
        export = special(object, "__buffer__")
        if export is MISSING:
            raise TypeError(f"memoryview: a bytes-like object is required, not '{class_name(object)}'")
        return export(284)  # inspect.BufferFlags.FULL_RO

    def __buffer__(self, flags: int, /) -> Any:
        view = _new_view(_live(self)._owner, self._starts, self._format, self._itemsize, self._readonly)
        view._shape = self._shape
        return view

    def __release_buffer__(self, view: Any, /) -> None:
        view.release()

    def release(self) -> None:
        if not self._released:
            self._released = True
            _count_view(self._owner, -1)

    def __enter__(self) -> Any:
        return _live(self)

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __repr__(self) -> str:
        return f"<{'released ' if self._released else ''}memory at {id(self):#x}>"

    def __len__(self) -> int:
        return len(_flat(self)._starts)

    def __iter__(self) -> Any:
        return (_read(_live(self), start) for start in _flat(self)._starts)

    def __getitem__(self, key: Any, /) -> Any:
        if is_instance(key, slice):
            starts = _flat(self)._starts[plain_slice(key)]
            return _new_view(self._owner, starts, self._format, self._itemsize, self._readonly)
        return _read(self, _start(_flat(self), key))

    def __setitem__(self, key: Any, value: Any, /) -> None:
        if _flat(self)._readonly:
            raise TypeError("cannot modify read-only memory")
        if is_instance(key, slice):
            starts: Any = self._starts[plain_slice(key)]
            with memoryview(value) as source:
                if len(source) != len(starts) or source.format != self._format:
                    raise ValueError("memoryview assignment: lvalue and rvalue have different structures")
                data = source.tobytes()
        else:
            starts, data = (_start(self, key),), _packed(self, value)
        storage = _storage(self._owner)
        for index, code in enumerate(codes_of(data)):
            storage[starts[index // self._itemsize] + index % self._itemsize] = code

    def __delitem__(self, key: object, /) -> None:
        raise TypeError("cannot modify read-only memory" if _live(self)._readonly else "cannot delete memory")

    def __eq__(self, other: Any, /) -> Any:
        if self._released or (is_instance(other, memoryview) and other._released):
            return self is other
        if special(other, "__buffer__") is MISSING:
            return NotImplemented
        with memoryview(other) as view:
            return self.tolist() == view.tolist()

    def __hash__(self) -> int:
        if not _live(self)._readonly:
            raise ValueError("cannot hash writable memoryview object")
        if self._format not in "Bbc":
            raise ValueError("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
        hash_of(self._owner)
        return hash_of(self.tobytes())

    def tobytes(self, /, order: object = "C") -> bytes:
        if order is not None and string(order, "tobytes() argument 'order'") not in ("C", "F", "A"):
            raise ValueError("order must be 'C', 'F' or 'A'")
        storage = _storage((_flat(self) if order == "F" else _live(self))._owner)
        return make_bytes([storage[start + offset] for start in self._starts for offset in range(self._itemsize)])

    def tolist(self) -> list[Any]:
        return [_read(self, start) for start in _flat(self)._starts]

    def hex(self, /, sep: object = MISSING, bytes_per_sep: object = 1) -> str:
        return to_hex(self.tobytes(), sep, bytes_per_sep)

    def toreadonly(self) -> Any:
        return _new_view(_flat(self)._owner, self._starts, self._format, self._itemsize, True)

    def cast(self, /, format: object, shape: object = MISSING) -> Any:
        code = string(format, "cast() argument 'format'").removeprefix("@")
        if not _flat(self).contiguous:
            raise TypeError("memoryview: casts are restricted to C-contiguous views")
        if code == "P":
            unsupported("casting a memoryview to pointers")
        if len(code) != 1 or code not in _FORMATS:
            expected = "a native single character format prefixed with an optional '@'"
            raise ValueError(f"memoryview: destination format must be {expected}")
        if code not in "Bbc" and self._format not in "Bbc":
            raise TypeError("memoryview: cannot cast between two non-byte formats")
        itemsize, first = struct.calcsize(code), self._starts.start
        if self.nbytes % itemsize:
            raise TypeError("memoryview: length is not a multiple of itemsize")
        view = _new_view(self._owner, range(first, first + self.nbytes, itemsize), code, itemsize, self._readonly)
        if shape is not MISSING:
            view._shape = _several_dimensions(shape, len(view))
        return view

    @property
    def contiguous(self) -> bool:
        return len(_live(self)._starts) == 1 or self._starts.step == self._itemsize

    c_contiguous = contiguous
    f_contiguous = property(lambda self: _flat(self).contiguous)
    obj = property(lambda self: _live(self)._owner)
    format = property(lambda self: _live(self)._format)
    itemsize = property(lambda self: _live(self)._itemsize)
    readonly = property(lambda self: _live(self)._readonly)
    nbytes = property(lambda self: len(_live(self)._starts) * self._itemsize)
    ndim = property(lambda self: len(self.shape))
    shape = property(lambda self: _live(self)._shape or (len(self),))
    strides = property(lambda self: (_flat(self)._starts.step,))
    suboffsets = property(lambda self: self.shape[:0])
