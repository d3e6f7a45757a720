"""Counts of values in bins."""

from typing import Any

from _prim import is_instance, to_index, type_of, unsupported

from ._array import ndarray
from ._calls import fix, operation, pin
from ._catalogue import find
from ._conversion import to_array
from ._dtypes import BOOL, FLOAT64, INT64, check_cast, common_dtype
from ._sorting import searchsorted
from ._storage import items, vector


@operation("weights")
def bincount(x: Any, /, weights: Any = None, minlength: Any = 0) -> Any:
    values = to_array(x)
    if type_of(x) is not ndarray and values._dtype.kind == "f":
        if values.size:
            unsupported("numpy.bincount of a list of floats")
        values = values.astype(INT64)
    if len(values._shape) != 1 or (weights is not None and len(weights._shape) != 1):
        raise ValueError("object too deep for desired array")
    check_cast(values._dtype, INT64, "same_kind")
    if to_index(minlength) < 0:
        raise ValueError("'minlength' must not be negative")
    return pin(values, lambda ready: _tally(items(ready, INT64), weights, minlength))


def _tally(places: list[int], weights: Any, least: int) -> Any:
    length = least
    for place in places:
        if place < 0:
            raise ValueError("'list' argument must have no negative elements")
        length = max(length, place + 1)
    if weights is None or not places:
        return fix(length, lambda n: vector([sum([(place == at) + 0 for place in places]) for at in range(n)], INT64))
    if weights._shape != (len(places),):
        raise ValueError("The weights and list don't have the same length.")

    def add_up(count: int) -> Any:
        totals = [0.0] * count
        for place, weight in zip(places, items(weights, FLOAT64)):
            totals[place] += weight
        return vector(totals, FLOAT64)

    return fix(length, add_up)


@operation("x bins")
def digitize(x: ndarray, bins: ndarray, right: Any = False) -> Any:
    if len(bins._shape) != 1:
        raise ValueError("object too deep for desired array")
    edges = bins.astype(FLOAT64)
    if (edges != edges).any():
        unsupported("numpy.digitize into bins with NaN")
    side = "left" if right else "right"
    if (edges[:-1] <= edges[1:]).all():
        return searchsorted(bins, x, side)
    if not (edges[:-1] >= edges[1:]).all():
        raise ValueError("bins must be monotonically increasing or decreasing")
    return len(bins) - searchsorted(bins[::-1], x, side)


def _even_edges(values: Any, count: int, ends: Any) -> Any:
    if count < 1:
        raise ValueError("`bins` must be positive, when an integer")
    low, high = ends if ends is not None else (values.min(), values.max()) if values.size else (0, 1)
    if low > high:
        raise ValueError("max must be larger than min in range parameter.")
    if not (find("isfinite")(low) and find("isfinite")(high)):
        raise ValueError(f"range of [{low}, {high}] is not finite")
    if common_dtype((values._dtype, float)) is not FLOAT64:
        unsupported("numpy.histogram of float32 in even bins")
    if low == high:
        low, high = low - 0.5, high + 0.5
    edges = find("linspace")(low, high, count + 1)
    if (edges[:-1] >= edges[1:]).any():
        raise ValueError(f"Too many bins for data range. Cannot create {count} finite-sized bins.")
    if not abs(edges[-1] - edges[0]) < 1e300:
        unsupported("numpy.histogram over a range that overflows")
    return edges


@operation("a")
def histogram(a: ndarray, bins: Any = 10, range: Any = None, density: Any = None) -> Any:
    if a._dtype is BOOL or is_instance(bins, str):
        unsupported("numpy.histogram of bools, or with bins by name")
    values, edges = a.ravel(), to_array(bins)
    if not edges._shape:
        edges = _even_edges(values, to_index(bins), range)
    elif len(edges._shape) > 1 or (edges[:-1] > edges[1:]).any():
        raise ValueError("`bins` must increase monotonically, when an array")
    elif edges.size == 0 or (edges != edges).any():
        unsupported("numpy.histogram with no edges, or with NaN among them")
    column = values[:, None]
    below = (column < edges).sum(0)
    below[-1] = (values <= edges[-1]).sum()
    counts = below[1:] - below[:-1]
    return (counts / (edges[1:] - edges[:-1]).astype(FLOAT64) / counts.sum() if density else counts), edges
