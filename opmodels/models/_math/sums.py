"""The functions of `math` on sequences of numbers."""

from typing import Any

from _prim import choose, concretize, is_concrete, type_of, unsupported
from _prim.numeric import apply, is_finite, is_infinite, is_nan, magnitude, norm, to_float

from .._builtins.float_parts import LEAST_EXPONENT, decompose
from .._builtins.floats import to_real
from .._builtins.support import fits_word

_UNITS_IN_ONE = 1 << -LEAST_EXPONENT
# The least magnitude that rounds to an infinity.
_OVERFLOW_UNITS = ((1 << 1024) - (1 << 970)) * _UNITS_IN_ONE


def _units(x: float) -> int:
    """Count the smallest positive floats in a finite one, so that sums are exact."""
    significand, exponent = decompose(x)
    return choose(x < 0, -significand, significand) << (exponent - LEAST_EXPONENT)


def fsum(seq: Any, /) -> float:
    total = 0
    non_finite = 0.0
    infinities = 0.0
    for item in seq:
        x = to_real(item)
        if is_finite(x):
            total += _units(x)
            if magnitude(total) >= _OVERFLOW_UNITS:
                raise OverflowError("intermediate overflow in fsum")
        else:
            total = 0
            non_finite += x
            infinities += choose(is_infinite(x), x, 0.0)
    if is_nan(infinities):
        raise ValueError("-inf + inf in fsum")
    return non_finite if non_finite != 0 else total / _UNITS_IN_ONE


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for item in iterable:
        start = start * item
    return start


def _is_float_product(a: Any, b: Any) -> bool:
    kinds = (type_of(a), type_of(b))
    return float in kinds and all(kind in (float, int, bool) for kind in kinds)


def sumprod(p: Any, q: Any, /) -> Any:
    """After any small int products, sum a run of float products exactly, where CPython uses triple precision."""
    left, right = iter(p), iter(q)
    total: Any = 0
    exact_total = 0
    exact_count = 0
    is_exact = True
    while True:
        a, b = next(left, left), next(right, right)
        if (a is left) != (b is right):
            raise ValueError("Inputs are not the same length")
        if is_exact and a is not left and _is_float_product(a, b) and is_finite(a * b):
            exact_total += _units(to_float(a)) * _units(to_float(b))
            exact_count += 1
            if magnitude(exact_total) >= _OVERFLOW_UNITS * _UNITS_IN_ONE:
                unsupported("math.sumprod of floats that overflow")
            continue
        if is_exact and exact_count:
            total = total + exact_total / _UNITS_IN_ONE**2
        if a is left:
            return total
        product = a * b
        total = total + product
        is_exact = is_exact and not exact_count and type_of(a) is int and type_of(b) is int
        is_exact = is_exact and fits_word(a) & fits_word(b) & fits_word(product) & fits_word(total)


def _norm(coordinates: list[float]) -> float:
    def of_length(count: int) -> float:
        known = tuple([coordinates[index] for index in range(count)])
        if is_concrete(known):
            return norm(known)
        if count > 3:
            unsupported("the norm of more than three symbolic coordinates")
        if count == 1:
            return magnitude(known[0])
        length: float = apply("hypot" if count == 2 else "hypot3", *known)
        # This never changes the true result, but keeps a solver from choosing one below a coordinate.
        for coordinate in known:
            length = choose(length < magnitude(coordinate), magnitude(coordinate), length)
        return length

    return concretize(of_length, len(coordinates))


def hypot(*coordinates: Any) -> float:
    return _norm([to_real(coordinate) for coordinate in coordinates])


def dist(p: Any, q: Any, /) -> float:
    p, q = tuple(p), tuple(q)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return _norm([to_real(p[index]) - to_real(q[index]) for index in range(len(p))])
