"""Powers and transcendental functions. Where the machine has SIMD routines for them, they differ from C's."""

from typing import Any

from _prim import bounds, choose, havoc_bool, is_concrete, note
from _prim.numeric import apply, divide, is_finite, is_nan, magnitude, square_root, whole_part

from ._casting import narrow, wrap
from ._dtypes import FLOAT32
from ._ufunc import define, only_value
from ._unfixed import is_open, near

_INF = float("inf")
_PI = 3.141592653589793
_LOG_2 = 0.6931471805599453
_MOST_EXACT_POWER = 64


def _is_open() -> bool:
    note(
        "order",
        "numpy's elementary functions are within 4 units in the last place of C's, and exact at such points as "
        "exp(0); a failure is one with C's",
    )
    return is_open()


def _is_whole(x: float) -> bool:
    return whole_part(x) == x


def _at_zero(x: float, value: float) -> bool:
    return (x == 0) | (not is_finite(x))


def _at_one(x: float, value: float) -> bool:
    return (x == 1) | (not is_finite(x))


def _at_ends(x: float, value: float) -> bool:
    return (x == 0) | (magnitude(x) == 1)


def _power_of(base: float) -> Any:
    """Make the test for a logarithm that is whole. Only `log(1)` is recognised in a symbolic value."""
    return lambda x, value: _at_one(x, value) or (is_concrete(x) and _is_whole(value) and base**value == x)


def _function(name: str, c_name: str, is_exact: Any, limits: Any = None, **more: Any) -> Any:
    """`limits(x)` gives the least and the greatest magnitude of the result."""

    def plain(x: float, dtype: Any) -> Any:
        return x if is_nan(x) else apply(c_name, x)

    def loose(x: float, dtype: Any) -> Any:
        value = plain(x, dtype)
        return value if is_exact(x, value) else near(value, dtype, *(limits(x) if limits else (0.0, _INF)))

    prepare = lambda operands, is_scalar: loose if _is_open() else plain  # noqa: E731
    more.setdefault("may_vanish", lambda x: not _at_zero(x, x) and x != 1)
    return define(name, 1, on_floats=plain, prepare=prepare, signals=True, **more)


def _up_to(ceiling: float) -> Any:
    return lambda x: (0.0, ceiling)


def _exponential(x: float) -> tuple[float, float]:
    return choose(x >= 0, 1.0, 0.0), choose(x <= 0, 1.0, _INF)


def _always(*operands: float) -> bool:
    return True


sin = _function("sin", "sin", _at_zero, _up_to(1.0))
cos = _function("cos", "cos", _at_zero, _up_to(1.0))
tan = _function("tan", "tan", _at_zero)
arcsin = _function("arcsin", "asin", _at_ends, _up_to(_PI / 2))
arccos = _function("arccos", "acos", _at_ends, _up_to(_PI))
arctan = _function("arctan", "atan", _at_zero, _up_to(_PI / 2))
sinh = _function("sinh", "sinh", _at_zero)
cosh = _function("cosh", "cosh", _at_zero, lambda x: (1.0, _INF))
tanh = _function("tanh", "tanh", _at_zero, _up_to(1.0))
arcsinh = _function("arcsinh", "asinh", _at_zero)
arccosh = _function("arccosh", "acosh", _at_one)
arctanh = _function("arctanh", "atanh", _at_zero, pole=_always)
exp = _function("exp", "exp", _at_zero, _exponential)
exp2 = _function("exp2", "exp2", lambda x, value: _is_whole(x), _exponential)
expm1 = _function("expm1", "expm1", _at_zero, lambda x: (0.0, choose(x <= 0, 1.0, _INF)))
log = _function("log", "log", _at_one, pole=_always)
log2 = _function("log2", "log2", _power_of(2.0), pole=_always)
log10 = _function("log10", "log10", _power_of(10.0), pole=_always)
log1p = _function("log1p", "log1p", _at_zero, pole=_always)
cbrt = _function("cbrt", "cbrt", _at_zero)


def _angle(y: float, x: float, dtype: Any) -> Any:
    return apply("atan2", y, x)


def _loose_angle(y: float, x: float, dtype: Any) -> Any:
    value = _angle(y, x, dtype)
    return value if _at_zero(x, value) | _at_zero(y, value) else near(value, dtype, 0.0, _PI)


def _log_add_exp(x: float, y: float, dtype: Any) -> Any:
    if x == y:
        return x + _LOG_2
    return choose(x > y, x, y) + apply("log1p", apply("exp", -magnitude(x - y)))


def _loose_log_add_exp(x: float, y: float, dtype: Any) -> Any:
    if dtype is not FLOAT32 or x == y:
        return _log_add_exp(x, y, dtype)
    small = narrow(near(apply("exp", -magnitude(narrow(x - y))), dtype, 0.0, 1.0))
    return choose(x > y, x, y) + narrow(near(apply("log1p", small), dtype, 0.0, _INF))


def _doubts_of_log_add_exp(x: float, y: float, dtype: Any) -> dict[str, bool]:
    gap = magnitude(x - y) if is_finite(x) & is_finite(y) else 0.0
    return {"invalid": is_nan(x) | is_nan(y), "over": gap > 1e38, "under": gap > 80}


arctan2 = define(
    "arctan2",
    2,
    on_floats=_angle,
    prepare=lambda *_: _loose_angle if _is_open() else _angle,
    signals=True,
    may_vanish=lambda y, x: y != 0,
)
hypot = define(
    "hypot",
    2,
    on_floats=lambda x, y, dtype: apply("modulus", x, y),
    identity=0,
    is_reorderable=True,
    signals=True,
    may_vanish=lambda x, y: (x != 0) & (y != 0),
)
logaddexp = define(
    "logaddexp",
    2,
    on_floats=_log_add_exp,
    prepare=lambda *_: _loose_log_add_exp if _is_open() else _log_add_exp,
    doubts=_doubts_of_log_add_exp,
    identity=-_INF,
    is_reorderable=True,
)

# Powers


def _int_power(base: int, exponent: int, dtype: Any) -> Any:
    if exponent < 0:
        raise ValueError("Integers to negative integer powers are not allowed.")
    if is_concrete(exponent) and exponent <= _MOST_EXACT_POWER:
        return base**exponent
    result = 1
    for bit in range((bounds(exponent)[1] or dtype._high).bit_length()):
        result = choose((exponent >> bit) % 2 == 1, wrap(result * base, dtype), result)
        base = wrap(base * base, dtype)
    return result


def _c_power(x: float, y: float, dtype: Any) -> Any:
    return apply("pow", x, y)


def _loose_power(x: float, y: float, dtype: Any) -> Any:
    value = _c_power(x, y, dtype)
    if y == 0.5 and (x == 0 or x == -_INF):
        # The square root may stand in for it, and differs here.
        return choose(havoc_bool(), value, square_root(x))
    most = 2.0**24 if dtype is FLOAT32 else 2.0**53
    is_whole = _is_whole(y) & ((magnitude(x) == 2) | (_is_whole(x) & (y > 0) & (magnitude(value) < most)))
    if is_whole | _at_zero(x, value) | _at_zero(y, value) | (x == 1) | (y == 1):
        return value
    grows = (magnitude(x) > 1) == (y > 0)
    return near(value, dtype, choose(grows, 1.0, 0.0), choose(grows, _INF, 1.0))


_SHORTCUTS = {
    2.0: lambda x, y, dtype: x * x,
    0.5: lambda x, y, dtype: square_root(x),
    -1.0: lambda x, y, dtype: divide(1.0, x),
}


def _prepare_power(operands: Any, is_scalar: bool) -> Any:
    is_loose = _is_open()
    if is_scalar:
        is_double = FLOAT32 not in (operands[0]._dtype, operands[1]._dtype)
        return _loose_power if is_loose and not is_double else _c_power
    return _SHORTCUTS.get(only_value(operands[1])) or (_loose_power if is_loose else _c_power)


_POWER = {
    "on_floats": _c_power,
    "signals": True,
    "pole": lambda x, y: x == 0,
    "may_vanish": lambda x, y: x != 0,
    "doubts": lambda x, y, dtype: {"divide": (x == 0) & (y == -_INF)},
}
power = define("power", 2, on_ints=_int_power, prepare=_prepare_power, **_POWER)
float_power = define("float_power", 2, **_POWER)
