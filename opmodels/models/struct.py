"""`struct`. Native sizes and byte order are those of 64-bit little-endian Linux. A format must have few values."""

from collections.abc import Iterator
from typing import Any

from _prim import concretize, exact, is_concrete, is_instance, is_symbolic_run, to_index
from _prim.text import as_str, make_bytes

from ._text.arguments import bytes_like, class_name, has_index, size
from ._text.ieee import float_from_bits, float_to_bits

_STANDARD = {"x": 1, "c": 1, "b": 1, "B": 1, "?": 1, "s": 1, "p": 1, "h": 2, "H": 2, "e": 2}
_STANDARD |= {"i": 4, "I": 4, "l": 4, "L": 4, "f": 4, "q": 8, "Q": 8, "d": 8}
_NATIVE = _STANDARD | {"l": 8, "L": 8, "n": 8, "N": 8, "P": 8}


class error(Exception):
    pass


def _layout(format: str) -> tuple[int, tuple[tuple[str, int, int], ...]]:
    """Return the total size, and the code, offset and size of each value."""
    if not is_concrete(format):
        return concretize(_layout, format)
    if "\0" in format:
        raise error("embedded null character")
    is_native = not format.startswith(("=", "<", ">", "!"))
    sizes = _NATIVE if is_native else _STANDARD
    fields = []
    offset, digits = 0, ""
    for code in format.removeprefix("@") if is_native else format[1:]:
        if "0" <= code <= "9":
            digits += code
        elif digits or code not in " \t\n\r\v\f":
            if code not in sizes:
                raise error("bad char in struct format")
            count, width, digits = int(digits or "1"), sizes[code], ""
            offset += -offset % width if is_native else 0
            if offset + count * width >= 2**63:
                raise error("total struct size too long")
            if code in "sp":
                fields.append((code, offset, count))
            elif code != "x":
                fields += [(code, offset + index * width, width) for index in range(count)]
            offset += count * width
    if digits:
        raise error("repeat count given without format specifier")
    return offset, tuple(fields)


def _integer_bits(code: str, width: int, value: object) -> int:
    if not has_index(value):
        raise error("required argument is not an integer")
    number, span = to_index(value), 1 << 8 * width
    low = -span // 2 if code.islower() or code == "P" else 0
    high = span // 2 - 1 if code.islower() else span - 1
    if number < low or number > high:
        raise error(f"'{code}' format requires {low} <= number <= {high}")
    return number + span if number < 0 else number


def _real(value: Any) -> float:
    if not hasattr(type(value), "__float__") and not has_index(value):
        raise error("required argument is not a float")
    try:
        return float(value)
    except OverflowError:
        raise error("required argument is not a float") from None


def _pack_text(code: str, width: int, value: object) -> bytes:
    if code == "c":
        if not is_instance(value, bytes) or len(exact(value)) != 1:
            raise error("char format requires a bytes object of length 1")
    elif not is_instance(value, (bytes, bytearray)):
        raise error(f"argument for '{code}' must be a bytes object")
    data = bytes_like(value)
    if code == "p" and width:
        data = make_bytes((min(len(data), width - 1, 255),)) + data
    return (data + b"\0" * width)[:width]


class Struct:
    __slots__ = ("__weakref__", "_fields", "_format", "_is_big", "_size")

    def __init__(self, format: object) -> None:
        if not is_instance(format, (str, bytes)):
            raise TypeError(f"Struct() argument 1 must be a str or bytes object, not {class_name(format)}")
        self._format = as_str(exact(format).encode("ascii") if is_instance(format, str) else exact(format))
        self._size, self._fields = _layout(self._format)
        self._is_big = self._format.startswith((">", "!"))

    @property
    def format(self) -> str:
        return self._format

    @property
    def size(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"{class_name(self)}({self._format!r})"

    def _places(self, width: int) -> range:
        """Give the place value of each byte of a number, in the order in which they are stored."""
        return range(width - 1, -1, -1) if self._is_big else range(width)

    def _pack_one(self, code: str, width: int, value: object) -> bytes:
        if code in "csp":
            return _pack_text(code, width, value)
        if code == "?":
            bits = 1 if value else 0
        elif code in "efd":
            # The native `f` is a plain cast, which overflows to infinity.
            try:
                bits = float_to_bits(_real(value), code, code == "f" and self._format[0] not in "=<>!")
            except OverflowError:
                if is_instance(value, int):
                    raise error("int too large to convert") from None
                raise
        else:
            bits = _integer_bits(code, width, value)
        return make_bytes([(bits >> 8 * place) & 255 for place in self._places(width)])

    def _pack(self, values: tuple[object, ...], method: str) -> bytes:
        if len(values) != len(self._fields):
            raise error(f"{method} expected {len(self._fields)} items for packing (got {len(values)})")
        data = b""
        for index, (code, offset, width) in enumerate(self._fields):
            data += b"\0" * (offset - len(data)) + self._pack_one(code, width, values[index])
        return data + b"\0" * (self._size - len(data))

    def _unpack_one(self, code: str, data: bytes, width: int) -> object:
        if code == "p" and width:
            return data[1 : 1 + data[0]]
        if code in "csp":
            return data
        bits = 0
        for index, place in enumerate(self._places(width)):
            bits += data[index] << 8 * place
        if code == "?":
            return bits != 0
        if code in "efd":
            return float_from_bits(bits, code)
        return bits - (1 << 8 * width) if code.islower() and bits >= 1 << 8 * width - 1 else bits

    def _unpack(self, data: bytes) -> tuple[Any, ...]:
        return tuple(
            [self._unpack_one(code, data[start : start + width], width) for code, start, width in self._fields]
        )

    def _start(self, offset: int, length: int, verb: str) -> int:
        if offset < 0 < offset + self._size:
            lack = "no space to pack" if verb == "pack" else "not enough data to unpack"
            raise error(f"{lack} {self._size} bytes at offset {offset}")
        if offset < -length:
            raise error(f"offset {offset} out of range for {length}-byte buffer")
        start = offset + length if offset < 0 else offset
        if length - start < self._size:
            method = "pack_into" if verb == "pack" else "unpack_from"
            need = f"a buffer of at least {start + self._size} bytes for {verb}ing {self._size} bytes at offset {start}"
            raise error(f"{method} requires {need} (actual buffer size is {length})")
        return start

    def pack(self, /, *values: object) -> bytes:
        return self._pack(values, "pack")

    def pack_into(self, target: Any, offset: object, /, *values: object) -> None:
        if not is_instance(target, (bytes, bytearray, memoryview)) and hasattr(type(target), "__buffer__"):
            with memoryview(target) as view:
                return self.pack_into(view, offset, *values)
        is_view = is_instance(target, memoryview) and not target.readonly and target.contiguous
        if not is_instance(target, bytearray) and not is_view:
            raise TypeError(f"argument must be read-write bytes-like object, not {class_name(target)}")
        if is_instance(target, memoryview) and target.format != "B":
            target = target.cast("B")
        start = self._start(to_index(offset), len(target), "pack")
        for index, byte in enumerate(self._pack(values, "pack_into")):
            target[start + index] = byte

    def unpack(self, buffer: object, /) -> tuple[Any, ...]:
        data = bytes_like(buffer)
        if len(data) != self._size:
            raise error(f"unpack requires a buffer of {self._size} bytes")
        return self._unpack(data)

    def unpack_from(self, /, buffer: object, offset: object = 0) -> tuple[Any, ...]:
        data = bytes_like(buffer)
        return self._unpack(data[self._start(size(offset), len(data), "unpack") :])

    def iter_unpack(self, buffer: object, /) -> Iterator[tuple[Any, ...]]:
        if self._size == 0:
            raise error("cannot iteratively unpack with a struct of length 0")
        data = bytes_like(buffer)
        if len(data) % self._size:
            raise error(f"iterative unpacking requires a buffer of a multiple of {self._size} bytes")
        return unpack_iterator(self, data)


class unpack_iterator:
    __slots__ = ("_data", "_layout", "_starts")

    def __init__(self, layout: Struct, data: bytes) -> None:
        self._layout, self._data = layout, data
        self._starts: Any = iter(range(0, len(data), layout._size))

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> tuple[Any, ...]:
        start = next(self._starts)
        return self._layout._unpack(self._data[start : start + self._layout._size])

    def __length_hint__(self) -> Any:
        return self._starts.__length_hint__()


_known: dict[str, Struct] = {}


def _compiled(format: Any) -> Struct:
    # Where states fork, a cache would cost more in merging than it saves.
    if type(format) is not str or is_symbolic_run():
        return Struct(format)
    if format not in _known:
        _known[format] = Struct(format)
    return _known[format]


def calcsize(format: object, /) -> int:
    return _compiled(format).size


def pack(format: object, /, *values: object) -> bytes:
    return _compiled(format).pack(*values)


def pack_into(format: object, buffer: object, offset: object, /, *values: object) -> None:
    _compiled(format).pack_into(buffer, offset, *values)


def unpack(format: object, buffer: object, /) -> tuple[Any, ...]:
    return _compiled(format).unpack(buffer)


def unpack_from(format: object, /, buffer: object, offset: object = 0) -> tuple[Any, ...]:
    return _compiled(format).unpack_from(buffer, offset)


def iter_unpack(format: object, buffer: object, /) -> Iterator[tuple[Any, ...]]:
    return _compiled(format).iter_unpack(buffer)
