"""The elementary functions of a complex number, on its two parts.

Finite arguments follow Kahan's "Branch cuts for complex elementary functions", as CPython does. The others take the
values of C99's Annex G. Nothing here raises: `cmath` reads the errors off the results.
"""

from math import inf, nan, pi

from _prim.numeric import apply, divide, is_finite, is_infinite, is_nan, sign_bit, square_root

from .._builtins.float_parts import with_sign

Pair = tuple[float, float]

_SMALLEST_NORMAL = 2.2250738585072014e-308
_LARGE = 1.7976931348623157e308 / 4
_LOG_LARGE = 708.3964185322641
_E = 2.718281828459045
_LOG_2 = 0.6931471805599453


def _call(name: str, *arguments: float) -> float:
    result: float = apply(name, *arguments)
    return result


def are_finite(x: float, y: float) -> bool:
    return is_finite(x) & is_finite(y)


def _either_infinite(x: float, y: float) -> bool:
    return is_infinite(x) | is_infinite(y)


def _is_large(x: float, y: float) -> bool:
    return (abs(x) > _LARGE) | (abs(y) > _LARGE)


def _is_subnormal(x: float, y: float) -> bool:
    return (abs(x) < _SMALLEST_NORMAL) & (abs(y) < _SMALLEST_NORMAL)


def _log_of_half_modulus(x: float, y: float) -> float:
    return _call("log", _call("modulus", x / 2, y / 2))


def _signed_like(size: float, source: float) -> float:
    """Copy a sign, unless it is that of a NaN."""
    return size if is_nan(source) else with_sign(size, source)


def sqrt(x: float, y: float) -> Pair:
    if is_infinite(y):
        return inf, y
    if is_infinite(x):
        other = abs(y) * 0.0
        return (inf, _signed_like(other, y)) if x > 0 else (other, _signed_like(inf, y))
    if x == 0 and y == 0:
        return 0.0, y
    if not are_finite(x, y):
        return nan, nan
    if _is_subnormal(x, y):
        scaled = abs(x) * 2.0**53
        larger = square_root(scaled + _call("modulus", scaled, y * 2.0**53)) * 2.0**-27
    else:
        larger = 2 * square_root(abs(x) / 8 + _call("modulus", x / 8, y / 8))
    smaller = divide(abs(y), 2 * larger)
    return (larger, with_sign(smaller, y)) if x >= 0 else (smaller, with_sign(larger, y))


def log(x: float, y: float) -> Pair:
    angle = _call("atan2", y, x)
    if not are_finite(x, y):
        return inf if _either_infinite(x, y) else nan, angle
    if _is_large(x, y):
        return _log_of_half_modulus(x, y) + _LOG_2, angle
    if _is_subnormal(x, y):
        return _call("log", _call("modulus", x * 2.0**53, y * 2.0**53)) - 53 * _LOG_2, angle
    radius = _call("modulus", x, y)
    if 0.71 <= radius <= 1.73:
        most, least = max(abs(x), abs(y)), min(abs(x), abs(y))
        return _call("log1p", (most - 1) * (most + 1) + least * least) / 2, angle
    return _call("log", radius), angle


def _turn(cosine_scale: float, sine_scale: float, angle: float) -> Pair:
    """Scale a point of the unit circle. A zero angle stays on the axis, whatever the scale."""
    if angle == 0:
        return cosine_scale, angle if is_nan(sine_scale) else angle * with_sign(1.0, sine_scale)
    return cosine_scale * _call("cos", angle), sine_scale * _call("sin", angle)


def rect(radius: float, angle: float) -> Pair:
    if is_finite(angle):
        return (nan, 0.0) if is_nan(radius) and angle == 0 else _turn(radius, radius, angle)
    return (0.0, 0.0) if radius == 0 else (inf if is_infinite(radius) else nan, nan)


def _growing(cosine_name: str, sine_name: str, x: float, y: float) -> Pair:
    """Turn two exponential functions of `x` by `y`. A factor of e is put off when the product may still be finite."""
    if is_finite(x) and (x > _LOG_LARGE or (x < -_LOG_LARGE and sine_name != "exp")):
        x -= with_sign(1.0, x)
        return _call("cos", y) * _call(cosine_name, x) * _E, _call("sin", y) * _call(sine_name, x) * _E
    return _turn(_call(cosine_name, x), _call(sine_name, x), y)


def exp(x: float, y: float) -> Pair:
    if is_finite(y):
        return _growing("exp", "exp", x, y)
    return (0.0, 0.0) if x == -inf else (inf if x == inf else nan, nan)


def cosh(x: float, y: float) -> Pair:
    if is_finite(y):
        return (nan, 0.0) if is_nan(x) and y == 0 else _growing("cosh", "sinh", x, y)
    return inf if is_infinite(x) else nan, 0.0 if x == 0 else nan


def sinh(x: float, y: float) -> Pair:
    if is_finite(y):
        return _growing("sinh", "cosh", x, y)
    return abs(x) if x == 0 or is_infinite(x) else nan, nan


def tanh(x: float, y: float) -> Pair:
    if abs(x) > _LOG_LARGE and (is_finite(y) or is_infinite(x)):
        fading = 4 * _call("sin", y) * _call("cos", y) * _call("exp", -2 * abs(x)) if is_finite(y) else 0.0
        return with_sign(1.0, x), fading
    if not are_finite(x, y):
        return nan, y if y == 0 else nan
    real, slope, secant = _call("tanh", x), _call("tan", y), divide(1.0, _call("cosh", x))
    scale = 1 + (real * slope) * (real * slope)
    return divide(real * (1 + slope * slope), scale), divide(slope, scale) * secant * secant


def _far_logarithm(x: float, y: float) -> float:
    """The logarithm of twice the modulus, which the inverse functions approach far from the origin."""
    return _log_of_half_modulus(x, y) + _LOG_2 * 2


def _is_beyond(x: float, y: float) -> bool:
    return _is_large(x, y) or not are_finite(x, y)


def asinh(x: float, y: float) -> Pair:
    if _is_beyond(x, y):
        return _signed_like(_far_logarithm(x, y), x), y if y == 0 else _call("atan2", y, abs(x))
    a, b = sqrt(1 + y, -x), sqrt(1 - y, x)
    return _call("asinh", a[0] * b[1] - b[0] * a[1]), _call("atan2", y, a[0] * b[0] - a[1] * b[1])


def acosh(x: float, y: float) -> Pair:
    if _is_beyond(x, y):
        return _far_logarithm(x, y), _call("atan2", y, x)
    a, b = sqrt(x - 1, y), sqrt(x + 1, y)
    return _call("asinh", a[0] * b[0] + a[1] * b[1]), 2 * _call("atan2", a[1], b[0])


def acos(x: float, y: float) -> Pair:
    if _is_beyond(x, y):
        return pi / 2 if x == 0 else _call("atan2", abs(y), x), _signed_like(_far_logarithm(x, y), -y)
    a, b = sqrt(1 - x, -y), sqrt(1 + x, y)
    return 2 * _call("atan2", a[0], b[0]), _call("asinh", b[0] * a[1] - b[1] * a[0])


def atanh(x: float, y: float) -> Pair:
    if not are_finite(x, y):
        real = _signed_like(0.0, x) if x == 0 or _either_infinite(x, y) else nan
        return real, with_sign(pi / 2, y) if _either_infinite(x, y) and not is_nan(y) else nan
    if x < 0:
        real, imag = atanh(-x, -y)
        return -real, -imag
    height = abs(y)
    if max(x, height) > square_root(_LARGE):
        half = _call("modulus", x / 2, y / 2)
        return divide(divide(x / 4, half), half), -pi / 2 if sign_bit(y) else pi / 2
    if x == 1 and height < square_root(_SMALLEST_NORMAL):
        if height == 0:
            return inf, y
        real = -_call("log", divide(square_root(height), square_root(_call("modulus", height, 2.0))))
        return real, with_sign(_call("atan2", 2.0, -height) / 2, y)
    real = _call("log1p", divide(4 * x, (1 - x) * (1 - x) + height * height)) / 4
    return real, -_call("atan2", -2 * y, (1 - x) * (1 + x) - height * height) / 2
