"""Arithmetic on finite decimals. A number is a sign, an int coefficient and an exponent.

While exponents are concrete and results fit the precision, which is usual for money, every formula is linear.
"""

from math import isqrt
from typing import Any

import _prim

from . import _reference
from ._context import Context, DivisionImpossible, Inexact, InvalidOperation, Rounded
from ._number import invalid, make

MOST_DIGITS = 20_000
BEYOND_LIMITS = "a decimal result at the limits of Emin or Emax"


def ten_to(power: int) -> int:
    if power > MOST_DIGITS:
        _prim.limit("a decimal of more than 20,000 digits")
    result: int = 10**power if _prim.is_concrete(power) else _prim.concretize(lambda each: 10**each, power, 128)
    return result


def count_digits(number: int) -> int:
    """Count the digits of a natural number. Zero has one."""
    low, high = _prim.bounds(number)
    if high is None:
        _prim.unsupported("rounding a decimal whose coefficient has no bound")
    count = max(1, (max(low or 0, 1).bit_length() - 1) * 3 // 10)
    power = 10**count
    while power <= high:
        count += number >= power
        power *= 10
    return count


def fits(number: int, digits: int) -> bool:
    if digits > MOST_DIGITS:
        return number < ten_to(MOST_DIGITS) or number < ten_to(digits)
    return number < ten_to(digits)


def shorten(negative: bool, coefficient: int, places: int, rounding: str) -> tuple[int, bool]:
    """Drop the last digits, and tell whether any of them was not zero."""
    unit = ten_to(places)
    kept, dropped = divmod(coefficient, unit)
    match rounding:
        case "ROUND_HALF_EVEN":
            is_up = 2 * dropped + kept % 2 > unit
        case "ROUND_HALF_UP":
            is_up = 2 * dropped >= unit
        case "ROUND_HALF_DOWN":
            is_up = 2 * dropped > unit
        case "ROUND_05UP":
            is_up = kept % 5 == 0
        case "ROUND_CEILING":
            is_up = not negative
        case "ROUND_FLOOR":
            is_up = negative
        case _:
            is_up = rounding == "ROUND_UP"
    return kept + (is_up & (dropped != 0)), dropped != 0


def rescale(number: Any, exponent: int, rounding: str) -> tuple[int, bool]:
    """Give the coefficient that a number has at another exponent, and whether that is inexact."""
    if exponent <= number._exponent:
        return number._coefficient * ten_to(number._exponent - exponent), False
    return shorten(number._negative, number._coefficient, exponent - number._exponent, rounding)


def signal_rounding(context: Context, inexact: bool) -> None:
    if inexact:
        context._signal(Inexact, Rounded)
    else:
        context._signal(Rounded)


def to_precision(negative: bool, coefficient: int, exponent: int, digits: int, rounding: str) -> tuple[int, int, bool]:
    excess = max(0, count_digits(coefficient) - digits)
    coefficient, inexact = shorten(negative, coefficient, excess, rounding)
    if not fits(coefficient, digits):
        return coefficient // 10, exponent + excess + 1, inexact
    return coefficient, exponent + excess, inexact


def fit(context: Context, negative: bool, coefficient: int, exponent: int, rounding: str = "") -> Any:
    """Round an exact result to the context's precision."""
    if exponent < context.Emin and exponent + count_digits(coefficient) <= context.Emin:
        return _at_limits(context, make(negative, coefficient, exponent), rounding)
    is_rounded = not fits(coefficient, context.prec)
    kept, power, inexact = coefficient, exponent, False
    if is_rounded:
        kept, power, inexact = to_precision(negative, coefficient, exponent, context.prec, rounding or context.rounding)
    if power > context.Etop() and (context.clamp or power + count_digits(kept) - 1 > context.Emax):
        return _at_limits(context, make(negative, coefficient, exponent), rounding)
    if is_rounded:
        signal_rounding(context, inexact)
    return make(negative, kept, power)


def _at_limits(context: Context, exact: Any, rounding: str) -> Any:
    if not _reference.is_known(exact) or rounding not in ("", context.rounding):
        _prim.unsupported(BEYOND_LIMITS)
    return _reference.apply("create_decimal", context, exact)


def aligned(first: Any, second: Any) -> tuple[int, int, int]:
    """Give both signed coefficients at the smaller exponent, and that exponent."""
    exponent = min(first._exponent, second._exponent)
    left, right = (each._signed() * ten_to(each._exponent - exponent) for each in (first, second))
    return left, right, exponent


def add(context: Context, first: Any, second: Any) -> Any:
    left, right, exponent = aligned(first, second)
    total = left + right
    if context.rounding == "ROUND_FLOOR":
        zero_is_negative = first._negative | second._negative
    else:
        zero_is_negative = first._negative & second._negative
    return fit(context, (total < 0) | ((total == 0) & zero_is_negative), abs(total), exponent)


def strip_zeros(coefficient: int, exponent: int, most: int) -> tuple[int, int]:
    """Move up to `most` trailing zeros into the exponent. Halving steps keep a symbolic result small."""
    most = min(most, count_digits(coefficient)) if coefficient else most
    step = 1 << max(0, _prim.bounds(most)[1]).bit_length()
    while step := step // 2:
        unit = ten_to(step)
        strips = (most >= step) & (coefficient % unit == 0)
        coefficient = _prim.choose(strips, coefficient // unit, coefficient)
        moved = _prim.choose(strips, step, 0)
        exponent, most = exponent + moved, most - moved
    return coefficient, exponent


def quotient(first: Any, second: Any, digits: int) -> tuple[int, int]:
    """Divide to more than `digits` digits. A last digit of 1 stands for whatever remains."""
    exponent = first._exponent - second._exponent
    if first._coefficient == 0:
        return 0, exponent
    # Any shift that is large enough gives the same result, and a concrete one keeps the formula small.
    shift = digits + 1 + _prim.bounds(count_digits(second._coefficient))[1]
    whole, rest = divmod(first._coefficient * ten_to(shift), second._coefficient)
    if rest:
        return 10 * whole + 1, exponent - shift - 1
    return strip_zeros(whole, exponent - shift, shift)


def divide_whole(context: Context, first: Any, second: Any) -> tuple[Any, Any]:
    """Give the truncated quotient and the remainder, neither of them rounded."""
    left, right, exponent = aligned(first, second)
    whole, rest = divmod(abs(left), abs(right))
    if not fits(whole, context.prec):
        nan = invalid(context, DivisionImpossible)
        return nan, nan
    return make(first._negative != second._negative, whole, 0), make(first._negative, rest, exponent)


def power(context: Context, base: Any, count: int, negative: bool) -> Any:
    """Raise a number other than 0 or 1 to a whole power.

    CPython squares and multiplies with a few spare digits, and its last digit depends on that, so this does too.
    """
    if not _prim.is_concrete(count):
        return _prim.concretize(lambda each: power(context, base, each, negative), count)
    digits = context.prec + count_digits(abs(count)) + 2 + (count < 0)
    lost = rounded = False

    def working(coefficient: int, exponent: int) -> tuple[int, int]:
        nonlocal lost, rounded
        if fits(coefficient, digits):
            return coefficient, exponent
        coefficient, exponent, inexact = to_precision(False, coefficient, exponent, digits, "ROUND_HALF_EVEN")
        lost, rounded = lost | inexact, True
        return coefficient, exponent

    factor = working(*quotient(make(False, 1, 0), base, digits)) if count < 0 else (base._coefficient, base._exponent)
    result = factor
    for bit in bin(abs(count))[3:]:
        result = working(result[0] * result[0], 2 * result[1])
        if bit == "1":
            result = working(result[0] * factor[0], result[1] + factor[1])
    if rounded:
        signal_rounding(context, lost)
    return fit(context, negative, *result)


def square_root(context: Context, number: Any) -> Any:
    ideal, odd = divmod(number._exponent, 2)
    if number._coefficient == 0:
        return fit(context, number._negative, 0, ideal)
    shift = context.prec + 1
    scaled = number._coefficient * ten_to(2 * shift + odd)
    root = isqrt(scaled)
    if root * root != scaled:
        return fit(context, False, 10 * root + 1, ideal - shift - 1, "ROUND_HALF_EVEN")
    root, exponent = strip_zeros(root, ideal - shift, shift)
    return fit(context, False, root, exponent, "ROUND_HALF_EVEN")


def quantize(context: Context, number: Any, exponent: int, rounding: str) -> Any:
    if not context.Etiny() <= exponent <= context.Emax:
        return invalid(context, InvalidOperation)
    if exponent < context.Emin or exponent > context.Etop():
        return _reference.apply("quantize", context._rounding_by(rounding), number, make(False, 1, exponent))
    if number._coefficient == 0:
        return fit(context, number._negative, 0, exponent)
    if number._exponent - exponent > context.prec:
        return invalid(context, InvalidOperation)
    coefficient, inexact = rescale(number, exponent, rounding)
    if not fits(coefficient, context.prec):
        return invalid(context, InvalidOperation)
    if exponent > number._exponent:
        signal_rounding(context, inexact)
    return fit(context, number._negative, coefficient, exponent)
