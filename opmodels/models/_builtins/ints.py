"""`int` and `bool`."""

from typing import Any

from _prim import MISSING, box, choose, exact, hash_of, is_instance, special, to_index, type_of
from _prim.numeric import apply, magnitude, to_float, truncate

from .._text.numbers import format_int, int_repr, parse_int
from .support import attribute, check_new, deprecate, deprecate_subclass, refuse_subclass, type_name

__all__ = ["bool", "int"]


def _convert(value: Any) -> int:
    """`int(value)`."""
    cls = type_of(value)
    if cls is int or cls is bool:
        return to_index(value)
    if cls is float:
        return truncate(value)
    if cls is str:
        return parse_int(value, 10)
    method = special(value, "__int__")
    if method is not MISSING:
        result = method()
        if not is_instance(result, int):
            raise TypeError(f"__int__ returned non-int (type {type_name(result)})")
        deprecate_subclass(result, int, "__int__")
        return to_index(result)
    if special(value, "__index__") is not MISSING:
        return to_index(value)
    method = special(value, "__trunc__")
    if method is not MISSING:
        deprecate("The delegation of int() to __trunc__ is deprecated.")
        result = method()
        if special(result, "__index__") is MISSING:
            raise TypeError(f"__trunc__ returned non-Integral (type {type_name(result)})")
        return to_index(result)
    if is_instance(value, (str, bytes)) or special(value, "__buffer__") is not MISSING:
        return parse_int(value, 10)
    expected = "a string, a bytes-like object or a real number"
    raise TypeError(f"int() argument must be {expected}, not '{type_name(value)}'")


def _parse(text: Any, base: Any) -> int:
    if text is MISSING:
        raise TypeError("int() missing string argument")
    base = to_index(base)
    if base != 0 and not 2 <= base <= 36:
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    if not is_instance(text, (str, bytes)) and not is_instance(text, bytearray):
        raise TypeError("int() can't convert non-string with explicit base")
    return parse_int(text, base)


def _power(base: int, exponent: int, modulus: Any) -> Any:
    if modulus is None:
        return base**exponent
    if not is_instance(modulus, int):
        return NotImplemented
    from .modular import power_modulo

    return power_modulo(base, exponent, exact(modulus))


class int:
    def __new__(cls, value: Any = MISSING, /, base: Any = MISSING) -> Any:
        number = _parse(value, base) if base is not MISSING else 0 if value is MISSING else _convert(value)
        if cls is int:
            return number
        check_new(int, cls)
        if cls is bool:
            raise TypeError("int.__new__(bool) is not safe, use bool.__new__()")
        return box(cls, number)

    real = attribute(lambda number: exact(number))
    imag = attribute(lambda number: 0)
    numerator = real
    denominator = attribute(lambda number: 1)

    def bit_length(self) -> Any:
        return apply("bit_length", self)

    def bit_count(self) -> Any:
        return apply("bit_count", self)

    def conjugate(self) -> int:
        return self

    def as_integer_ratio(self) -> Any:
        return self, 1

    def is_integer(self) -> Any:
        return True

    def to_bytes(self, length: Any = 1, byteorder: Any = "big", *, signed: Any = False) -> bytes:
        from .int_bytes import to_bytes

        return to_bytes(self, length, byteorder, signed)

    @classmethod
    def from_bytes(cls, bytes: Any, byteorder: Any = "big", *, signed: Any = False) -> Any:
        from .int_bytes import from_bytes

        return cls(from_bytes(bytes, byteorder, signed))

    def __add__(self, other: Any, /) -> Any:
        return self + exact(other) if is_instance(other, int) else NotImplemented

    def __radd__(self, other: Any, /) -> Any:
        return exact(other) + self if is_instance(other, int) else NotImplemented

    def __sub__(self, other: Any, /) -> Any:
        return self - exact(other) if is_instance(other, int) else NotImplemented

    def __rsub__(self, other: Any, /) -> Any:
        return exact(other) - self if is_instance(other, int) else NotImplemented

    def __mul__(self, other: Any, /) -> Any:
        return self * exact(other) if is_instance(other, int) else NotImplemented

    def __rmul__(self, other: Any, /) -> Any:
        return exact(other) * self if is_instance(other, int) else NotImplemented

    def __truediv__(self, other: Any, /) -> Any:
        return self / exact(other) if is_instance(other, int) else NotImplemented

    def __rtruediv__(self, other: Any, /) -> Any:
        return exact(other) / self if is_instance(other, int) else NotImplemented

    def __floordiv__(self, other: Any, /) -> Any:
        return self // exact(other) if is_instance(other, int) else NotImplemented

    def __rfloordiv__(self, other: Any, /) -> Any:
        return exact(other) // self if is_instance(other, int) else NotImplemented

    def __mod__(self, other: Any, /) -> Any:
        return self % exact(other) if is_instance(other, int) else NotImplemented

    def __rmod__(self, other: Any, /) -> Any:
        return exact(other) % self if is_instance(other, int) else NotImplemented

    def __lshift__(self, other: Any, /) -> Any:
        return self << exact(other) if is_instance(other, int) else NotImplemented

    def __rlshift__(self, other: Any, /) -> Any:
        return exact(other) << self if is_instance(other, int) else NotImplemented

    def __rshift__(self, other: Any, /) -> Any:
        return self >> exact(other) if is_instance(other, int) else NotImplemented

    def __rrshift__(self, other: Any, /) -> Any:
        return exact(other) >> self if is_instance(other, int) else NotImplemented

    def __and__(self, other: Any, /) -> Any:
        return self & exact(other) if is_instance(other, int) else NotImplemented

    def __rand__(self, other: Any, /) -> Any:
        return exact(other) & self if is_instance(other, int) else NotImplemented

    def __or__(self, other: Any, /) -> Any:
        return self | exact(other) if is_instance(other, int) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return exact(other) | self if is_instance(other, int) else NotImplemented

    def __xor__(self, other: Any, /) -> Any:
        return self ^ exact(other) if is_instance(other, int) else NotImplemented

    def __rxor__(self, other: Any, /) -> Any:
        return exact(other) ^ self if is_instance(other, int) else NotImplemented

    def __eq__(self, other: Any, /) -> Any:
        return self == exact(other) if is_instance(other, int) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return self != exact(other) if is_instance(other, int) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return self < exact(other) if is_instance(other, int) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return self <= exact(other) if is_instance(other, int) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return self > exact(other) if is_instance(other, int) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return self >= exact(other) if is_instance(other, int) else NotImplemented

    def __divmod__(self, other: Any, /) -> Any:
        return (self // exact(other), self % exact(other)) if is_instance(other, int) else NotImplemented

    def __rdivmod__(self, other: Any, /) -> Any:
        return (exact(other) // self, exact(other) % self) if is_instance(other, int) else NotImplemented

    def __pow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(self, exact(other), modulus) if is_instance(other, int) else NotImplemented

    def __rpow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(exact(other), self, modulus) if is_instance(other, int) else NotImplemented

    def __neg__(self) -> int:
        return -self

    def __invert__(self) -> int:
        return ~self

    def __abs__(self) -> int:
        return magnitude(self)

    def __bool__(self) -> bool:
        return self != 0

    def __int__(self) -> int:
        return self

    __index__ = __pos__ = __trunc__ = __floor__ = __ceil__ = __int__

    def __float__(self) -> float:
        return to_float(self)

    def __round__(self, ndigits: Any = None, /) -> Any:
        places = 0 if ndigits is None else -to_index(ndigits)
        if places <= 0:
            return self
        unit = 10**places
        quotient = self // unit
        return (quotient + choose(self % unit * 2 + quotient % 2 > unit, 1, 0)) * unit

    def __hash__(self) -> int:
        return hash_of(self)

    def __repr__(self) -> str:
        return int_repr(self)

    def __format__(this, spec: Any, /) -> str:
        if not is_instance(spec, str):
            raise TypeError(f"__format__() argument must be str, not {type_name(spec)}")
        return format_int(this, exact(spec))

    def __getnewargs__(self) -> Any:
        return (self,)


class bool(int):
    def __new__(cls, value: Any = False, /) -> Any:
        check_new(bool, cls)
        return not not value  # noqa: SIM208

    def __init_subclass__(cls) -> None:
        refuse_subclass("bool")

    def __and__(this: Any, other: Any, /) -> Any:
        return this & other if is_instance(other, bool) else int.__and__(this, other)

    def __or__(this: Any, other: Any, /) -> Any:
        return this | other if is_instance(other, bool) else int.__or__(this, other)

    def __xor__(this: Any, other: Any, /) -> Any:
        return this ^ other if is_instance(other, bool) else int.__xor__(this, other)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def __repr__(this) -> str:
        return choose(bool(this), "True", "False")
