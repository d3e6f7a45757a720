"""Results that differ between machines: by the BLAS, by SIMD instructions, or where C leaves a cast undefined.

A symbolic run allows every result that a machine could give, so a proof holds on all of them. A replay takes the
plainest one, so a failure is reported only if it happens with that.
"""

from typing import Any

from _prim import choose, draw_float, float_bounds, havoc_bool, havoc_float, is_concrete, is_symbolic_run, note
from _prim.numeric import is_finite, is_nan, magnitude, sign_bit, whole_part

from ...product._harness.draws import IS_LIVE
from ._casting import narrow
from ._dtypes import FLOAT32

_SCALE = 1024.0
_NARROW = 1e-4
"""Ends that vary by less than this share of their size are no inputs, but only the rounding of known values."""


def is_open() -> bool:
    """Tell whether to allow every result. Runs of both kinds must ask under the same conditions."""
    if IS_LIVE:
        return False
    # A replay that draws nothing would pass for the only run that there is.
    draw_float()
    return is_symbolic_run()


def is_open_in(what: str) -> bool:
    """As `is_open`, and say what a failure may depend on."""
    note("order", f"a failure is one with {what}; a proof holds for any")
    return is_open()


def between(low: float, high: float) -> float:
    """Give any float from `low` to `high`, or a few more where that spares the solvers all that the ends came from."""
    (least, low_most), (high_least, most) = float_bounds(low), float_bounds(high)
    value = _clamped(havoc_float(), least, most)
    is_narrow = low_most - least + (most - high_least) <= _NARROW * max(magnitude(least), magnitude(most), 1.0)
    return value if is_narrow and is_finite(least) and is_finite(most) else _clamped(value, low, high)


def _clamped(value: float, low: float, high: float) -> float:
    """Branching lets the result's bounds follow from those of the ends."""
    if value >= high:
        return high
    if value > low:
        return value
    return low


def either_zero(x: float, y: float) -> float:
    """Choose between two equal floats, which differ only as zeros of both signs."""
    if (x == 0) & (sign_bit(x) != sign_bit(y)) and is_open():
        return choose(havoc_bool(), x, y)
    return y


def opens_sums() -> bool:
    return is_open_in("the floats of a dot product added from left to right")


def dot(xs: list[float], ys: list[float], dtype: Any, is_any_order: bool) -> float:
    """Add up products, which may be in any order and fused with the additions."""
    is_single = dtype is FLOAT32
    products = [narrow(x * y) if is_single else x * y for x, y in zip(xs, ys)]
    plain = -0.0 if products else 0.0
    for product in products:
        plain = narrow(plain + product) if is_single else plain + product
    if not is_any_order:
        return plain + 0.0
    size = 0.0
    for product in products:
        size += magnitude(product)
    if not size < (1e38 if is_single else 1e308):
        return _beyond_range(xs, ys, is_single)
    terms = [product for x, y, product in zip(xs, ys, products) if not (_is_zero(x) or _is_zero(y))]
    if len(terms) < 2 or _is_exact(xs + ys, size, 2.0**24 if is_single else 2.0**53):
        # Some routines start from a zero, and some from the first product.
        return either_zero(plain, plain + 0.0) if is_concrete(plain) else _any_zero(plain)
    return _rounded_somehow(plain, size, terms, is_single)


def _any_zero(value: float) -> float:
    return choose(havoc_bool(), value, value + 0.0)


def _is_zero(x: float) -> bool:
    return is_concrete(x) and x == 0


def _is_exact(operands: list[float], size: float, most: float) -> bool:
    """Tell whether every partial sum is a float, since all are small multiples of one power of two."""
    if is_concrete(tuple(operands)) and size * _SCALE * _SCALE < most:
        return all([whole_part(x * _SCALE) == x * _SCALE for x in operands])
    is_exact = size < most
    for x in operands:
        is_exact &= whole_part(x) == x
    return is_exact


def _rounded_somehow(plain: float, size: float, terms: list[float], is_single: bool) -> float:
    # Each order errs by at most half a unit for each term, in units of the sum of the magnitudes.
    unit, least = (2.0**-23, 2.0**-149) if is_single else (2.0**-52, 5e-324)
    error = size * (unit * (1 << (len(terms) + 1).bit_length())) + least * len(terms)
    value = between(plain - error, plain + error)
    none_below, none_above = True, True
    for term in terms:
        none_below &= term >= 0
        none_above &= term <= 0
    # Rounding is monotone, so terms of one sign give a sum of that sign, and zeros give zero.
    if size == 0:
        return _any_zero(plain)
    if none_below & (value <= 0):
        value = least
    if none_above & (value >= 0):
        value = -least
    return narrow(value) if is_single else value


def _beyond_range(xs: list[float], ys: list[float], is_single: bool) -> float:
    """Near an overflow the order decides everything. Only a NaN is sure to spread, unless a zero skips it."""
    has_nan = False
    is_square = True
    for x, y in zip(xs, ys):
        has_nan |= (is_nan(x) & (y != 0)) | (is_nan(y) & (x != 0))
        is_square &= x == y
    if has_nan:
        return float("nan")
    value = havoc_float()
    if is_square and not value >= 1e37:
        value = float("inf")
    return narrow(value) if is_single else value


def near(value: float, dtype: Any, floor: float, ceiling: float) -> float:
    """Give any float of the same sign within four units in the last place, whose magnitude is within limits."""
    if not is_finite(value):
        return value
    error, least = (2.0**-21, 2.0**-147) if dtype is FLOAT32 else (2.0**-50, 2e-323)
    size = magnitude(value)
    size = between(size * (1 - error) - least, size * (1 + error) + least)
    if size <= floor:
        size = floor
    if size >= ceiling:
        size = ceiling
    if value > 0:
        return size
    return -size if value < 0 or sign_bit(value) else size
