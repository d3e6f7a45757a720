"""`cmath`. Concrete results equal CPython's, but for the signs of NaNs."""

from math import e, inf, nan, pi, tau
from typing import Any

from _prim import MISSING
from _prim.numeric import apply, is_infinite, is_nan

from ._builtins.complexes import Pair, from_parts, is_zero, modulus_of, quotient, to_parts
from ._builtins.floats import to_real
from ._math import complex_functions as functions

__all__ = [
    "acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "cosh", "e", "exp", "inf", "infj", "isclose", "isfinite",
    "isinf", "isnan", "log", "log10", "nan", "nanj", "phase", "pi", "polar", "rect", "sin", "sinh", "sqrt", "tan",
    "tanh", "tau",
]  # fmt: skip

infj = from_parts(0.0, inf)
nanj = from_parts(0.0, nan)

_LOG_10 = 2.302585092994046


def _domain_error() -> ValueError:
    return ValueError("math domain error")


def _has_infinity(z: Pair) -> bool:
    return is_infinite(z[0]) | is_infinite(z[1])


def _checked(function: Any, z: Pair) -> Pair:
    result: Pair = function(*z)
    # A periodic function has no value at an infinite angle, unless its size fades there.
    if is_infinite(z[1]) and not is_nan(z[0]) and (is_nan(result[0]) | is_nan(result[1])):
        raise _domain_error()
    if functions.are_finite(*z) and _has_infinity(result):
        has_poles = function is functions.log or function is functions.atanh
        raise _domain_error() if has_poles else OverflowError("math range error")
    return result


def _plain(function: Any, z: Any) -> Any:
    return from_parts(*_checked(function, to_parts(z)))


def _rotated(function: Any, z: Any) -> Any:
    """Work out `function(iz) / i`."""
    x, y = to_parts(z)
    real, imag = _checked(function, (-y, x))
    return from_parts(imag, -real)


def sqrt(z: Any, /) -> Any:
    return _plain(functions.sqrt, z)


def exp(z: Any, /) -> Any:
    return _plain(functions.exp, z)


def log(z: Any, base: Any = MISSING, /) -> Any:
    if base is MISSING:
        return _plain(functions.log, z)
    # CPython reports only what goes wrong last, so a zero `z` passes here.
    dividend, parts = functions.log(*to_parts(z)), to_parts(base)
    divisor = _checked(functions.log, parts)
    if is_zero(divisor):
        raise _domain_error()
    return from_parts(*quotient(dividend, divisor))


def log10(z: Any, /) -> Any:
    real, imag = _checked(functions.log, to_parts(z))
    return from_parts(real / _LOG_10, imag / _LOG_10)


def sinh(z: Any, /) -> Any:
    return _plain(functions.sinh, z)


def cosh(z: Any, /) -> Any:
    return _plain(functions.cosh, z)


def tanh(z: Any, /) -> Any:
    return _plain(functions.tanh, z)


def asinh(z: Any, /) -> Any:
    return _plain(functions.asinh, z)


def acosh(z: Any, /) -> Any:
    return _plain(functions.acosh, z)


def atanh(z: Any, /) -> Any:
    return _plain(functions.atanh, z)


def acos(z: Any, /) -> Any:
    return _plain(functions.acos, z)


def cos(z: Any, /) -> Any:
    x, y = to_parts(z)
    return from_parts(*_checked(functions.cosh, (-y, x)))


def sin(z: Any, /) -> Any:
    return _rotated(functions.sinh, z)


def tan(z: Any, /) -> Any:
    return _rotated(functions.tanh, z)


def asin(z: Any, /) -> Any:
    return _rotated(functions.asinh, z)


def atan(z: Any, /) -> Any:
    return _rotated(functions.atanh, z)


def _angle(x: float, y: float) -> float:
    angle: float = apply("atan2", y, x)
    return angle


def phase(z: Any, /) -> float:
    x, y = to_parts(z)
    angle = _angle(x, y)
    # C reports the underflow, and CPython takes any range error for an overflow.
    if angle == 0 and y != 0 and not is_infinite(x):
        raise OverflowError("math range error")
    return angle


def polar(z: Any, /) -> tuple[float, float]:
    parts = to_parts(z)
    return modulus_of(parts, "math range error"), _angle(*parts)


def rect(r: Any, phi: Any, /) -> Any:
    radius, angle = to_real(r), to_real(phi)
    if is_infinite(angle) and radius != 0 and not is_nan(radius):
        raise _domain_error()
    return from_parts(*functions.rect(radius, angle))


def isfinite(z: Any, /) -> bool:
    return functions.are_finite(*to_parts(z))


def isinf(z: Any, /) -> bool:
    return _has_infinity(to_parts(z))


def isnan(z: Any, /) -> bool:
    x, y = to_parts(z)
    return is_nan(x) | is_nan(y)


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    z, w, relative, absolute = to_parts(a), to_parts(b), to_real(rel_tol), to_real(abs_tol)
    if (relative < 0) | (absolute < 0):
        raise ValueError("tolerances must be non-negative")
    if (z[0] == w[0]) & (z[1] == w[1]):
        return True
    if _has_infinity(z) | _has_infinity(w):
        return False
    gap = apply("modulus", z[0] - w[0], z[1] - w[1])
    return bool(gap <= relative * apply("modulus", *w) or gap <= relative * apply("modulus", *z) or gap <= absolute)
