"""The `Decimal` class: conversions of operands, and the rules for infinities and NaNs."""

from collections.abc import Callable
from math import copysign, gcd, inf, isinf, isnan, nan
from numbers import Number, Rational
from typing import Any, Self

import _prim

from .._builtins.support import to_size
from .._rounding import HASH_MODULUS, HASH_OF_INFINITY, hash_ratio
from . import _arithmetic, _reference
from ._arithmetic import count_digits, fit, rescale, signal_rounding, strip_zeros, ten_to
from ._context import (
    Context,
    ConversionSyntax,
    DivisionByZero,
    DivisionUndefined,
    FloatOperation,
    InvalidOperation,
    check_rounding,
    context_or_current,
    getcontext,
)
from ._conversion import from_tuple, parse, to_format, to_text, to_tuple
from ._rarities import BINARY_RARITIES, UNARY_RARITIES

FINITE, INFINITE, QUIET, SIGNALLING = "", "F", "n", "N"


def make(negative: bool, coefficient: int, exponent: int, special: str = FINITE, cls: Any = None) -> Any:
    self = _prim.new_object(cls or Decimal)
    self._negative = negative
    self._coefficient = coefficient
    self._exponent = exponent
    self._special = special
    return self


def invalid(context: Context, condition: Any = None) -> Any:
    context._signal(InvalidOperation, condition=condition)
    return make(False, 0, 0, QUIET)


def _operand(value: Any) -> Any:
    if _prim.is_instance(value, Decimal):
        return value
    return make(value < 0, abs(value), 0) if _prim.is_instance(value, int) else None


def required(value: Any) -> Any:
    number = _operand(value)
    if number is None:
        raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")
    return number


def _propagated(context: Context, *numbers: Any) -> Any:
    """Return the NaN that these operands lead to, or `None` when none of them is one."""
    for special in (SIGNALLING, QUIET):
        for number in numbers:
            if number._special == special:
                if special == SIGNALLING:
                    context._signal(InvalidOperation)
                return make(number._negative, number._coefficient % ten_to(context.prec - context.clamp), 0, QUIET)
    return None


def _are_far_apart(first: Any, second: Any) -> bool:
    """Tell known numbers that would have too many digits at one exponent."""
    gap = first._exponent - second._exponent
    return _prim.is_concrete(gap) and abs(gap) > 2000 and _reference.is_known(first, second)


def _by_reference(name: str, count: int) -> Any:
    """Make a method that takes `count` further numbers and a context."""

    def unary(self: Any, /, context: Any = None) -> Any:
        return _reference.apply(name, context_or_current(context), self)

    def binary(self: Any, /, other: Any, context: Any = None) -> Any:
        return _reference.apply(name, context_or_current(context), self, required(other))

    def ternary(self: Any, /, other: Any, third: Any, context: Any = None) -> Any:
        return _reference.apply(name, context_or_current(context), self, required(other), required(third))

    return (unary, binary, ternary)[count]


def _operation(function: Callable[..., Any]) -> Any:
    """Make a method that takes decimals and a context. NaNs pass through without reaching `function`."""

    def method(self: Any, *others: Any, context: Any = None) -> Any:
        context = context_or_current(context)
        if others and _are_far_apart(self, others[0]):
            return _reference.apply(function.__name__[1:], context, self, *others)
        return _propagated(context, self, *others) or function(self, *others, context)

    return method


def _operators(name: str) -> tuple[Any, Any]:
    def forward(self: Any, other: Any) -> Any:
        number = _operand(other)
        return NotImplemented if number is None else getattr(self, name)(number)

    def reflected(self: Any, other: Any) -> Any:
        number = _operand(other)
        return NotImplemented if number is None else getattr(number, name)(self)

    return forward, reflected


def _comparison(holds: Callable[[int], bool], ordering: bool) -> Any:
    def compare(self: Any, other: Any) -> Any:
        number = _operand(other)
        if number is None:
            if isinstance(other, complex) and not ordering and other.imag == 0:
                other = other.real
            if isinstance(other, float):
                getcontext()._flags[FloatOperation] = True
                if ordering:
                    getcontext()._signal(FloatOperation)
                number = Decimal.from_float(other)
            elif isinstance(other, Rational):
                number = required(other.numerator)
                self = make(self._negative, self._coefficient * other.denominator, self._exponent, self._special)
            else:
                return NotImplemented
        if self.is_nan() or number.is_nan():
            if ordering or self.is_snan() or number.is_snan():
                getcontext()._signal(InvalidOperation)
            return False
        return holds(self._minus_sign(number))

    return compare


class Decimal:
    __module__ = "decimal"
    __slots__ = ("_negative", "_coefficient", "_exponent", "_special")
    _negative: bool
    _coefficient: int
    _exponent: int
    _special: str

    def __new__(cls, value: Any = 0, context: Any = None) -> Any:
        context = context_or_current(context)
        if isinstance(value, str):
            parts = parse(value)
            if parts is not None:
                return make(*parts, cls)
            value = invalid(context, ConversionSyntax)
        elif isinstance(value, (list, tuple)):
            return make(*from_tuple(value), cls)
        elif isinstance(value, float):
            context._signal(FloatOperation)
            value = Decimal.from_float(value)
        number = required(value)
        if type(number) is cls and cls is Decimal:
            return number
        return make(number._negative, number._coefficient, number._exponent, number._special, cls)

    @classmethod
    def from_float(cls, f: Any, /) -> Any:
        if isinstance(f, int):
            return cls(required(f))
        if not isinstance(f, float):
            raise TypeError("argument must be int or float")
        f = _prim.exact(f)
        if isnan(f) or isinf(f):
            return cls(make(f < 0, 0, 0, QUIET if isnan(f) else INFINITE))
        numerator, denominator = abs(f).as_integer_ratio()
        places = denominator.bit_length() - 1
        return cls(make(copysign(1.0, f) < 0, numerator * 5**places, -places))

    def _signed(self) -> int:
        return _prim.choose(self._negative, -self._coefficient, self._coefficient)

    def _minus_sign(self, other: "Decimal") -> int:
        """Return an int with the sign of `self - other`. Neither is a NaN."""
        if self._special or other._special:
            mine, theirs = ((-1 if each._negative else 1) if each._special else 0 for each in (self, other))
            return mine - theirs
        if _are_far_apart(self, other):
            return int(_reference.apply("compare", getcontext(), self, other))
        left, right, _ = _arithmetic.aligned(self, other)
        return left - right

    def _fitted(self, context: Context) -> Any:
        return self if self._special else fit(context, self._negative, self._coefficient, self._exponent)

    def _with_sign(self, negative: bool) -> Any:
        return make(negative, self._coefficient, self._exponent, self._special)

    @_operation
    def _add(self, other: "Decimal", context: Context) -> Any:
        if not self._special and not other._special:
            return _arithmetic.add(context, self, other)
        if self._special and other._special and self._negative != other._negative:
            return invalid(context)
        return make(self._negative if self._special else other._negative, 0, 0, INFINITE)

    @_operation
    def _subtract(self, other: "Decimal", context: Context) -> Any:
        return self._add(other.copy_negate(), context=context)

    @_operation
    def _multiply(self, other: "Decimal", context: Context) -> Any:
        negative = self._negative != other._negative
        if not self._special and not other._special:
            return fit(context, negative, self._coefficient * other._coefficient, self._exponent + other._exponent)
        return make(negative, 0, 0, INFINITE) if self and other else invalid(context)

    def _unbounded_quotient(self, other: "Decimal", context: Context) -> Any:
        """Divide an infinity, or divide by zero."""
        if other._special or not self:
            return invalid(context, None if other._special else DivisionUndefined)
        if not self._special:
            context._signal(DivisionByZero)
        return make(self._negative != other._negative, 0, 0, INFINITE)

    @_operation
    def _divide(self, other: "Decimal", context: Context) -> Any:
        if self._special or not other:
            return self._unbounded_quotient(other, context)
        if other._special:
            return _reference.apply("divide", context, self, other)
        return fit(context, self._negative != other._negative, *_arithmetic.quotient(self, other, context.prec))

    def _divide_finite(self, other: "Decimal", context: Context) -> tuple[Any, Any]:
        if other._special:
            return make(self._negative != other._negative, 0, 0), self._with_sign(self._negative)
        return _arithmetic.divide_whole(context, self, other)

    @_operation
    def _divide_int(self, other: "Decimal", context: Context) -> Any:
        if self._special or not other:
            return self._unbounded_quotient(other, context)
        return self._divide_finite(other, context)[0]

    @_operation
    def _remainder(self, other: "Decimal", context: Context) -> Any:
        if self._special or not other:
            return invalid(context, None if self else DivisionUndefined)
        return self._divide_finite(other, context)[1]._fitted(context)

    def _divmod(self, other: "Decimal", context: Any = None) -> tuple[Any, Any]:
        # When both signal, the remainder's InvalidOperation outranks the quotient's DivisionByZero.
        if self.is_finite() and self and not other:
            context_or_current(context)._flags[DivisionByZero] = True
        remainder = self._remainder(other, context=context)
        return self._divide_int(other, context=context), remainder

    @_operation
    def _power(self, other: "Decimal", context: Context) -> Any:
        if self._special or other._special or other != int(other):
            return _reference.power(context, self, other)
        count = int(other)
        negative = self._negative & (count % 2 == 1)
        if not self:
            return make(negative, 0, 0, INFINITE if count < 0 else FINITE) if count else invalid(context)
        if count == 0:
            return make(False, 1, 0)
        if self.copy_abs() == 1:
            places = max(0, count) * -self._exponent
            if places >= context.prec:
                signal_rounding(context, False)
                places = context.prec - 1
            return make(negative, ten_to(places), -places)
        return _arithmetic.power(context, self, count, negative)

    @_operation
    def _plus(self, context: Context) -> Any:
        keeps_sign = bool(self) | (context.rounding == "ROUND_FLOOR")
        return self._with_sign(self._negative & keeps_sign)._fitted(context)

    @_operation
    def _minus(self, context: Context) -> Any:
        return self.copy_negate()._plus(context=context)

    @_operation
    def _abs(self, context: Context) -> Any:
        return self.copy_abs()._fitted(context)

    __add__, __radd__ = _operators("_add")
    __sub__, __rsub__ = _operators("_subtract")
    __mul__, __rmul__ = _operators("_multiply")
    __truediv__, __rtruediv__ = _operators("_divide")
    __floordiv__, __rfloordiv__ = _operators("_divide_int")
    __mod__, __rmod__ = _operators("_remainder")
    __divmod__, __rdivmod__ = _operators("_divmod")
    _raised_to, __rpow__ = _operators("_power")
    __pos__, __neg__, __abs__ = _plus, _minus, _abs
    __eq__ = _comparison(lambda sign: sign == 0, False)
    __lt__ = _comparison(lambda sign: sign < 0, True)
    __le__ = _comparison(lambda sign: sign <= 0, True)
    __gt__ = _comparison(lambda sign: sign > 0, True)
    __ge__ = _comparison(lambda sign: sign >= 0, True)

    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        if modulus is None:
            return self._raised_to(other)
        if _operand(other) is None or _operand(modulus) is None:
            return NotImplemented
        return _reference.apply("power", getcontext(), self, required(other), required(modulus))

    def compare(self, other: Any, context: Any = None) -> Any:
        other = required(other)
        if result := _propagated(context_or_current(context), self, other):
            return result
        sign = self._minus_sign(other)
        return make(sign < 0, int(sign != 0), 0)

    def _extreme(self, other: "Decimal", context: Context, direction: int) -> Any:
        if self.is_qnan() != other.is_qnan() and not self.is_snan() and not other.is_snan():
            return (other if self.is_qnan() else self)._fitted(context)
        if result := _propagated(context, self, other):
            return result
        by_exponent = (self._exponent - other._exponent) * (-1 if self._negative else 1)
        sign = self._minus_sign(other) or other._negative - self._negative or by_exponent
        return (self if sign * direction > 0 else other)._fitted(context)

    def max(self, other: Any, context: Any = None) -> Any:
        return self._extreme(required(other), context_or_current(context), 1)

    def min(self, other: Any, context: Any = None) -> Any:
        return self._extreme(required(other), context_or_current(context), -1)

    def quantize(self, exp: Any, rounding: Any = None, context: Any = None) -> Any:
        context = context_or_current(context)
        rounding = context.rounding if rounding is None else check_rounding(rounding)
        exp = required(exp)
        if self._special or exp._special:
            return _propagated(context, self, exp) or (self if self._special == exp._special else invalid(context))
        return _arithmetic.quantize(context, self, exp._exponent, rounding)

    def _integral(self, rounding: Any, context: Context, signals: bool) -> Any:
        rounding = context.rounding if rounding is None else check_rounding(rounding)
        if self._special or self._exponent >= 0:
            return _propagated(context, self) or self._with_sign(self._negative)
        coefficient, inexact = rescale(self, 0, rounding)
        if signals and self:
            signal_rounding(context, inexact)
        return make(self._negative, coefficient, 0)

    def to_integral_value(self, rounding: Any = None, context: Any = None) -> Any:
        return self._integral(rounding, context_or_current(context), False)

    to_integral = to_integral_value

    def to_integral_exact(self, rounding: Any = None, context: Any = None) -> Any:
        return self._integral(rounding, context_or_current(context), True)

    def normalize(self, context: Any = None) -> Any:
        context = context_or_current(context)
        number = _propagated(context, self) or self._fitted(context)
        if number._special or not number:
            return make(number._negative, number._coefficient, 0, number._special)
        most = min(context.prec, (context.Etop() if context.clamp else context.Emax) - number._exponent)
        return make(number._negative, *strip_zeros(number._coefficient, number._exponent, most))

    def scaleb(self, other: Any, context: Any = None) -> Any:
        context, other = context_or_current(context), required(other)
        if result := _propagated(context, self, other):
            return result
        if other._special or other._exponent or other._coefficient > 2 * (context.Emax + context.prec):
            return invalid(context)
        return make(self._negative, self._coefficient, self._exponent + other._signed(), self._special)._fitted(context)

    def sqrt(self, context: Any = None) -> Any:
        context = context_or_current(context)
        if self.is_nan() or (self._negative and self):
            return _propagated(context, self) or invalid(context)
        return self if self._special else _arithmetic.square_root(context, self)

    def copy_abs(self) -> Any:
        return self._with_sign(False)

    def copy_negate(self) -> Any:
        return self._with_sign(not self._negative)

    def copy_sign(self, other: Any, context: Any = None) -> Any:
        return self._with_sign(required(other)._negative)

    def same_quantum(self, other: Any, context: Any = None) -> bool:
        other = required(other)
        if self._special or other._special:
            return bool(self._special.lower() == other._special.lower())
        return bool(self._exponent == other._exponent)

    def adjusted(self) -> int:
        return 0 if self._special else self._exponent + count_digits(self._coefficient) - 1

    def is_finite(self) -> bool:
        return self._special == FINITE

    def is_infinite(self) -> bool:
        return self._special == INFINITE

    def is_nan(self) -> bool:
        return self._special == QUIET or self._special == SIGNALLING

    def is_qnan(self) -> bool:
        return self._special == QUIET

    def is_snan(self) -> bool:
        return self._special == SIGNALLING

    def is_signed(self) -> bool:
        return self._negative

    def is_zero(self) -> bool:
        return not self

    def __bool__(self) -> bool:
        return self._special != FINITE or self._coefficient != 0

    def _check_finite(self, target: str) -> None:
        if self.is_nan():
            raise ValueError("cannot convert NaN to " + target)
        if self._special:
            raise OverflowError("cannot convert Infinity to " + target)

    def _ratio(self) -> tuple[int, int]:
        return self._signed() * ten_to(max(0, self._exponent)), ten_to(max(0, -self._exponent))

    def as_integer_ratio(self) -> tuple[int, int]:
        self._check_finite("integer ratio")
        numerator, denominator = self._ratio()
        divisor = gcd(numerator, denominator)
        return numerator // divisor, denominator // divisor

    def _to_int(self, rounding: str) -> int:
        self._check_finite("integer")
        size = rescale(self, 0, rounding)[0]
        return _prim.choose(self._negative, -size, size)

    def __int__(self) -> int:
        return self._to_int("ROUND_DOWN")

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._to_int("ROUND_FLOOR")

    def __ceil__(self) -> int:
        return self._to_int("ROUND_CEILING")

    def __round__(self, ndigits: Any = None, /) -> Any:
        if ndigits is None:
            return self._to_int("ROUND_HALF_EVEN")
        if not isinstance(ndigits, int):
            raise TypeError("optional arg must be an integer")
        return self.quantize(make(False, 1, -to_size(ndigits)))

    def __float__(self) -> float:
        if self.is_snan():
            raise ValueError("cannot convert signaling NaN to float")
        try:
            numerator, denominator = self._ratio()
            size = (inf if self.is_infinite() else nan) if self._special else abs(numerator) / denominator
        except OverflowError:
            size = inf
        return -size if self._negative else size + 0.0

    def __complex__(self) -> complex:
        return complex(float(self))

    def __hash__(self) -> int:
        if self.is_snan():
            raise TypeError("Cannot hash a signaling NaN value")
        if self.is_nan():
            return object.__hash__(self)
        if self._special:
            return -HASH_OF_INFINITY if self._negative else HASH_OF_INFINITY
        if _prim.is_concrete(self._exponent) and abs(self._exponent) > 2000:
            return hash_ratio(self._signed() * pow(10, self._exponent, HASH_MODULUS), 1)
        return hash_ratio(*self._ratio())

    def as_tuple(self) -> Any:
        return to_tuple(self)

    def __str__(self) -> str:
        return to_text(self)

    def __repr__(self) -> str:
        return f"Decimal('{to_text(self)}')"

    def __format__(self, format: str, locale: Any = _prim.MISSING, /) -> str:
        if locale is not _prim.MISSING:
            _prim.unsupported("formatting a Decimal by a given locale")
        if not isinstance(format, str):
            raise TypeError("format arg must be str")
        return to_format(self, format)

    def __reduce__(self) -> Any:
        return type(self), (to_text(self),)

    def radix(self) -> Any:
        return make(False, 10, 0)

    def is_canonical(self) -> bool:
        return True

    def conjugate(self) -> Self:
        return self

    canonical = __copy__ = conjugate
    real = property(conjugate)
    imag = property(lambda self: make(False, 0, 0))

    def __deepcopy__(self, memo: object) -> Self:
        return self


for _name in UNARY_RARITIES:
    setattr(Decimal, _name, _by_reference(_name, 0))
for _name in BINARY_RARITIES:
    setattr(Decimal, _name, _by_reference(_name, 1))
Decimal.fma = _by_reference("fma", 2)  # type: ignore[attr-defined]
Number.register(Decimal)
