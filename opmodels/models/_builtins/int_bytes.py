"""`int.to_bytes` and `int.from_bytes`."""

from typing import Any

from _prim import MISSING, choose, concretize, is_instance, special

from .support import is_iterable, to_size, type_name


def _is_little(function: str, byteorder: Any) -> bool:
    if not is_instance(byteorder, str):
        shown = "None" if byteorder is None else type_name(byteorder)
        raise TypeError(f"{function}() argument 'byteorder' must be str, not {shown}")
    if byteorder not in ("little", "big"):
        raise ValueError("byteorder must be either 'little' or 'big'")
    return bool(byteorder == "little")


def to_bytes(number: int, length: Any, byteorder: Any, signed: Any) -> bytes:
    length = to_size(length)
    is_little = _is_little("to_bytes", byteorder)
    if length < 0:
        raise ValueError("length argument must be non-negative")
    if number < 0 and not signed:
        raise OverflowError("can't convert negative int to unsigned")

    def encode(count: int) -> bytes:
        # All that is dropped must repeat the sign. With no bytes at all, CPython accepts both 0 and -1.
        dropped = number >> (8 * count - 1 if signed and count else 8 * count)
        if (dropped > 0) | (dropped < -1):
            raise OverflowError("int too big to convert")
        places = range(count) if is_little else range(count - 1, -1, -1)
        return bytes([number >> 8 * place & 0xFF for place in places])

    return concretize(encode, length)


def from_bytes(source: Any, byteorder: Any, signed: Any) -> int:
    is_little = _is_little("from_bytes", byteorder)
    is_convertible = is_iterable(source) or special(source, "__bytes__") is not MISSING
    if is_instance(source, str) or not is_convertible:
        raise TypeError(f"cannot convert '{type_name(source)}' object to bytes")
    number = 0
    weight = 1
    for byte in bytes(source):
        number = number + byte * weight if is_little else number * 256 + byte
        weight *= 256
    return choose(number * 2 >= weight, number - weight, number) if signed else number
