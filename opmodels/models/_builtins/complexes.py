"""`complex`. As in CPython 3.13, a real operand first becomes a complex number with an imaginary part of zero."""

from typing import Any

from _prim import (
    MISSING,
    choose,
    exact,
    fresh_float,
    get_slot,
    hash_of,
    is_instance,
    new_object,
    set_slot,
    special,
    type_of,
)
from _prim.numeric import apply, divide, is_finite, is_infinite, magnitude, sign_bit, to_float, whole_part

from .._text.numbers import format_complex
from .floats import real_or_missing, to_real
from .support import attribute, check_new, deprecate_subclass, type_name

__all__ = ["complex"]

Pair = tuple[float, float]

# Whole exponents up to this size are worked out by multiplying.
_SMALL_EXPONENT = 100
_IMAGINARY_HASH = 1000003


def from_parts(real: float, imag: float, cls: Any = None) -> Any:
    made = new_object(complex if cls is None else cls)
    set_slot(made, "_real", real)
    set_slot(made, "_imag", imag)
    return made


def _parts(number: Any) -> Pair:
    if is_instance(number, (int, float)):
        return to_float(exact(number)), 0.0
    return get_slot(number, "_real"), get_slot(number, "_imag")


def _through_method(value: Any) -> Any:
    """Return what `__complex__` gives, or the value itself when it has no such method."""
    method = MISSING if type_of(value) is complex else special(value, "__complex__")
    if method is MISSING:
        return value
    result = method()
    if not is_instance(result, complex):
        raise TypeError(f"__complex__ returned non-complex (type {type_name(result)})")
    deprecate_subclass(result, complex, "__complex__")
    return result


def to_parts(value: Any) -> Pair:
    """Convert an argument that CPython reads as a C complex number."""
    if not is_instance(value, complex):
        value = _through_method(value)
    return _parts(value) if is_instance(value, complex) else (to_real(value), 0.0)


def _argument_parts(value: Any, requirement: str) -> Pair:
    if is_instance(value, complex):
        return _parts(value)
    number = real_or_missing(value)
    if number is MISSING:
        raise TypeError(f"complex() {requirement}, not '{type_name(value)}'")
    return number, 0.0


def _read_part(text: str) -> float:
    try:
        if text == text.strip():
            return float(text)
    except ValueError:
        pass
    raise ValueError("complex() arg is a malformed string")


def _parse(text: str) -> Pair:
    for position, character in enumerate(text):
        if character == "_" and not (text[:position][-1:].isdecimal() and text[position + 1 :][:1].isdecimal()):
            raise ValueError(f"could not convert string to complex: {text!r}")
    body = text.strip()
    if body[:1] == "(" and body[-1:] == ")":
        body = body[1:-1].strip()
    if body[-1:] not in ("j", "J"):
        return _read_part(body), 0.0
    split = 0
    for position in range(1, len(body)):
        if body[position] in "+-" and body[position - 1] not in "eE":
            split = position
    imag = body[split:-1]
    return _read_part(body[:split]) if split else 0.0, _read_part(imag + "1" if imag in ("", "+", "-") else imag)


def _sum(a: Pair, b: Pair) -> Pair:
    return a[0] + b[0], a[1] + b[1]


def _difference(a: Pair, b: Pair) -> Pair:
    return a[0] - b[0], a[1] - b[1]


def _product(a: Pair, b: Pair) -> Pair:
    return a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]


def quotient(a: Pair, b: Pair) -> Pair:
    """Divide by Smith's method, which scales by the divisor's larger part."""
    if is_zero(b):
        raise ZeroDivisionError("complex division by zero")
    if magnitude(b[0]) >= magnitude(b[1]):
        ratio = divide(b[1], b[0])
        scale = b[0] + b[1] * ratio
        return divide(a[0] + a[1] * ratio, scale), divide(a[1] - a[0] * ratio, scale)
    ratio = divide(b[0], b[1])
    scale = b[0] * ratio + b[1]
    return divide(a[0] * ratio + a[1], scale), divide(a[1] * ratio - a[0], scale)


def is_zero(z: Pair) -> bool:
    return (z[0] == 0) & (z[1] == 0)


def _whole_power(base: Pair, exponent: int) -> Pair:
    result = (1.0, 0.0)
    while exponent:
        if exponent % 2:
            result = _product(result, base)
        base = _product(base, base)
        exponent //= 2
    return result


def _polar_power(base: Pair, exponent: Pair) -> Pair:
    radius, angle = apply("modulus", base[0], base[1]), apply("atan2", base[1], base[0])
    length, phase = apply("pow", radius, exponent[0]), angle * exponent[0]
    if exponent[1] != 0:
        length = divide(length, apply("exp", angle * exponent[1]))
        phase += exponent[1] * apply("log", radius)
    if is_infinite(phase):
        # C's sine and cosine report a domain error here, which CPython takes for a zero base.
        raise _zero_power()
    return length * apply("cos", phase), length * apply("sin", phase)


def _zero_power() -> ZeroDivisionError:
    return ZeroDivisionError("0.0 to a negative or complex power")


def _power(base: Pair, exponent: Pair) -> Pair:
    real, imag = exponent
    if imag == 0 and real == whole_part(real) and magnitude(real) <= _SMALL_EXPONENT:
        result = _whole_power(base, int(magnitude(real)))
        if real <= 0:
            if is_zero(result):
                raise _zero_power()
            result = quotient((1.0, 0.0), result)
    elif is_zero(base):
        if imag != 0 or real < 0:
            raise _zero_power()
        result = (0.0, 0.0)
    else:
        result = _polar_power(base, exponent)
    if is_infinite(result[0]) | is_infinite(result[1]):
        raise OverflowError("complex exponentiation")
    return result


def real_power(base: float, exponent: float) -> Any:
    """Raise a negative float to a fractional power, for the engine."""
    return _operate(_power, base, exponent)


def _operate(operation: Any, left: Any, right: Any, modulus: Any = None) -> Any:
    numbers = (int, float, complex)
    if not (is_instance(left, numbers) and is_instance(right, numbers)):
        return NotImplemented
    a, b = _parts(left), _parts(right)
    if modulus is not None:
        raise ValueError("complex modulo")
    return from_parts(*operation(a, b))


def modulus_of(z: Pair, complaint: str) -> float:
    length: float = apply("modulus", z[0], z[1])
    if is_infinite(length) and is_finite(z[0]) and is_finite(z[1]):
        raise OverflowError(complaint)
    return length


def _show(part: float) -> str:
    return repr(part).removesuffix(".0")


class complex:
    __slots__ = ()

    def __new__(cls, real: Any = 0.0, imag: Any = MISSING) -> Any:
        check_new(complex, cls)
        if imag is MISSING and cls is complex and type_of(real) is complex:
            return real
        if is_instance(real, str):
            if imag is not MISSING:
                raise TypeError("complex() can't take second arg if first is a string")
            return from_parts(*_parse(exact(real)), cls)
        if is_instance(imag, str):
            raise TypeError("complex() second arg can't be a string")
        real = _through_method(real)
        x, y = _argument_parts(real, "first argument must be a string or a number")
        if imag is not MISSING:
            u, v = _argument_parts(imag, "second argument must be a number")
            # A part that is absent is not added as a zero, which would change the sign of another zero.
            x = x - v if is_instance(imag, complex) else x
            y = u + y if is_instance(real, complex) else u
        return from_parts(x, y, cls)

    real = attribute(lambda self: fresh_float(get_slot(self, "_real")))
    imag = attribute(lambda self: fresh_float(get_slot(self, "_imag")))

    def conjugate(self) -> Any:
        real, imag = _parts(self)
        return from_parts(real, -imag)

    def __add__(self, other: Any, /) -> Any:
        return _operate(_sum, self, other)

    __radd__ = __add__

    def __sub__(self, other: Any, /) -> Any:
        return _operate(_difference, self, other)

    def __rsub__(self, other: Any, /) -> Any:
        return _operate(_difference, other, self)

    def __mul__(self, other: Any, /) -> Any:
        return _operate(_product, self, other)

    __rmul__ = __mul__

    def __truediv__(self, other: Any, /) -> Any:
        return _operate(quotient, self, other)

    def __rtruediv__(self, other: Any, /) -> Any:
        return _operate(quotient, other, self)

    def __pow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _operate(_power, self, other, modulus)

    def __rpow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _operate(_power, other, self, modulus)

    def __neg__(self) -> Any:
        real, imag = _parts(self)
        return from_parts(-real, -imag)

    def __complex__(self) -> Any:
        return self if type_of(self) is complex else from_parts(*_parts(self))

    __pos__ = __complex__

    def __abs__(self) -> float:
        return modulus_of(_parts(self), "absolute value too large")

    def __bool__(self) -> bool:
        return not is_zero(_parts(self))

    def __eq__(self, other: Any, /) -> Any:
        real, imag = _parts(self)
        if is_instance(other, (int, float)):
            return (real == exact(other)) & (imag == 0)
        if not is_instance(other, complex):
            return NotImplemented
        other_real, other_imag = _parts(other)
        return (real == other_real) & (imag == other_imag)

    def __ne__(self, other: Any, /) -> Any:
        equal = complex.__eq__(self, other)
        return equal if equal is NotImplemented else not equal

    def __hash__(self) -> int:
        real, imag = _parts(self)
        if imag == 0:
            return hash_of(real)
        combined = (hash_of(real) + _IMAGINARY_HASH * hash_of(imag) + (1 << 63)) % (1 << 64) - (1 << 63)
        return choose(combined == -1, -2, combined)

    def __repr__(self) -> str:
        real, imag = _parts(self)
        if real == 0 and not sign_bit(real):
            return f"{_show(imag)}j"
        shown = _show(imag)
        return f"({_show(real)}{'' if shown[:1] == '-' else '+'}{shown}j)"

    def __format__(self, spec: Any, /) -> str:
        if not is_instance(spec, str):
            raise TypeError(f"__format__() argument must be str, not {type_name(spec)}")
        return format_complex(self, exact(spec))

    def __getnewargs__(self) -> Any:
        return _parts(self)
