"""`math`. Concrete results equal CPython's. Of a transcendental function, solvers know only true bounds."""

from typing import Any

from _prim import MISSING, choose, exact, is_instance, special, to_index, type_of
from _prim.numeric import (
    apply,
    from_bits,
    is_finite,
    is_infinite,
    is_nan,
    magnitude,
    sign_bit,
    square_root,
    to_bits,
    whole_part,
)
from _prim.numeric import ceil as _ceil
from _prim.numeric import floor as _floor
from _prim.numeric import fmod as _fmod

from ._builtins.float_parts import with_sign
from ._builtins.floats import to_real as _real
from ._builtins.support import type_name
from ._math.integers import comb, factorial, gcd, isqrt, lcm, perm
from ._math.sums import dist, fsum, hypot, prod, sumprod

__all__ = [
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "comb", "copysign", "cos", "cosh",
    "degrees", "dist", "e", "erf", "erfc", "exp", "exp2", "expm1", "fabs", "factorial", "floor", "fma", "fmod",
    "frexp", "fsum", "gamma", "gcd", "hypot", "inf", "isclose", "isfinite", "isinf", "isnan", "isqrt", "lcm", "ldexp",
    "lgamma", "log", "log10", "log1p", "log2", "modf", "nan", "nextafter", "perm", "pi", "pow", "prod", "radians",
    "remainder", "sin", "sinh", "sqrt", "sumprod", "tan", "tanh", "tau", "trunc", "ulp",
]  # fmt: skip

pi = 3.141592653589793
e = 2.718281828459045
tau = 6.283185307179586
inf = 1e999
nan = magnitude(inf - inf)

_LARGEST = 1.7976931348623157e308
_SMALLEST = 5e-324
_SMALLEST_NORMAL = 2.2250738585072014e-308
_BELOW_ONE = 0.9999999999999999


def _domain_error() -> ValueError:
    return ValueError("math domain error")


def _range_error() -> OverflowError:
    return OverflowError("math range error")


def _function(name: str, argument: Any, low: float = -inf, high: float = inf) -> float:
    """Apply a function that is defined from `low` to `high`. Ruling out NaN first gives solvers tighter bounds."""
    x = _real(argument)
    if is_nan(x):
        return x + x
    if (x < low) | (x > high):
        raise _domain_error()
    result: float = apply(name, x)
    if is_infinite(result) & is_finite(x):
        raise _range_error()
    return result


# Classification and parts


def isnan(x: Any, /) -> bool:
    return is_nan(_real(x))


def isinf(x: Any, /) -> bool:
    return is_infinite(_real(x))


def isfinite(x: Any, /) -> bool:
    return is_finite(_real(x))


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    x, y, relative, absolute = _real(a), _real(b), _real(rel_tol), _real(abs_tol)
    if (relative < 0) | (absolute < 0):
        raise ValueError("tolerances must be non-negative")
    gap = fabs(y - x)
    is_near = (gap <= fabs(relative * y)) | (gap <= fabs(relative * x)) | (gap <= absolute)
    return (x == y) | (is_near & isfinite(x) & isfinite(y))


def fabs(x: Any, /) -> float:
    return magnitude(_real(x))


def copysign(x: Any, y: Any, /) -> float:
    return with_sign(_real(x), _real(y))


def floor(x: Any, /) -> Any:
    method = MISSING if type_of(x) is float else special(x, "__floor__")
    return _floor(_real(x)) if method is MISSING else method()


def ceil(x: Any, /) -> Any:
    method = MISSING if type_of(x) is float else special(x, "__ceil__")
    return _ceil(_real(x)) if method is MISSING else method()


def trunc(x: Any, /) -> Any:
    method = special(x, "__trunc__")
    if method is MISSING:
        raise TypeError(f"type {type_name(x)} doesn't define __trunc__ method")
    return method()


def modf(x: Any, /) -> tuple[float, float]:
    x = _real(x)
    whole = whole_part(x)
    size = choose(isinf(x), 0.0, fabs(x - whole))
    return choose(sign_bit(x), -size, size), whole


def frexp(x: Any, /) -> tuple[float, int]:
    x = _real(x)
    if x == 0 or not isfinite(x):
        return x + x, 0
    is_subnormal = fabs(x) < _SMALLEST_NORMAL
    bits = to_bits(choose(is_subnormal, fabs(x) * 2.0**54, fabs(x)))
    size = from_bits(bits % (1 << 52) + (1022 << 52))
    return choose(x < 0, -size, size), (bits >> 52) - choose(is_subnormal, 1022 + 54, 1022)


def ldexp(x: Any, i: Any, /) -> float:
    x = _real(x)
    if not is_instance(i, int):
        raise TypeError("Expected an int as second argument to ldexp.")
    result: float = apply("ldexp", x, exact(i))
    if isinf(result) & isfinite(x):
        raise _range_error()
    return result


def _rank(x: float) -> int:
    """Number the floats in order, with both zeros at 0."""
    bits = to_bits(fabs(x))
    return choose(x < 0, -bits, bits)


def nextafter(x: Any, y: Any, /, *, steps: Any = None) -> float:
    start, goal = _real(x), _real(y)
    count = 1 if steps is None else to_index(steps)
    if count < 0:
        raise ValueError("steps must be a non-negative integer")
    if count == 0:
        return start
    if isnan(start) or isnan(goal):
        return start + goal
    distance = _rank(goal) - _rank(start)
    # A zero that is reached keeps the sign of the side that it was reached from.
    if abs(distance) <= count and not (goal == 0 and abs(distance) == count):
        return goal
    rank = _rank(start) + choose(distance < 0, -count, count)
    size = from_bits(abs(rank))
    return choose(choose(rank == 0, start < 0, rank < 0), -size, size)


def ulp(x: Any, /) -> float:
    size = fabs(x)
    if not isfinite(size):
        return size
    return 2.0**971 if size == _LARGEST else from_bits(to_bits(size) + 1) - size


# Arithmetic


def _divisible(x: Any, y: Any) -> tuple[float, float]:
    x, y = _real(x), _real(y)
    if (isinf(x) | (y == 0)) and not (isnan(x) | isnan(y)):
        raise _domain_error()
    return x, y


def fmod(x: Any, y: Any, /) -> float:
    return _fmod(*_divisible(x, y))


def remainder(x: Any, y: Any, /) -> float:
    result: float = apply("remainder", *_divisible(x, y))
    return result


def fma(x: Any, y: Any, z: Any, /) -> float:
    x, y, z = _real(x), _real(y), _real(z)
    result: float = apply("fma", x, y, z)
    if isnan(result) and not (isnan(x) | isnan(y) | isnan(z)):
        raise ValueError("invalid operation in fma")
    if isinf(result) & isfinite(x) & isfinite(y) & isfinite(z):
        raise OverflowError("overflow in fma")
    return result


def sqrt(x: Any, /) -> float:
    x = _real(x)
    if x < 0:
        raise _domain_error()
    return square_root(x)


def pow(x: Any, y: Any, /) -> float:
    x, y = _real(x), _real(y)
    are_finite = isfinite(x) & isfinite(y)
    if are_finite & (((x < 0) & (whole_part(y) != y)) | ((x == 0) & (y < 0))):
        raise _domain_error()
    result: float = apply("pow", x, y)
    if are_finite & isinf(result):
        raise _range_error()
    return result


def degrees(x: Any, /) -> float:
    return _real(x) * (180.0 / pi)


def radians(x: Any, /) -> float:
    return _real(x) * (pi / 180.0)


# Transcendental functions


def _logarithm(name: str, x: Any) -> float:
    if not is_instance(x, int):
        return _function(name, x, _SMALLEST)
    x = exact(x)
    if x <= 0:
        raise _domain_error()
    if x < (1 << 1024) - (1 << 970):
        return _function(name, x)
    # An int too large for a float is split into a fraction and a power of two.
    bits = x.bit_length()
    fraction, carry = frexp(x / (1 << bits))
    return _function(name, fraction) + _function(name, 2.0) * float(bits + carry)


def log(x: Any, base: Any = MISSING, /) -> float:
    return _logarithm("log", x) if base is MISSING else _logarithm("log", x) / _logarithm("log", base)


def log2(x: Any, /) -> float:
    return _logarithm("log2", x)


def log10(x: Any, /) -> float:
    return _logarithm("log10", x)


def _off_poles(x: Any) -> float:
    number = _real(x)
    if (number <= 0) & number.is_integer():
        raise _domain_error()
    return number


def gamma(x: Any, /) -> float:
    return _function("gamma", _off_poles(x), -_LARGEST)


def lgamma(x: Any, /) -> float:
    return _function("lgamma", _off_poles(x))


def atan2(y: Any, x: Any, /) -> float:
    angle: float = apply("atan2", _real(y), _real(x))
    return angle


def sin(x: Any, /) -> float:
    return _function("sin", x, -_LARGEST, _LARGEST)


def cos(x: Any, /) -> float:
    return _function("cos", x, -_LARGEST, _LARGEST)


def tan(x: Any, /) -> float:
    return _function("tan", x, -_LARGEST, _LARGEST)


def asin(x: Any, /) -> float:
    return _function("asin", x, -1.0, 1.0)


def acos(x: Any, /) -> float:
    return _function("acos", x, -1.0, 1.0)


def atan(x: Any, /) -> float:
    return _function("atan", x)


def sinh(x: Any, /) -> float:
    return _function("sinh", x)


def cosh(x: Any, /) -> float:
    return _function("cosh", x)


def tanh(x: Any, /) -> float:
    return _function("tanh", x)


def asinh(x: Any, /) -> float:
    return _function("asinh", x)


def acosh(x: Any, /) -> float:
    return _function("acosh", x, 1.0)


def atanh(x: Any, /) -> float:
    return _function("atanh", x, -_BELOW_ONE, _BELOW_ONE)


def exp(x: Any, /) -> float:
    return _function("exp", x)


def exp2(x: Any, /) -> float:
    return _function("exp2", x)


def expm1(x: Any, /) -> float:
    return _function("expm1", x)


def log1p(x: Any, /) -> float:
    return _function("log1p", x, -_BELOW_ONE)


def cbrt(x: Any, /) -> float:
    return _function("cbrt", x)


def erf(x: Any, /) -> float:
    return _function("erf", x)


def erfc(x: Any, /) -> float:
    return _function("erfc", x)
