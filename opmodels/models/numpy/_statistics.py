"""Means, spreads and quantiles."""

from typing import Any

from _prim import choose, type_of, unsupported
from _prim.numeric import floor, is_nan, to_float

from . import _errors
from ._arithmetic import divide, multiply, sqrt
from ._array import ndarray
from ._calls import operation, pin
from ._casting import pack
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT64, INT64, common_dtype, storable
from ._layout import pick, size_of, to_axes
from ._reductions import sum_, without_nan
from ._scalars import make_scalar
from ._sorting import sort
from ._storage import items, lanes, make, permuted, unwrapped, vector


def _float_dtype(array: ndarray, dtype: Any) -> Any:
    wanted = storable(dtype, array._dtype if array._dtype.kind == "f" else FLOAT64)
    if wanted.kind != "f":
        unsupported("a numpy mean or variance in an integer dtype")
    return wanted


def _count(array: ndarray, axis: Any) -> Any:
    return make_scalar(size_of(pick(array._shape, to_axes(axis, len(array._shape)))), INT64)


def _share(total: Any, count: Any) -> Any:
    """Divide, and keep the dtype and the layout."""
    return divide(total, count, out=total) if type_of(total) is ndarray else (total / count).astype(total._dtype)


@operation("a")
def mean(a: ndarray, axis: Any = None, dtype: Any = None, *, keepdims: Any = False) -> Any:
    count = _count(a, axis)
    if count == 0:
        _errors.warn("Mean of empty slice")
    return _share(sum_(a, axis, _float_dtype(a, dtype), keepdims=keepdims), count)


@operation("a")
def var(a: ndarray, axis: Any = None, dtype: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    count, kind = _count(a, axis), _float_dtype(a, dtype)
    if ddof >= count:
        _errors.warn("Degrees of freedom <= 0 for slice")
    gaps = a - _share(sum_(a, axis, kind, keepdims=True), count)
    return _share(sum_(gaps * gaps, axis, kind, keepdims=keepdims), find("maximum")(count - ddof, 0))


@operation("a")
def std(a: ndarray, axis: Any = None, dtype: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    return sqrt(var(a, axis, dtype, ddof=ddof, keepdims=keepdims))


@operation("a")
def nanmean(a: ndarray, axis: Any = None, *, keepdims: Any = False) -> Any:
    if a._dtype.kind != "f":
        return mean(a, axis, keepdims=keepdims)
    count = sum_(a == a, axis, keepdims=keepdims)
    with _errors.errstate(invalid="ignore", divide="ignore"):
        found = _share(sum_(without_nan(a, 0), axis, keepdims=keepdims), count)
    if _errors.is_watched() and (count == 0).any():
        _errors.warn("Mean of empty slice")
    return found


@operation("a")
def nanvar(a: ndarray, axis: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    if a._dtype.kind != "f":
        return var(a, axis, ddof=ddof, keepdims=keepdims)
    gaps = without_nan(a, 0)
    with _errors.errstate(invalid="ignore", divide="ignore"):
        centre = _share(sum_(gaps, axis, keepdims=True), sum_(a == a, axis, keepdims=True))
    gaps -= centre
    gaps[a != a] = 0
    freedom = sum_(a == a, axis, keepdims=keepdims) - ddof
    total = sum_(gaps * gaps, axis, keepdims=keepdims)
    with _errors.errstate(invalid="ignore", divide="ignore"):
        found = to_array(_share(total, freedom))
    if _errors.is_watched() and (freedom <= 0).any():
        _errors.warn("Degrees of freedom <= 0 for slice.")
    found[freedom <= 0] = float("nan")
    return unwrapped(found)


@operation("a")
def nanstd(a: ndarray, axis: Any = None, *, ddof: Any = 0, keepdims: Any = False) -> Any:
    return sqrt(nanvar(a, axis, ddof=ddof, keepdims=keepdims))


@operation("a weights")
def average(a: ndarray, axis: Any = None, weights: Any = None, *, keepdims: Any = False) -> Any:
    axes = None if axis is None else to_axes(axis, len(a._shape), True)
    if weights is None:
        found = mean(a, axes, keepdims=keepdims)
        if found.size == 0:
            raise ZeroDivisionError("division by zero")
        return found
    if weights._shape != a._shape:
        if axes is None:
            raise TypeError("Axis must be specified when shapes of a and weights differ.")
        if weights._shape != pick(a._shape, axes):
            raise ValueError("Shape of weights must be consistent with shape of a along specified axis.")
        weights = permuted(weights, sorted(range(len(axes)), key=axes.__getitem__))
        weights = weights.reshape([length if each in axes else 1 for each, length in enumerate(a._shape)])
    dtype = common_dtype((_float_dtype(a, None), weights._dtype))
    total = sum_(weights, axes, dtype, keepdims=keepdims)
    if (total == 0).any():
        raise ZeroDivisionError("Weights sum to zero, can't be normalized")
    return sum_(multiply(a, weights, dtype=dtype), axes, keepdims=keepdims) / total


# Order statistics


def _of_lanes(array: ndarray, axis: Any, keepdims: Any, skips_nan: bool, measure: Any, dtype: Any, inner: Any) -> Any:
    """Apply `measure` to each sorted lane that has no NaN. It gives a list of scalars, whose shape is `inner`."""
    axes = to_axes(axis, len(array._shape), True)
    kept = [1 if each in axes else length for each, length in enumerate(array._shape) if keepdims or each not in axes]
    if 0 in array._shape and (skips_nan or 0 in kept or len(axes) > 1):
        unsupported("a numpy median or quantile of this empty array")
    missing = [float("nan")] * size_of(inner)

    def of_lane(lane: Any) -> Any:
        if lane._shape[0] == 0 and skips_nan:
            _errors.warn("All-NaN slice encountered")
            return missing
        ordered = sort(lane)
        values = [pack(each, dtype) for each in measure(ordered)]
        if lane._shape[0] and lane._dtype.kind == "f" and is_nan(items(ordered)[-1]):
            return missing
        return values

    found = []
    for values in lanes(array, axes):
        lane = vector(values, array._dtype)
        found.append(pin(lane[lane == lane] if skips_nan else lane, of_lane))
    return unwrapped(make([row[at] for at in range(len(missing)) for row in found], (*inner, *kept), dtype))


def _median(name: str, skips_nan: bool) -> Any:
    def median(a: Any, axis: Any = None, *, keepdims: Any = False) -> Any:
        def middle(lane: Any) -> Any:
            return [mean(lane[(len(lane) - 1) // 2 : len(lane) // 2 + 1])]

        return _of_lanes(a, axis, keepdims, skips_nan, middle, _float_dtype(a, None), ())

    return operation("a", name)(median)


def _between(lane: Any, share: float, is_weak: bool) -> Any:
    last = len(lane) - 1
    place = last * share
    below = floor(place)
    low, high = lane[min(below, last)], lane[min(below + 1, last)]
    # At the top NumPy measures from the index -1.
    part: Any = place + 1 if place >= last else place - to_float(below)
    part = part if is_weak else make_scalar(part, FLOAT64)
    gap = high - low
    return high - gap * (1 - part) if part >= 0.5 else low + gap * part


def _quantile(name: str, whole: int, skips_nan: bool) -> Any:
    def quantile(a: Any, q: Any, axis: Any = None, *, method: Any = "linear", keepdims: Any = False) -> Any:
        if method != "linear":
            unsupported(f"numpy.{name} by the method {method!r}")
        is_weak = type_of(q) is int or type_of(q) is float
        shares = to_array(q)
        if a._dtype is BOOL or (shares._dtype is not FLOAT64 and (whole == 1 or shares._dtype is not INT64)):
            unsupported(f"numpy.{name} of bools, or at shares of the dtype {shares._dtype.name}")
        shares = to_array(shares / whole)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise ValueError(f"{'Quantiles' if whole == 1 else 'Percentiles'} must be in the range [0, {whole}]")
        if len(shares._shape) > 1:
            unsupported(f"numpy.{name} at a matrix of shares")
        dtype = a._dtype if is_weak and a._dtype.kind == "f" else FLOAT64

        def at_shares(ready: ndarray) -> Any:
            def measure(lane: Any) -> Any:
                if len(lane) == 0:
                    raise IndexError("index -1 is out of bounds for axis 0 with size 0")
                return [_between(lane, share, is_weak) for share in items(ready)]

            return _of_lanes(a, axis, keepdims, skips_nan, measure, dtype, ready._shape)

        return pin(shares, at_shares)

    return operation("a", name)(quantile)


median = _median("median", False)
nanmedian = _median("nanmedian", True)
percentile = _quantile("percentile", 100, False)
nanpercentile = _quantile("nanpercentile", 100, True)
quantile = _quantile("quantile", 1, False)
nanquantile = _quantile("nanquantile", 1, True)

# Covariance


@operation("m y")
def cov(m: ndarray, y: Any = None, rowvar: Any = True, bias: Any = False, ddof: Any = None) -> Any:
    if len(m._shape) > 2 or (y is not None and len(y._shape) > 2):
        raise ValueError("m has more than 2 dimensions")
    parts = [find("atleast_2d")(each).astype(FLOAT64) for each in (m, y) if each is not None]
    if parts[0].size == 0 or (not rowvar and y is not None) or (ddof is not None and type_of(ddof) is not int):
        unsupported("numpy.cov of no data, of two sets of columns, or with a `ddof` that is no int")
    rows = parts[0].T if not rowvar and len(m._shape) != 1 else parts[0]
    rows = rows if y is None else find("concatenate")((rows, parts[1]))
    freedom = rows._shape[1] - (ddof if ddof is not None else 0 if bias else 1)
    if freedom <= 0:
        _errors.warn("Degrees of freedom <= 0 for slice")
    rows -= mean(rows, 1)[:, None]
    return (find("dot")(rows, rows.T) * divide(1, choose(freedom <= 0, 0, freedom))).squeeze()


@operation("x y")
def corrcoef(x: ndarray, y: Any = None, rowvar: Any = True) -> Any:
    table = cov(x, y, rowvar)
    if not table._shape:
        return table / table
    spread = sqrt(table.diagonal())
    return (table / spread[:, None] / spread).clip(-1, 1)
