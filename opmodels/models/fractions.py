"""Exact ratios.

A greatest common divisor of symbolic ints is a large formula, and arithmetic and comparisons do not need one. So a
ratio that depends on the input is only reduced when its numerator or denominator is read.
"""

from collections.abc import Callable
from math import gcd, isfinite
from numbers import Complex, Rational, Real
from typing import Any, Self

import _prim

from ._rounding import divide_to_even, hash_ratio

__all__ = ["Fraction"]


def _make(cls: Any, top: int, bottom: int) -> Any:
    if bottom == 0:
        raise ZeroDivisionError(_prim.lazy("Fraction({}, 0)".format, top))
    self = _prim.new_object(cls)
    self._float = None
    self._is_reduced = _prim.is_concrete(top) and _prim.is_concrete(bottom)
    if self._is_reduced:
        divisor = -gcd(top, bottom) if bottom < 0 else gcd(top, bottom)
        self._top, self._bottom = top // divisor, bottom // divisor
    else:
        self._top, self._bottom = _prim.choose(bottom < 0, -top, top), abs(bottom)
    return self


def _from_rational(cls: Any, top: Any, bottom: Any) -> Any:
    """Take the terms of another class's rational number, which need not be ints, as they are."""
    self = _prim.new_object(cls)
    self._top, self._bottom, self._is_reduced, self._float = top, bottom, True, None
    return self


def _from_number(cls: Any, number: Any) -> Any:
    self = _make(cls, *number.as_integer_ratio())
    if type(number) is float:
        # Dividing its terms again, which can have a thousand bits, is beyond the solvers. A fraction has no minus zero.
        self._float = number + 0.0
    return self


def _terms(value: Any) -> Any:
    """Return a numerator and a denominator of a rational number, or `None` for any other value."""
    if _prim.type_of(value) is int:
        return value, 1
    if _prim.is_instance(value, int):
        return value.numerator, value.denominator
    if _prim.is_instance(value, Fraction):
        return value._top, value._bottom
    if _prim.is_instance(value, (float, str)) or not isinstance(value, Rational):
        return None
    return value.numerator, value.denominator


def _arithmetic(
    exact: Callable[..., Any], inexact: Callable[[Any, Any], Any], takes_complex: bool = True
) -> tuple[Any, Any]:
    """Make an operator and its reflection. `exact` takes two numerators, each followed by its denominator."""

    def apply(self: "Fraction", other: Any, reflected: bool) -> Any:
        # Another rational class gets its own turn first.
        terms = _terms(other) if reflected or _prim.is_instance(other, (int, Fraction)) else None
        if terms is not None:
            return exact(*terms, self._top, self._bottom) if reflected else exact(self._top, self._bottom, *terms)
        if isinstance(other, Real if reflected else float):
            return inexact(float(other), float(self)) if reflected else inexact(float(self), other)
        if takes_complex and isinstance(other, Complex if reflected else complex):
            return inexact(complex(other), complex(self)) if reflected else inexact(complex(self), other)
        return NotImplemented

    return lambda self, other: apply(self, other, False), lambda self, other: apply(self, other, True)


def _comparison(holds: Callable[[Any, Any], bool]) -> Any:
    def compare(self: "Fraction", other: Any) -> Any:
        if isinstance(other, float):
            if not isfinite(other):
                return holds(0.0, other)
            terms = other.as_integer_ratio()
        else:
            terms = _terms(other)
        return NotImplemented if terms is None else holds(self._top * terms[1], terms[0] * self._bottom)

    return compare


def _remainder(a: int, b: int, c: int, d: int) -> Any:
    return _make(Fraction, (a * d) % (b * c), b * d)


_equals = _comparison(lambda a, b: a == b)


class Fraction(Rational):
    __slots__ = ("_top", "_bottom", "_is_reduced", "_float")
    _top: int
    _bottom: int
    _is_reduced: bool
    _float: float | None

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        top = _terms(numerator)
        if denominator is not None:
            bottom = _terms(denominator)
            if top is None or bottom is None:
                raise TypeError("both arguments should be Rational instances")
            return _make(cls, top[0] * bottom[1], top[1] * bottom[0])
        if top is not None:
            return (_make if _prim.is_instance(numerator, Fraction) else _from_rational)(cls, *top)
        if isinstance(numerator, str):
            return _make(cls, *_parse(numerator))
        if isinstance(numerator, float) or _is_decimal(numerator):
            return _from_number(cls, numerator)
        raise TypeError("argument should be a string or a Rational instance")

    @classmethod
    def from_float(cls, f: Any) -> Any:
        if not isinstance(f, (int, float)):
            raise TypeError(f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})")
        return _from_number(cls, f)

    @classmethod
    def from_decimal(cls, dec: Any) -> Any:
        if not isinstance(dec, int) and not _is_decimal(dec):
            raise TypeError(f"{cls.__name__}.from_decimal() only takes Decimals, not {dec!r} ({type(dec).__name__})")
        return _make(cls, *dec.as_integer_ratio())

    def as_integer_ratio(self) -> tuple[int, int]:
        if self._is_reduced:
            return self._top, self._bottom
        divisor = gcd(self._top, self._bottom)
        return self._top // divisor, self._bottom // divisor

    @property
    def numerator(self) -> int:
        return self.as_integer_ratio()[0]

    @property
    def denominator(self) -> int:
        return self.as_integer_ratio()[1]

    def is_integer(self) -> bool:
        return self._top % self._bottom == 0

    def limit_denominator(self, max_denominator: int = 1_000_000) -> Any:
        """The closest ratio is the last convergent within the limit, or the last mediant on the way to the next."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self.denominator <= max_denominator:
            return Fraction(self)
        rest = self.as_integer_ratio()
        previous, last = (1, 0), (rest[0] // rest[1], 1)
        while True:
            rest = rest[1], rest[0] % rest[1]
            room = (max_denominator - previous[1]) // last[1]
            steps = min(rest[0] // rest[1], room)
            following = previous[0] + steps * last[0], previous[1] + steps * last[1]
            if steps < rest[0] // rest[1]:
                return min(Fraction(*last), Fraction(*following), key=lambda near: abs(near - self))
            previous, last = last, following

    __add__, __radd__ = _arithmetic(lambda a, b, c, d: _make(Fraction, a * d + c * b, b * d), lambda x, y: x + y)
    __sub__, __rsub__ = _arithmetic(lambda a, b, c, d: _make(Fraction, a * d - c * b, b * d), lambda x, y: x - y)
    __mul__, __rmul__ = _arithmetic(lambda a, b, c, d: _make(Fraction, a * c, b * d), lambda x, y: x * y)
    __truediv__, __rtruediv__ = _arithmetic(lambda a, b, c, d: _make(Fraction, a * d, b * c), lambda x, y: x / y)
    __floordiv__, __rfloordiv__ = _arithmetic(lambda a, b, c, d: (a * d) // (b * c), lambda x, y: x // y, False)
    __mod__, __rmod__ = _arithmetic(_remainder, lambda x, y: x % y, False)
    __divmod__, __rdivmod__ = _arithmetic(
        lambda a, b, c, d: ((a * d) // (b * c), _remainder(a, b, c, d)), divmod, False
    )
    __lt__ = _comparison(lambda a, b: a < b)
    __le__ = _comparison(lambda a, b: a <= b)
    __gt__ = _comparison(lambda a, b: a > b)
    __ge__ = _comparison(lambda a, b: a >= b)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, complex) and other.imag == 0:
            other = other.real
        return _equals(self, other)

    def __hash__(self) -> int:
        return hash_ratio(*self.as_integer_ratio())

    def __pow__(self, other: Any) -> Any:
        terms = _terms(other)
        if terms is None:
            return float(self) ** other if isinstance(other, (float, complex)) else NotImplemented
        if terms[0] % terms[1]:
            return float(self) ** float(other)
        power = terms[0] // terms[1]
        top, bottom = self._top ** abs(power), self._bottom ** abs(power)
        return _make(Fraction, bottom, top) if power < 0 else _make(Fraction, top, bottom)

    def __rpow__(self, other: Any) -> Any:
        if self.is_integer() and self._top >= 0:
            return other ** int(self)
        if _terms(other) is not None:
            return Fraction(other) ** self
        return other ** (int(self) if self.is_integer() else float(self))

    def __pos__(self) -> Any:
        return _make(Fraction, self._top, self._bottom)

    def __neg__(self) -> Any:
        return _make(Fraction, -self._top, self._bottom)

    def __abs__(self) -> Any:
        return _make(Fraction, abs(self._top), self._bottom)

    def __bool__(self) -> bool:
        return bool(self._top)

    def __float__(self) -> float:
        return self._top / self._bottom if self._float is None else self._float

    def __floor__(self) -> int:
        return self._top // self._bottom

    def __ceil__(self) -> int:
        return -(-self._top // self._bottom)

    def __trunc__(self) -> int:
        return _prim.choose(self._top < 0, self.__ceil__(), self.__floor__())

    def __int__(self) -> int:
        return _prim.to_index(Fraction.__trunc__(self))

    def __round__(self, ndigits: Any = None) -> Any:
        if ndigits is None:
            return divide_to_even(self._top, self._bottom)
        up, down = 10 ** max(ndigits, 0), 10 ** max(-ndigits, 0)
        return _make(Fraction, divide_to_even(self._top * up, self._bottom * down) * down, up)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.numerator!s}, {self.denominator!s})"

    def __str__(self) -> str:
        top, bottom = self.as_integer_ratio()
        return str(top) if bottom == 1 else f"{top}/{bottom}"

    def __format__(self, format_spec: str, /) -> str:
        from ._fraction_formats import format_fraction

        return format_fraction(self, format_spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.as_integer_ratio()

    def __copy__(self) -> Self:
        return self if type(self) is Fraction else type(self)(*self.as_integer_ratio())

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()


def _is_decimal(value: object) -> bool:
    """Recognise a `Decimal` without loading its module."""
    return any(cls.__module__ == "decimal" and cls.__name__ == "Decimal" for cls in type(value).__mro__)


def _parse(text: str) -> tuple[int, int]:
    """Read `[sign] digits / digits` or `[sign] [digits] [. digits] [e [sign] digits]`."""

    def digits(part: str) -> int:
        if not all(group.isdecimal() for group in part.split("_")):
            raise ValueError(_prim.lazy("Invalid literal for Fraction: {!r}".format, text))
        return int(part)

    def unsigned(part: str) -> tuple[int, str]:
        return -1 if part[:1] == "-" else 1, part[1:] if part[:1] in ("+", "-") else part

    sign, rest = unsigned(text.strip())
    top, slash, bottom = rest.partition("/")
    if slash:
        return sign * digits(top.rstrip()), digits(bottom.lstrip())
    mantissa, has_exponent, exponent = rest.replace("E", "e").partition("e")
    whole, _, fraction = mantissa.partition(".")
    places = len(fraction.replace("_", ""))
    value = digits(whole) if whole or not fraction else 0
    value = value * 10**places + (digits(fraction) if fraction else 0)
    if has_exponent:
        direction, exponent = unsigned(exponent)
        places -= direction * digits(exponent)
    return sign * value * 10 ** max(-places, 0), 10 ** max(places, 0)
