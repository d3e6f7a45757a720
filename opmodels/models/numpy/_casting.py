"""Converts items between dtypes. An item is a plain bool, int or float that its dtype can hold."""

from typing import Any

from _prim import bounds, choose, exact, havoc_int, is_concrete, is_instance, type_of, unsupported
from _prim.numeric import from_bits, is_finite, is_infinite, is_nan, magnitude, to_bits, to_float, truncate

from . import _errors
from ._dtypes import BOOL, FLOAT32, FLOAT64, INT32, INT64
from ._scalars import generic
from ._unfixed import is_open_in

_DROPPED = 1 << 29
"""The part of a double's significand that a `float32` lacks."""
_LEAST_NORMAL = 2.0**-126
_OVERFLOW = 2.0**128 - 2.0**103
_SUBNORMAL_GRID = 2.0**-97
"""A double of this size has the spacing of `float32`'s subnormals."""


def wrap(value: int, dtype: Any) -> int:
    low, high = dtype._low, dtype._high
    least, most = bounds(value)
    if least is not None and most is not None and low <= least and most <= high:
        return value
    return (value - low) % (high - low + 1) + low  # type: ignore[no-any-return]


def narrow(x: float) -> float:
    """Round to the nearest `float32`. Doing so after one of `+ - * /` or a square root gives the exact result."""
    if is_nan(x) | (x == 0):
        return x
    size = magnitude(x)
    if size >= _OVERFLOW:
        size = float("inf")
    elif size < _LEAST_NORMAL:
        size = size + _SUBNORMAL_GRID - _SUBNORMAL_GRID
    else:
        bits = to_bits(size)
        size = from_bits((bits + _DROPPED // 2 - 1 + bits // _DROPPED % 2) // _DROPPED * _DROPPED)
    return choose(x < 0, -size, size)


def fit_all(values: list[Any], dtype: Any) -> list[Any]:
    """Bring the exact results of arithmetic into a dtype."""
    if dtype is FLOAT64 or dtype is BOOL:
        return values
    if dtype is FLOAT32:
        return [narrow(value) for value in values]
    if _errors.CHECKS_OVERFLOW:
        _errors.check_wrapping(values, dtype)
    return [wrap(value, dtype) for value in values]


def cast_all(values: list[Any], source: Any, target: Any) -> list[Any]:
    """Cast as `astype` does. The result may be the same list."""
    if source is target:
        return values
    if target is BOOL:
        return [value != 0 for value in values]
    if source is BOOL:
        one, zero = (1.0, 0.0) if target.kind == "f" else (1, 0)
        return [choose(value, one, zero) for value in values]
    if source.kind != "f":
        if target is FLOAT64:
            return [to_float(value) for value in values]
        if target is FLOAT32:
            return [narrow(to_float(_sticky(value))) for value in values]
        is_wider = target._low <= source._low and source._high <= target._high
        return values if is_wider else [wrap(value, target) for value in values]
    if target is FLOAT64:
        return values
    return [_to_single(value) if target is FLOAT32 else _to_integer(value, target) for value in values]


def _sticky(value: int) -> int:
    """Keep an int that no double holds from being rounded twice."""
    if -(1 << 53) <= value <= 1 << 53 or value % 4096 == 0:
        return value
    return value // 4096 * 4096 + 2048


def _to_single(x: float) -> float:
    result = narrow(x)
    if _errors.is_watched():
        _errors.report("over", is_infinite(result) & is_finite(x), "cast")
        _errors.report("under", (magnitude(result) < _LEAST_NORMAL) & (result != x), "cast")
    return result


def _holds(x: float, dtype: Any) -> bool:
    is_above: bool = x >= -(2.0**63) if dtype is INT64 else x > to_float(dtype._low - 1)
    return is_above & (x < to_float(dtype._high + 1))


def _to_integer(x: float, target: Any) -> int:
    if _holds(x, target):
        return truncate(x)
    # x86-64 converts to a signed type of 32 or 64 bits, and gives its least value for what that cannot hold.
    through = INT32 if target.itemsize < 4 or target is INT32 else INT64
    if _errors.is_watched():
        _errors.report("invalid", not is_finite(x), "cast")
        _errors.refuse_doubt("invalid", is_finite(x), "a cast of a float that is out of range")
    if is_open_in("x86-64's result for a cast of a float that the integer type cannot hold"):
        return havoc_int(target._low, target._high)
    return wrap(truncate(x) if _holds(x, through) else through._low, target)


def pack(value: Any, target: Any) -> Any:
    """Convert a scalar as an assignment to one item does. Python's numbers must fit, where a cast would wrap."""
    cls = type_of(value)
    if cls is not int and cls is not float and cls is not bool:
        if is_instance(value, generic):
            if target.kind != "i" or value._dtype is target:
                return cast_all([value._value], value._dtype, target)[0]
            value = value._value
        elif is_instance(value, (int, float)):
            value = exact(value)
        else:
            return _pack_other(value, target)
    if target is BOOL:
        return value != 0
    if target.kind == "f":
        return to_float(value) if target is FLOAT64 else _to_single(to_float(value))
    number = truncate(value) if type_of(value) is float else value + 0
    if (number < target._low) | (number > target._high):
        raise OverflowError(f"Python integer {number} out of bounds for {target.name}")
    return number


def _pack_other(value: Any, target: Any) -> Any:
    if value is not None and type_of(value) is not str:
        unsupported(f"a {type(value).__name__} as an item of a numpy array")
    if target is BOOL:
        return bool(value)
    if target.kind == "f":
        return pack(float("nan" if value is None else value), target)
    return pack(int(value), target)  # type: ignore[arg-type]


def is_known(values: list[Any]) -> bool:
    """Tell whether the values are the same on every input."""
    return is_concrete(tuple(values))
