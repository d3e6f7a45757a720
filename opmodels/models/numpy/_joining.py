"""Functions that join, split, repeat and pad arrays."""

from typing import Any

from _prim import is_instance, type_of, unsupported

from ._array import ndarray
from ._calls import fix, operation, with_arrays
from ._conversion import to_array
from ._creation import arange, full_like, zeros
from ._dtypes import BOOL, INT64, check_cast, common_dtype, is_integer, storable
from ._indexing import checked, to_indices
from ._layout import order_like, size_of, to_axis, to_ints, to_shape, with_item
from ._selection import take
from ._shapes import atleast_1d, atleast_2d, atleast_3d, broadcast_to, expand_dims, moveaxis, ravel
from ._storage import copy_of, from_lanes, items, lanes, make, owning


@operation()
def concatenate(arrays: Any, /, axis: Any = 0, *, dtype: Any = None) -> Any:
    if axis is None and is_instance(arrays, (list, tuple)) and any([type_of(each) in (int, float) for each in arrays]):
        unsupported("numpy.concatenate of Python numbers")
    return with_arrays(arrays, lambda ready: _join(ready, axis, storable(dtype)))


def _join(arrays: Any, axis: Any, dtype: Any) -> Any:
    if not arrays:
        raise ValueError("need at least one array to concatenate")
    if axis is None:
        arrays, axis = [ravel(each) for each in arrays], 0
    first = arrays[0]._shape
    if not first:
        raise ValueError("zero-dimensional arrays cannot be concatenated")
    along = to_axis(axis, len(first))
    for each in arrays:
        if len(each._shape) != len(first):
            raise ValueError("all the input arrays must have same number of dimensions")
        if with_item(each._shape, along) != with_item(first, along):
            raise ValueError("all the input array dimensions except for the concatenation axis must match exactly")
    kind = dtype or common_dtype([each._dtype for each in arrays])
    for each in arrays:
        check_cast(each._dtype, kind, "same_kind")
    joined = [[x for lane in row for x in lane] for row in zip(*[lanes(each, (along,), kind) for each in arrays])]
    shape = with_item(first, along, sum([each._shape[along] for each in arrays]))
    return owning(from_lanes(joined, shape, along, kind, _joined_order(arrays, len(shape))))


def _joined_order(arrays: Any, ndim: int) -> list[int]:
    """Order the axes by the strides of the parts, and as in C where those disagree."""
    order: list[int] = []
    for axis in range(ndim):
        place = len(order)
        for earlier in range(len(order) - 1, -1, -1):
            other = order[earlier]
            long = [each._strides for each in arrays if each._shape[axis] != 1 and each._shape[other] != 1]
            if not all([abs(strides[axis]) > abs(strides[other]) for strides in long]):
                break
            if long:
                place = earlier
        order.insert(place, axis)
    return order


@operation()
def stack(arrays: Any, axis: Any = 0, *, dtype: Any = None) -> Any:
    def join(ready: Any) -> Any:
        if not ready:
            raise ValueError("need at least one array to stack")
        if any([each._shape != ready[0]._shape for each in ready]):
            raise ValueError("all input arrays must have the same shape")
        along = to_axis(axis, len(ready[0]._shape) + 1)
        return _join([expand_dims(each, along) for each in ready], along, storable(dtype))

    return with_arrays(arrays, join)


@operation()
def vstack(tup: Any, *, dtype: Any = None) -> Any:
    return with_arrays(tup, lambda ready: _join([atleast_2d(each) for each in ready], 0, storable(dtype)))


@operation()
def hstack(tup: Any, *, dtype: Any = None) -> Any:
    def join(ready: Any) -> Any:
        return _join([atleast_1d(each) for each in ready], int(bool(ready) and ready[0].ndim > 1), storable(dtype))

    return with_arrays(tup, join)


@operation()
def dstack(tup: Any) -> Any:
    return with_arrays(tup, lambda ready: _join([atleast_3d(each) for each in ready], 2, None))


@operation()
def column_stack(tup: Any) -> Any:
    return with_arrays(tup, lambda ready: _join([x if x.ndim > 1 else atleast_2d(x).T for x in ready], 1, None))


@operation("arr values")
def append(arr: ndarray, values: ndarray, axis: Any = None) -> Any:
    return _join((arr, values), axis, None)


def _index_along(axis: int, index: Any) -> Any:
    return (slice(None),) * axis + (index,)


def _length(array: ndarray, axis: Any) -> Any:
    # The splitting functions read the shape before they check the axis.
    return array._shape[axis]


@operation("ary")
def array_split(ary: ndarray, indices_or_sections: Any, axis: Any = 0) -> Any:
    length = _length(ary, axis)
    along = to_axis(axis, len(ary._shape))

    def cut(where: Any) -> Any:
        if is_instance(where, (list, tuple, range)):
            ends = [0, *where, length]
        elif int(where) <= 0:
            raise ValueError("number sections must be larger than 0.")
        else:
            size, extra = divmod(length, int(where))
            ends = [part * size + min(part, extra) for part in range(int(where) + 1)]
        return [ary[_index_along(along, slice(start, end))] for start, end in zip(ends, ends[1:])]

    return fix(indices_or_sections, cut)


@operation("ary")
def split(ary: ndarray, indices_or_sections: Any, axis: Any = 0) -> Any:
    where = indices_or_sections.tolist() if type_of(indices_or_sections) is ndarray else indices_or_sections
    if not is_instance(where, (list, tuple, range)) and _length(ary, axis) % where:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, where, axis)


@operation("ary")
def hsplit(ary: ndarray, indices_or_sections: Any) -> Any:
    if not ary._shape:
        raise ValueError("hsplit only works on arrays of 1 or more dimensions")
    return split(ary, indices_or_sections, int(len(ary._shape) > 1))


@operation("ary")
def vsplit(ary: ndarray, indices_or_sections: Any) -> Any:
    if len(ary._shape) < 2:
        raise ValueError("vsplit only works on arrays of 2 or more dimensions")
    return split(ary, indices_or_sections, 0)


@operation("x")
def unstack(x: ndarray, /, *, axis: Any = 0) -> Any:
    if not x._shape:
        raise ValueError("Input array must be at least 1-d.")
    return tuple(moveaxis(x, axis, 0))


def flat_or_along(array: ndarray, axis: Any) -> tuple[Any, int]:
    """Read an axis for which `None` flattens the array. One with no axes counts as one item."""
    if axis is None or not array._shape:
        array = ravel(array)
    return array, to_axis(0 if axis is None else axis, len(array._shape))


@operation("a")
def repeat(a: ndarray, repeats: Any, axis: Any = None) -> Any:
    a, along = flat_or_along(a, axis)
    length = a._shape[along]
    if type_of(repeats) is ndarray:
        check_cast(repeats._dtype, INT64, "safe")
    counts = to_indices(repeats)
    if len(counts._shape) > 1:
        raise ValueError("object too deep for desired array")
    counts = broadcast_to(counts, (length,)).tolist()
    if any([count < 0 for count in counts]):
        raise ValueError("repeats may not contain negative values.")
    is_even = len(counts) > 0 and to_array(repeats).size == 1

    def repeated(times: Any) -> Any:
        sources = [at for at in range(length) for _ in range(times if is_even else times[at])]
        return take(a, to_indices(sources), along)

    return fix(counts[0], repeated) if is_even else fix(sum(counts), lambda total: repeated(counts))


@operation("A")
def tile(A: ndarray, reps: Any) -> Any:
    counts = to_shape(reps)
    spare = len(counts) - len(A._shape)
    source, counts = A[(None,) * spare + (...,)], (1,) * -spare + counts
    if size_of(counts) == 1:
        return copy_of(source)
    for axis, count in enumerate(counts):
        source = take(source, to_indices(list(range(source._shape[axis])) * count), axis)
    return source


@operation("a")
def roll(a: ndarray, shift: Any, axis: Any = None) -> Any:
    if axis is None:
        return roll(ravel(a), shift, 0).reshape(a._shape)
    shifts, axes = to_ints(shift), [to_axis(each, len(a._shape)) for each in to_ints(axis)]
    if len(shifts) != len(axes) and 1 not in (len(shifts), len(axes)):
        raise ValueError("shape mismatch: objects cannot be broadcast to a single shape.")
    rolled = a
    for turn in range(max(len(shifts), len(axes)) if shifts and axes else 0):
        along, by = axes[turn % len(axes)], shifts[turn % len(shifts)]
        length = a._shape[along]
        rolled = take(rolled, to_indices([(at - by) % length for at in range(length)]), along)
    return make(items(rolled), a._shape, a._dtype, order_like(a._shape, a._strides, "K"))


def _own_order(array: ndarray, values: Any) -> Any:
    """Lay values out as in C, unless the array is laid out as in Fortran."""
    return values.copy("F" if order_like(array._shape, array._strides, "A") else "C")


def _edited(array: ndarray, axis: Any) -> tuple[Any, int]:
    array = ravel(array) if axis is None else array
    return array, to_axis(0 if axis is None else axis, len(array._shape))


@operation("arr")
def delete(arr: ndarray, obj: Any, axis: Any = None) -> Any:
    arr, along = _edited(arr, axis)
    kept = full_like(arange(arr._shape[along]), True, BOOL)
    if type_of(obj) is not slice:
        obj = to_array(obj) if type_of(obj) is ndarray or to_array(obj).size else to_indices(obj)
        if obj._dtype is BOOL and obj._shape != kept._shape:
            raise ValueError("boolean array argument obj to delete must be one dimensional and match the axis length")
    kept[obj] = False
    left = arr[_index_along(along, kept)]
    return _own_order(arr, left) if type_of(obj) is slice or obj.size == 1 and obj._dtype is not BOOL else left


@operation("arr")
def insert(arr: ndarray, obj: Any, values: Any, axis: Any = None) -> Any:
    arr, along = _edited(arr, axis)
    if type_of(obj) is slice or not is_integer(to_array(obj)._dtype) or to_array(obj).ndim > 1:
        unsupported("numpy.insert at anything but integers")
    return _insert(arr, to_indices(obj), values, along)


@operation("places", "insert")
def _insert(array: ndarray, places: ndarray, values: Any, along: int) -> Any:
    length = array._shape[along]
    starts = [at + length if at < 0 else at for at in items(places)]
    if len(starts) == 1:
        if not 0 <= starts[0] <= length:
            checked(items(places)[0], length, along)
        values = to_array(values, array._dtype)
        values = values[(None,) * (len(array._shape) - len(values._shape)) + (...,)]
        values = values if places._shape else moveaxis(values, 0, along)
        count = values._shape[along]
        targets: Any = slice(starts[0], starts[0] + count)
    else:
        if not all([0 <= start <= length for start in starts]):
            unsupported("numpy.insert at several positions, of which one is out of bounds")
        count = len(starts)
        ahead = [sum([(other, j) < (start, i) for j, other in enumerate(starts)]) for i, start in enumerate(starts)]
        targets = to_indices([start + shift for start, shift in zip(starts, ahead)])
    made = _own_order(array, zeros(with_item(array._shape, along, length + count), array._dtype))
    is_old = full_like(arange(length + count), True, BOOL)
    is_old[targets] = False
    made[_index_along(along, targets)] = values
    made[_index_along(along, is_old)] = array
    return made


def _pairs(value: Any, ndim: int) -> Any:
    """Read one value, a pair, or a pair for each axis."""
    return broadcast_to(to_array(value), (ndim, 2)).tolist()


def _source(at: int, length: int, mode: str) -> int:
    """Give the position from which a mode fills one outside the axis."""
    if mode == "edge" or length == 1:
        return min(max(at, 0), length - 1)
    if mode == "wrap":
        return at % length
    period = 2 * length - 2 if mode == "reflect" else 2 * length
    return min(at % period, period - at % period - (mode == "symmetric"))


@operation("array")
def pad(array: ndarray, pad_width: Any, mode: Any = "constant", *, constant_values: Any = None) -> Any:
    if mode not in ("constant", "edge", "wrap", "reflect", "symmetric") or type_of(pad_width) is dict:
        unsupported(f"numpy.pad with the mode {mode!r}, or with widths in a dict")
    if to_array(pad_width)._dtype.kind != "i":
        raise TypeError("`pad_width` must be of integral type.")
    if (to_array(pad_width) < 0).any():
        raise ValueError("index can't contain negative values")
    if mode != "constant" and constant_values is not None:
        raise ValueError(f"unsupported keyword arguments for mode '{mode}': {{'constant_values'}}")
    fills = broadcast_to(0 if constant_values is None else constant_values, (len(array._shape), 2))
    return fix(_pairs(pad_width, len(array._shape)), lambda widths: _padded(array, widths, mode, fills))


def _padded(array: ndarray, widths: Any, mode: str, fills: Any) -> Any:
    padded = array
    for axis, (before, after) in enumerate(widths):
        length = array._shape[axis]
        if mode == "constant":
            grown = zeros(with_item(padded._shape, axis, before + length + after), array._dtype)
            grown[_index_along(axis, slice(0, before))] = fills[axis, 0]
            grown[_index_along(axis, slice(before, before + length))] = padded
            grown[_index_along(axis, slice(before + length, None))] = fills[axis, 1]
            padded = grown
        elif length == 0 and before + after > 0:
            raise ValueError(f"can't extend empty axis {axis} using modes other than 'constant' or 'empty'")
        else:
            sources = [_source(at, length, mode) for at in range(-before, length + after)]
            padded = take(padded, to_indices(sources), axis)
    return _own_order(array, padded)
