"""Checks on the arguments of text methods, with CPython's messages."""

from typing import Any

from _prim import MISSING, exact, get_slot, is_instance, special, to_index, type_of
from _prim.text import make_bytes

from .._builtins.support import refuse_placeholder

LARGEST_SIZE = 0x7FFFFFFFFFFFFFFF


def class_name(value: object) -> str:
    refuse_placeholder(value)
    name: str = type_of(value).__name__
    return name


def describe(value: object) -> str:
    """Name the class of a wrong argument."""
    return "None" if value is None else class_name(value)


def string(value: object, what: str) -> Any:
    if is_instance(value, str):
        return exact(value)
    raise TypeError(f"{what} must be str, not {describe(value)}")


def buffer(value: object) -> Any:
    """Return the contents of a bytes-like object as `bytes`, or `None` for any other object."""
    if is_instance(value, bytes):
        return exact(value)
    if is_instance(value, bytearray):
        return make_bytes(get_slot(value, "bytearray items"))
    if is_instance(value, memoryview):
        return exact(value).tobytes()
    export = special(value, "__buffer__")
    if export is MISSING:
        return None
    view = export(284)  # inspect.BufferFlags.FULL_RO
    data = view.tobytes()
    if view.obj is value:
        view.release()
    return data


def bytes_like(value: object) -> bytes:
    data: bytes | None = buffer(value)
    if data is None:
        raise TypeError(f"a bytes-like object is required, not '{class_name(value)}'")
    return data


def has_index(value: object) -> bool:
    return is_instance(value, int) or special(value, "__index__") is not MISSING


def position(value: object) -> int | None:
    """Convert one end of a slice."""
    if value is None:
        return None
    if has_index(value):
        return to_index(value)
    raise TypeError("slice indices must be integers or None or have an __index__ method")


def plain_slice(key: Any) -> slice:
    return slice(position(key.start), position(key.stop), position(key.step))


def size(value: object) -> int:
    number = to_index(value)
    if number > LARGEST_SIZE or number < -LARGEST_SIZE - 1:
        raise OverflowError("Python int too large to convert to C ssize_t")
    return number


def byte(value: object, message: str = "byte must be in range(0, 256)") -> int:
    number = to_index(value)
    if number < 0 or number > 255:
        raise ValueError(message)
    return number


def defers_to(value: object, reflected: str) -> bool:
    """Tell whether `value` gets a turn first: a sequence's `+` and `*` come after the other side's arithmetic."""
    return (
        type_of(value) not in (int, bool, float, str, bytes, list, tuple) and special(value, reflected) is not MISSING
    )


def repeated(text: Any, count: object, reflected: str) -> Any:
    if defers_to(count, reflected) and not is_instance(count, int):
        return NotImplemented
    if not has_index(count):
        raise TypeError(f"can't multiply sequence by non-int of type '{class_name(count)}'")
    return text * to_index(count)


def join_source(iterable: Any) -> Any:
    if special(iterable, "__iter__") is MISSING and special(iterable, "__getitem__") is MISSING:
        raise TypeError("can only join an iterable")
    return iterable
