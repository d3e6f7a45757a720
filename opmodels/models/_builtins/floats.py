"""`float`."""

from typing import Any

from _prim import MISSING, box, exact, hash_of, is_instance, special, to_index, type_of
from _prim.numeric import ceil, floor, is_finite, magnitude, nearest, to_float, truncate, whole_part

from .._text.numbers import float_repr, format_float, parse_float
from .support import attribute, check_new, deprecate_subclass, type_name

__all__ = ["float"]

_REALS = (int, float)


def real_or_missing(value: Any) -> Any:
    """Convert through `__float__` or `__index__`."""
    method = special(value, "__float__")
    if method is MISSING:
        return MISSING if special(value, "__index__") is MISSING else to_float(to_index(value))
    result = method()
    if not is_instance(result, float):
        raise TypeError(f"{type_name(value)}.__float__ returned non-float (type {type_name(result)})")
    deprecate_subclass(result, float, type_name(value) + ".__float__")
    return exact(result)


def to_real(value: Any) -> float:
    """Convert an argument that CPython reads as a C `double`."""
    if is_instance(value, float) or type_of(value) is int:
        return to_float(exact(value))
    number: float = real_or_missing(value)
    if number is MISSING:
        raise TypeError(f"must be real number, not {type_name(value)}")
    return number


def _convert(value: Any) -> float:
    """`float(value)`."""
    cls = type_of(value)
    if cls is float or cls is int:
        return to_float(value)
    number: float = MISSING if cls is str else real_or_missing(value)
    if number is not MISSING:
        return number
    if is_instance(value, (str, bytes)) or special(value, "__buffer__") is not MISSING:
        return parse_float(value)
    raise TypeError(f"float() argument must be a string or a real number, not '{type_name(value)}'")


def _divide(dividend: float, divisor: float) -> tuple[float, float]:
    dividend, divisor = to_float(dividend), to_float(divisor)
    if divisor == 0:
        raise ZeroDivisionError("float divmod()")
    return dividend // divisor, dividend % divisor


def _power(base: float, exponent: float, modulus: Any) -> Any:
    if modulus is not None:
        raise TypeError("pow() 3rd argument not allowed unless all arguments are integers")
    return base**exponent


class float:
    def __new__(cls, value: Any = 0.0, /) -> Any:
        if cls is float:
            return _convert(value)
        check_new(float, cls)
        return box(cls, _convert(value))

    real = attribute(lambda number: exact(number))
    imag = attribute(lambda number: 0.0)

    def conjugate(self) -> float:
        return self

    def is_integer(self) -> bool:
        return is_finite(self) & (whole_part(self) == self)

    def as_integer_ratio(self) -> tuple[int, int]:
        from .float_parts import integer_ratio

        return integer_ratio(self)

    def hex(self) -> str:
        from .float_parts import to_hex

        return to_hex(self)

    @classmethod
    def fromhex(cls, text: Any, /) -> Any:
        from .float_parts import from_hex

        return cls(from_hex(text))

    def __add__(self, other: Any, /) -> Any:
        return self + exact(other) if is_instance(other, _REALS) else NotImplemented

    def __radd__(self, other: Any, /) -> Any:
        return exact(other) + self if is_instance(other, _REALS) else NotImplemented

    def __sub__(self, other: Any, /) -> Any:
        return self - exact(other) if is_instance(other, _REALS) else NotImplemented

    def __rsub__(self, other: Any, /) -> Any:
        return exact(other) - self if is_instance(other, _REALS) else NotImplemented

    def __mul__(self, other: Any, /) -> Any:
        return self * exact(other) if is_instance(other, _REALS) else NotImplemented

    def __rmul__(self, other: Any, /) -> Any:
        return exact(other) * self if is_instance(other, _REALS) else NotImplemented

    def __truediv__(self, other: Any, /) -> Any:
        return self / exact(other) if is_instance(other, _REALS) else NotImplemented

    def __rtruediv__(self, other: Any, /) -> Any:
        return exact(other) / self if is_instance(other, _REALS) else NotImplemented

    def __floordiv__(self, other: Any, /) -> Any:
        return self // exact(other) if is_instance(other, _REALS) else NotImplemented

    def __rfloordiv__(self, other: Any, /) -> Any:
        return exact(other) // self if is_instance(other, _REALS) else NotImplemented

    def __mod__(self, other: Any, /) -> Any:
        return self % exact(other) if is_instance(other, _REALS) else NotImplemented

    def __rmod__(self, other: Any, /) -> Any:
        return exact(other) % self if is_instance(other, _REALS) else NotImplemented

    def __eq__(self, other: Any, /) -> Any:
        return self == exact(other) if is_instance(other, _REALS) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return self != exact(other) if is_instance(other, _REALS) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return self < exact(other) if is_instance(other, _REALS) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return self <= exact(other) if is_instance(other, _REALS) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return self > exact(other) if is_instance(other, _REALS) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return self >= exact(other) if is_instance(other, _REALS) else NotImplemented

    def __divmod__(self, other: Any, /) -> Any:
        return _divide(self, exact(other)) if is_instance(other, _REALS) else NotImplemented

    def __rdivmod__(self, other: Any, /) -> Any:
        return _divide(exact(other), self) if is_instance(other, _REALS) else NotImplemented

    def __pow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(self, exact(other), modulus) if is_instance(other, _REALS) else NotImplemented

    def __rpow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(exact(other), self, modulus) if is_instance(other, _REALS) else NotImplemented

    def __neg__(self) -> float:
        return -self

    def __abs__(self) -> float:
        return magnitude(self)

    def __bool__(self) -> bool:
        return self != 0

    def __float__(self) -> float:
        return self

    __pos__ = __float__

    @classmethod
    def __getformat__(cls, typestr: Any, /) -> str:
        if not is_instance(typestr, str):
            raise TypeError(f"__getformat__() argument must be str, not {type_name(typestr)}")
        if typestr != "double" and typestr != "float":
            raise ValueError("__getformat__() argument 1 must be 'double' or 'float'")
        return "IEEE, little-endian"

    def __int__(self) -> int:
        return truncate(self)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return floor(self)

    def __ceil__(self) -> int:
        return ceil(self)

    def __round__(self, ndigits: Any = None, /) -> Any:
        if ndigits is None:
            return nearest(self)
        from .float_parts import round_to_digits

        return round_to_digits(self, to_index(ndigits))

    def __hash__(self) -> int:
        return hash_of(self)

    def __repr__(self) -> str:
        return float_repr(self)

    def __format__(this, spec: Any, /) -> str:
        if not is_instance(spec, str):
            raise TypeError(f"__format__() argument must be str, not {type_name(spec)}")
        return format_float(this, exact(spec))

    def __getnewargs__(self) -> Any:
        return (self,)
