"""Arrays as sets."""

from typing import Any

from _prim import is_instance, unsupported

from ._array import ndarray
from ._calls import operation
from ._dtypes import BOOL, INT64, common_dtype, is_integer
from ._indexing import where_true
from ._joining import concatenate
from ._layout import size_of, to_axis
from ._shapes import moveaxis
from ._sorting import lexsort, sort_items, stable_order, with_any_zeros
from ._storage import items, make, vector


@operation("ar")
def unique(
    ar: ndarray, return_index: Any = False, return_inverse: Any = False, return_counts: Any = False, axis: Any = None
) -> Any:
    along = None if axis is None else to_axis(axis, len(ar._shape))
    wanted = (return_index, return_inverse, return_counts)
    if along is None or len(ar._shape) == 1:
        values = items(ar)
        order = stable_order(values) if return_index or return_inverse else None
        ordered = sort_items(values)
        are_first = [at == 0 or not _is_same(ordered[at - 1], ordered[at]) for at in range(len(values))]
        if ar._dtype.kind == "f" and not return_index:
            ordered = with_any_zeros(ordered)
        distinct = vector(where_true(are_first, ordered), ar._dtype)
        return _with_extras(distinct, are_first, order, ar._shape, wanted)
    moved = moveaxis(ar, along, 0)
    rows = moved.reshape(len(moved), size_of(moved._shape[1:]))
    if rows.size == 0 or (ar._dtype.kind == "f" and (rows != rows).any()):
        unsupported("numpy.unique along an axis of an array that is empty or has NaN")
    order = items(lexsort(rows.T[::-1]))
    rows = rows[order]
    are_first = [True, *items((rows[1:] != rows[:-1]).any(1))]
    distinct = moveaxis(moved[vector(where_true(are_first, order), INT64)].copy(), 0, along)
    return _with_extras(distinct, are_first, order, (len(order),), wanted)


def _is_same(x: Any, y: Any) -> Any:
    return (x == y) | ((x != x) & (y != y))


def _with_extras(distinct: Any, are_first: list[bool], order: Any, shape: Any, wanted: Any) -> Any:
    found = [distinct]
    count = len(are_first)
    if wanted[0]:
        found.append(vector(where_true(are_first, order), INT64))
    if wanted[1]:
        inverse, group = [0] * count, -1
        for at in range(count):
            group += are_first[at]
            inverse[order[at]] = group
        found.append(make(inverse, shape, INT64))
    if wanted[2]:
        sizes, size = [0] * count, 0
        for at in range(count - 1, -1, -1):
            sizes[at] = size = size + 1
            size = 0 if are_first[at] else size
        found.append(vector(where_true(are_first, sizes), INT64))
    return distinct if len(found) == 1 else tuple(found)


@operation("element")
def isin(element: ndarray, test_elements: Any, *, invert: Any = False) -> Any:
    if is_instance(test_elements, (set, frozenset, dict)):
        # It becomes one object, which no number equals.
        test_elements = []
    return _isin(element, test_elements, bool(invert))


@operation("tests", "isin")
def _isin(array: ndarray, tests: ndarray, invert: bool) -> Any:
    are_whole = is_integer(array._dtype) and is_integer(tests._dtype)
    dtype = None if are_whole else common_dtype((array._dtype, tests._dtype))
    members = items(tests, dtype)
    found = []
    for value in items(array, dtype):
        is_in = False
        for member in members:
            is_in |= value == member
        found.append(is_in != invert)
    return make(found, array._shape, BOOL)


@operation("ar1 ar2")
def union1d(ar1: ndarray, ar2: ndarray) -> Any:
    return unique(concatenate((ar1, ar2), None))


@operation("ar1 ar2")
def intersect1d(ar1: ndarray, ar2: ndarray) -> Any:
    dtype = common_dtype((ar1._dtype, ar2._dtype))
    if dtype.kind == "f" and ar1._dtype.kind != "f" and ar2._dtype.kind != "f":
        unsupported("numpy.intersect1d of int64 and uint64")
    both = union1d(ar1, ar2)
    return both[isin(both, ar1) & isin(both, ar2)]


@operation("ar1 ar2")
def setdiff1d(ar1: ndarray, ar2: ndarray) -> Any:
    distinct = unique(ar1)
    return distinct[isin(distinct, ar2, invert=True)]
