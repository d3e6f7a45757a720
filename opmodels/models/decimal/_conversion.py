"""Reads decimals from text and tuples, and writes them back. Parts are `(negative, coefficient, exponent, special)`."""

from collections import namedtuple
from typing import Any

import _prim

from .._fixed_point import Specification
from . import _reference
from ._arithmetic import rescale
from ._context import getcontext
from ._number import make

type Parts = tuple[bool, int, int, str]

SPECIAL_NAMES = {"F": "Infinity", "n": "NaN", "N": "sNaN"}


def _unsigned(text: str) -> tuple[bool, str]:
    return text[:1] == "-", text[1:] if text[:1] in ("+", "-") else text


def _checked(exponent: int) -> int:
    if abs(exponent) > 10**17:
        _prim.unsupported("a decimal exponent beyond 10**17")
    return exponent


def _natural(digits: str) -> int:
    if len(digits) > 4000:
        _prim.limit("a decimal literal of more than 4,000 digits")
    return int(digits)


def parse(text: str) -> Parts | None:
    negative, rest = _unsigned(text.strip().replace("_", ""))
    if rest[:1].isalpha():
        word = rest.lower()
        if word == "inf" or word == "infinity":
            return negative, 0, 0, "F"
        prefix, found, payload = word.partition("nan")
        if found and prefix in ("", "s") and (payload or "0").isdecimal():
            return negative, _natural(payload or "0"), 0, "N" if prefix else "n"
        return None
    mantissa, has_exponent, exponent = rest.replace("E", "e").partition("e")
    whole, _, fraction = mantissa.partition(".")
    is_down, exponent = _unsigned(exponent if has_exponent else "0")
    if not (whole + fraction).isdecimal() or not exponent.isdecimal():
        return None
    power = _checked(_natural(exponent))
    return negative, _natural(whole + fraction), (-power if is_down else power) - len(fraction), ""


def from_tuple(value: Any) -> Parts:
    if len(value) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = value
    if not isinstance(sign, int) or sign not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    if not isinstance(exponent, int) and exponent not in ("F", "n", "N"):
        raise ValueError("exponent must be an integer, 'F', 'n' or 'N'")
    if not isinstance(digits, (list, tuple)) or not all(isinstance(each, int) and 0 <= each <= 9 for each in digits):
        raise ValueError("coefficient must be a tuple of digits")
    coefficient = 0
    for digit in digits:
        coefficient = 10 * coefficient + digit
    if isinstance(exponent, int):
        return sign == 1, coefficient, _checked(int(exponent)), ""
    return sign == 1, 0 if exponent == "F" else coefficient, 0, exponent


DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent", module="decimal")


def to_tuple(number: Any) -> DecimalTuple:
    digits = () if number.is_nan() and not number._coefficient else tuple(map(int, _digits(number)))
    return DecimalTuple(int(number._negative), digits, number._special or number._exponent)


def _digits(number: Any) -> str:
    if number._coefficient >= 1 << 13_000:
        _prim.limit("printing a decimal of thousands of digits")
    return str(number._coefficient)


def to_text(number: Any, context: Any = None) -> str:
    sign = "-" if number._negative else ""
    digits = _digits(number)
    if number._special:
        return sign + SPECIAL_NAMES[number._special] + (digits if number._coefficient else "")
    places = -number._exponent
    if places == 0:
        return sign + digits
    adjusted = len(digits) - 1 - places
    if places > 0 and adjusted >= -6:
        digits = digits.zfill(places + 1)
        return sign + digits[:-places] + "." + digits[-places:]
    letter = "E" if (context or getcontext()).capitals else "e"
    return f"{sign}{digits[0]}{'.' if len(digits) > 1 else ''}{digits[1:]}{letter}{adjusted:+}"


def to_format(number: Any, format: str) -> str:
    if not format:
        return to_text(number)
    spec = Specification(format)
    if not spec.is_plain or number._special or (not spec.kind and (number._exponent > 0 or number.adjusted() < -6)):
        return _reference.formatted(getcontext(), number, format)
    if spec.kind == "%":
        number = make(number._negative, number._coefficient, number._exponent + 2)
    places = max(0, -number._exponent) if spec.precision is None else spec.precision
    return spec.fixed(number._negative, rescale(number, -places, getcontext().rounding)[0], places)
