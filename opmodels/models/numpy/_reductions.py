"""Sums, products, extremes and their positions."""

from typing import Any

from _prim import MISSING, choose

from . import _arithmetic, _errors
from ._array import ndarray
from ._calls import operation
from ._dtypes import BOOL, INT64
from ._folding import accumulate, reduce
from ._joining import flat_or_along
from ._layout import with_item
from ._shapes import diagonal
from ._storage import lanes, result


def without_nan(array: ndarray, instead: Any) -> Any:
    if array._dtype.kind != "f":
        return array
    filled = array.copy("K")
    filled[array != array] = instead
    return filled


def _total(name: str, function: Any, skips_nan: bool) -> Any:
    def total(
        a: Any, axis: Any = None, dtype: Any = None, *, keepdims: Any = False, initial: Any = MISSING, where: Any = True
    ) -> Any:
        a = without_nan(a, function.identity) if skips_nan else a
        return reduce(function, a, axis, dtype, keepdims=keepdims, initial=initial, where=where)

    return operation("a", name)(total)


def _extreme(name: str, function: Any) -> Any:
    def extreme(a: Any, axis: Any = None, *, keepdims: Any = False, initial: Any = MISSING, where: Any = True) -> Any:
        found = reduce(function, a, axis, keepdims=keepdims, initial=initial, where=where)
        if name[:3] == "nan" and _errors.is_watched() and (found != found).any():
            _errors.warn("All-NaN slice encountered")
        return found

    return operation("a", name)(extreme)


def _truth(name: str, function: Any) -> Any:
    def truth(a: Any, axis: Any = None, *, keepdims: Any = False, where: Any = True) -> Any:
        return reduce(function, a, axis, BOOL, keepdims=keepdims, where=where)

    return operation("a", name)(truth)


def _running(name: str, function: Any, skips_nan: bool) -> Any:
    def running(a: Any, axis: Any = None, dtype: Any = None) -> Any:
        a, along = flat_or_along(without_nan(a, function.identity) if skips_nan else a, axis)
        return accumulate(function, a, along, dtype)

    return operation("a", name)(running)


def _best(lane: list[Any], is_greatest: bool) -> int:
    """Give the first position of the extreme, or of a NaN."""
    best, place = lane[0], 0
    for at in range(1, len(lane)):
        value = lane[at]
        is_better = (best == best) & ((value != value) | (value > best if is_greatest else value < best))
        best, place = choose(is_better, value, best), choose(is_better, at, place)
    return place


def _position(name: str, is_greatest: bool, skips_nan: bool) -> Any:
    def position(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
        ndim = len(a._shape)
        a, along = flat_or_along(a, axis)
        if skips_nan and a._dtype.kind == "f" and a.size:
            if (a != a).all(along).any():
                raise ValueError("All-NaN slice encountered")
            a = without_nan(a, float("-inf" if is_greatest else "inf"))
        if a._shape[along] == 0:
            raise ValueError(f"attempt to get {name.removeprefix('nan')} of an empty sequence")
        shape = with_item(a._shape, along)
        if keepdims:
            shape = (1,) * ndim if axis is None or ndim == 0 else with_item(a._shape, along, 1)
        return result([_best(lane, is_greatest) for lane in lanes(a, (along,))], shape, INT64)

    return operation("a", name)(position)


sum_ = _total("sum", _arithmetic.add, False)
prod = _total("prod", _arithmetic.multiply, False)
nansum = _total("nansum", _arithmetic.add, True)
nanprod = _total("nanprod", _arithmetic.multiply, True)
max_ = _extreme("max", _arithmetic.maximum)
min_ = _extreme("min", _arithmetic.minimum)
nanmax = _extreme("nanmax", _arithmetic.fmax)
nanmin = _extreme("nanmin", _arithmetic.fmin)
any_ = _truth("any", _arithmetic.logical_or)
all_ = _truth("all", _arithmetic.logical_and)
cumsum = _running("cumsum", _arithmetic.add, False)
cumprod = _running("cumprod", _arithmetic.multiply, False)
nancumsum = _running("nancumsum", _arithmetic.add, True)
nancumprod = _running("nancumprod", _arithmetic.multiply, True)
argmax = _position("argmax", True, False)
argmin = _position("argmin", False, False)
nanargmax = _position("nanargmax", True, True)
nanargmin = _position("nanargmin", False, True)


@operation("a")
def ptp(a: ndarray, axis: Any = None, *, keepdims: Any = False) -> Any:
    return _arithmetic.subtract(max_(a, axis, keepdims=keepdims), min_(a, axis, keepdims=keepdims))


@operation("a")
def count_nonzero(a: ndarray, axis: Any = None, *, keepdims: Any = False) -> Any:
    return sum_(a.astype(BOOL, copy=False), axis, keepdims=keepdims)


@operation("a")
def trace(a: ndarray, offset: Any = 0, axis1: Any = 0, axis2: Any = 1, dtype: Any = None) -> Any:
    return sum_(diagonal(a, offset, axis1, axis2), -1, dtype)
