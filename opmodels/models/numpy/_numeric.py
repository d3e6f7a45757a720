"""Elementwise functions that are no ufuncs, comparisons of whole arrays, differences and interpolation."""

from typing import Any

from _prim import MISSING, is_instance, to_index, type_of, unsupported
from _prim.numeric import divide as _divide
from _prim.numeric import is_nan

from . import _errors
from ._arithmetic import isfinite, maximum, minimum, not_equal, positive, rint, subtract, trunc
from ._array import ndarray
from ._calls import operation
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT64, common_dtype, is_integer
from ._joining import concatenate
from ._kinds import finfo
from ._layout import broadcast_shape, to_axes, to_axis, with_item
from ._scalars import generic
from ._shapes import broadcast_to
from ._storage import items, result, unwrapped
from ._ufunc import kind_of, to_operand

_INF = float("inf")


@operation("a")
def clip(
    a: ndarray, a_min: Any = MISSING, a_max: Any = MISSING, out: Any = None, *, min: Any = MISSING, max: Any = MISSING
) -> Any:
    if (a_min is MISSING) != (a_max is MISSING):
        raise TypeError("clip() missing 1 required positional argument")
    if a_min is MISSING:
        a_min, a_max = None if min is MISSING else min, None if max is MISSING else max
    elif min is not MISSING or max is not MISSING:
        raise ValueError("Passing `min` or `max` keyword argument when `a_min` and `a_max` are provided is forbidden.")
    if is_integer(a._dtype):
        # A Python int beyond the dtype, on its own side, is no limit.
        if type_of(a_min) is int and a_min < a._dtype._low:
            a_min = a._dtype._low
        if type_of(a_max) is int and a_max > a._dtype._high:
            a_max = a._dtype._high
    if a_min is None:
        return positive(a, out=out) if a_max is None else minimum(a, a_max, out=out)
    if a_max is None:
        return maximum(a, a_min, out=out)
    low, high = to_operand(a_min), to_operand(a_max)
    dtype = common_dtype((a._dtype, kind_of(low), kind_of(high)))
    clipped = minimum(maximum(a, low, dtype=dtype), high, dtype=dtype)
    return clipped if out is None else minimum(clipped, clipped, out=out)


@operation("a")
def round_(a: ndarray, decimals: Any = 0) -> Any:
    digits = to_index(decimals)
    if a._dtype is BOOL:
        unsupported("numpy.round of bools")
    if a._dtype.kind != "f" and digits >= 0:
        return unwrapped(a.copy("K"))
    if digits == 0:
        return rint(a)
    if abs(digits) > 22:
        unsupported("numpy.round to more than 22 digits")
    scale = float(10 ** abs(digits))
    rounded = rint(a * scale) / scale if digits > 0 else rint(a / scale) * scale
    return rounded.astype(a._dtype, "F" if a.flags.f_contiguous and not a.flags.c_contiguous else "C")


@operation("x")
def fix(x: ndarray) -> Any:
    _errors.warn("numpy.fix is deprecated. Use numpy.trunc instead.", DeprecationWarning)
    return trunc(x)


@operation("x")
def nan_to_num(x: ndarray, copy: Any = True, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    made = x.copy("K") if copy else x
    if x._dtype.kind == "f":
        largest = finfo(x._dtype).max
        masks = (made != made, made == _INF, made == -_INF)
        values = (nan, largest if posinf is None else posinf, -largest if neginf is None else neginf)
        for mask, value in zip(masks, values):
            find("copyto")(made, value, where=mask)
    return unwrapped(made)


@operation("x")
def isposinf(x: ndarray) -> Any:
    return x == _INF


@operation("x")
def isneginf(x: ndarray) -> Any:
    return x == -_INF


@operation()
def real(val: Any) -> Any:
    return val.real if is_instance(val, (int, float, complex, generic)) else to_array(val).real


@operation()
def imag(val: Any) -> Any:
    return val.imag if is_instance(val, (int, float, complex, generic)) else to_array(val).imag


@operation()
def angle(z: Any, deg: Any = False) -> Any:
    found = find("arctan2")(z.imag, z.real) if type_of(z) is complex else find("arctan2")(0, to_array(z))
    return found * (180 / 3.141592653589793) if deg else found


@operation()
def isclose(a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: Any = False) -> Any:
    x, y, rtol, atol = to_operand(a), to_operand(b), to_operand(rtol), to_operand(atol)
    if type_of(y) is int or type_of(b) is bool:
        y = float(y)
    elif type_of(y) is not float:
        y = to_array(y, common_dtype((y._dtype, float)))
    if type_of(a) is bool:
        x = int(a)
    if _errors.is_watched() and not (isfinite(rtol).all() and isfinite(atol).all()):
        unsupported("numpy.isclose with a tolerance that is not finite, where a warning would be noticed")
    with _errors.errstate(invalid="ignore"):
        is_close = find("less_equal")(abs(x - y), atol + rtol * abs(y)) & isfinite(y) | (x == y)
    return is_close | (not_equal(x, x) & not_equal(y, y)) if equal_nan else is_close


@operation()
def allclose(a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: Any = False) -> Any:
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


@operation("a1 a2")
def array_equal(a1: ndarray, a2: ndarray, equal_nan: Any = False) -> Any:
    if a1._shape != a2._shape:
        return False
    return bool(((a1 == a2) | ((a1 != a1) & (a2 != a2)) if equal_nan else a1 == a2).all())


@operation("a1 a2")
def array_equiv(a1: ndarray, a2: ndarray) -> Any:
    return broadcast_shape([a1._shape, a2._shape]) is not None and bool((a1 == a2).all())


def _cut(array: Any, axis: int, start: Any, stop: Any) -> Any:
    return array[(slice(None),) * axis + (slice(start, stop),)]


@operation("a prepend append")
def diff(a: ndarray, n: Any = 1, axis: Any = -1, prepend: Any = None, append: Any = None) -> Any:
    if n == 0:
        return a
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n}")
    if not a._shape:
        raise ValueError("diff requires input that is at least one dimensional")
    along = to_axis(axis, len(a._shape))
    if prepend is not None or append is not None:
        parts = [each for each in (prepend, a, append) if each is not None]
        edge = with_item(a._shape, along, 1)
        a = concatenate([each if each._shape else broadcast_to(each, edge) for each in parts], along)
    for _ in range(n):
        a = (not_equal if a._dtype is BOOL else subtract)(_cut(a, along, 1, None), _cut(a, along, None, -1))
    return a


@operation("ary")
def ediff1d(ary: ndarray) -> Any:
    flat = ary.ravel()
    return flat[1:] - flat[:-1]


@operation("f")
def gradient(f: ndarray, *varargs: Any, axis: Any = None) -> Any:
    axes = to_axes(axis, len(f._shape), True)
    if f._dtype is BOOL or not all([type_of(step) in (int, float) for step in varargs]):
        unsupported("numpy.gradient of bools, or with a spacing that is no Python number")
    if len(varargs) > 1 and len(varargs) != len(axes):
        raise TypeError("invalid number of arguments")
    values = f if f._dtype.kind == "f" else f.astype(FLOAT64)
    found = []
    for turn, along in enumerate(axes):
        if f._shape[along] < 2:
            raise ValueError("Shape of array too small to calculate a numerical gradient")
        step = varargs[turn % len(varargs)] if varargs else 1.0
        made = values.copy("K")
        _cut(made, along, 1, -1)[...] = (_cut(values, along, 2, None) - _cut(values, along, None, -2)) / (2.0 * step)
        _cut(made, along, 0, 1)[...] = (_cut(values, along, 1, 2) - _cut(values, along, 0, 1)) / step
        _cut(made, along, -1, None)[...] = (_cut(values, along, -1, None) - _cut(values, along, -2, -1)) / step
        found.append(made)
    return found[0] if len(found) == 1 else tuple(found)


@operation("y x")
def trapezoid(y: ndarray, x: Any = None, dx: Any = 1.0, axis: Any = -1) -> Any:
    if not -len(y._shape) <= axis < len(y._shape):
        unsupported("numpy.trapezoid along an axis that is out of bounds")
    along = to_axis(axis, len(y._shape))
    if x is not None:
        dx = diff(x, axis=axis if len(x._shape) != 1 else 0)
        if len(x._shape) == 1:
            dx = dx.reshape(with_item((1,) * len(y._shape), along, len(dx)))
    return (dx * (_cut(y, along, 1, None) + _cut(y, along, None, -1)) / 2.0).sum(axis)


@operation("p x")
def polyval(p: ndarray, x: ndarray) -> Any:
    total = find("zeros_like")(x)
    for coefficient in p:
        total = total * x + coefficient
    return total


@operation("x xp fp")
def interp(x: ndarray, xp: ndarray, fp: ndarray, left: Any = None, right: Any = None) -> Any:
    if len(xp._shape) != 1 or len(fp._shape) != 1:
        raise ValueError("object too deep for desired array")
    if xp._shape != fp._shape:
        raise ValueError("fp and xp are not of the same length.")
    xs, ys = items(xp, FLOAT64), items(fp, FLOAT64)
    if not xs:
        if x.size == 0:
            unsupported("numpy.interp of nothing between no points")
        raise ValueError("array of sample points is empty")
    is_sorted = not is_nan(xs[0])
    for before, after in zip(xs, xs[1:]):
        is_sorted &= before <= after
    if not is_sorted:
        unsupported("numpy.interp between points that do not increase")
    ends = ys[0] if left is None else float(left), ys[-1] if right is None else float(right)
    return result([_interpolated(value, xs, ys, ends) for value in items(x, FLOAT64)], x._shape, FLOAT64)


def _interpolated(x: float, xs: list[float], ys: list[float], ends: tuple[float, float]) -> float:
    if x < xs[0] or x > xs[-1]:
        return ends[0] if x < xs[0] else ends[1]
    if len(xs) > 1 and is_nan(x):
        return x
    for at in range(len(xs) - 1):
        if x < xs[at + 1]:
            if x == xs[at]:
                return ys[at]
            slope = _divide(ys[at + 1] - ys[at], xs[at + 1] - xs[at])
            value = slope * (x - xs[at]) + ys[at]
            if is_nan(value):
                value = slope * (x - xs[at + 1]) + ys[at + 1]
            return ys[at] if is_nan(value) and ys[at] == ys[at + 1] else value
    return ys[-1]
