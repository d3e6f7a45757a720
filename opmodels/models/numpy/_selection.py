"""Functions that pick items by positions or by conditions."""

from typing import Any

from _prim import MISSING, choose, type_of, unsupported

from ._array import ndarray
from ._calls import operation, pin_all
from ._catalogue import find
from ._conversion import to_array
from ._creation import arange, tri, zeros
from ._dtypes import BOOL, INT64, check_cast, common_dtype, is_integer
from ._indexing import checked, to_indices, where_true
from ._joining import flat_or_along
from ._layout import common_shape, dense_strides, size_of, to_axis, to_shape, with_item
from ._shapes import atleast_1d, broadcast_arrays, diagonal, ravel
from ._storage import check_writeable, items, make, owning, result, result_order, store, stretched, vector
from ._ufunc import column, kind_of, shape_of, to_operand


def _position(index: int, length: int, axis: int, mode: str) -> int:
    if mode == "raise":
        return checked(index, length, axis)
    return index % length if mode == "wrap" else min(max(index, 0), length - 1)


def _check_mode(mode: Any) -> None:
    if mode not in ("raise", "wrap", "clip"):
        unsupported(f"the numpy mode {mode!r}")


@operation("a")
def take(a: ndarray, indices: Any, axis: Any = None, *, mode: Any = "raise") -> Any:
    _check_mode(mode)
    a, along = flat_or_along(a, axis)
    return _take(a, to_indices(indices), along, mode)


@operation("indices", "take")
def _take(array: ndarray, indices: ndarray, along: int, mode: str) -> Any:
    length, inner = array._shape[along], size_of(array._shape[along + 1 :])
    shape = with_item(array._shape, along, *indices._shape)
    if length == 0 and 0 not in shape:
        raise IndexError("cannot do a non-empty take from an empty axes.")
    if 0 in array._shape and 0 not in indices._shape:
        unsupported("numpy.take of some items from an empty array")
    chosen = [_position(index, length, along, mode) for index in items(indices)]
    values = items(array)
    blocks = [(block * length + at) * inner for block in range(size_of(array._shape[:along])) for at in chosen]
    return result([values[start + at] for start in blocks for at in range(inner)], shape, array._dtype)


@operation("a")
def compress(condition: Any, a: ndarray, axis: Any = None) -> Any:
    flags = to_array(condition)
    if len(flags._shape) != 1:
        raise ValueError("condition must be a 1-d array")
    return take(a, flatnonzero(flags), axis)


@operation("condition arr")
def extract(condition: ndarray, arr: ndarray) -> Any:
    return take(arr, flatnonzero(condition))


def _index_along_axis(array: ndarray, indices: Any, axis: Any) -> Any:
    if type_of(indices) is not ndarray:
        unsupported("numpy's indices along an axis that are no array")
    along = to_axis(axis, len(array._shape))
    if not is_integer(indices._dtype):
        raise IndexError("`indices` must be an integer array")
    if len(indices._shape) != len(array._shape):
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    grid = find("ix_")(*[arange(length) for length in array._shape])
    return with_item(grid, along, indices)


@operation("arr")
def take_along_axis(arr: ndarray, indices: Any, axis: Any = -1) -> Any:
    if axis is None:
        arr, axis = ravel(arr), 0
    return arr[_index_along_axis(arr, indices, axis)]


@operation()
def put_along_axis(arr: Any, indices: Any, values: Any, axis: Any) -> None:
    if axis is None or type_of(arr) is not ndarray:
        unsupported("numpy.put_along_axis without an array and an axis")
    arr[_index_along_axis(arr, indices, axis)] = values


def _check_target(array: Any, name: str) -> None:
    if type_of(array) is not ndarray:
        to_array(array)
        raise TypeError(f"{name}: first argument must be an array")
    check_writeable(array, name + ": output array")


@operation()
def put(a: Any, ind: Any, v: Any, mode: Any = "raise") -> None:
    _check_mode(mode)
    _check_target(a, "put")
    indices, size = to_indices(ind).ravel().tolist(), a.size
    if indices and size == 0:
        raise IndexError("cannot replace elements of an empty array")
    values = to_array(v, a._dtype).flatten()
    flat = a.flat
    for turn, index in enumerate(indices if values.size else ()):
        flat[_position(index, size, 0, mode)] = values[turn % values.size]


@operation("mask")
def putmask(a: Any, /, mask: ndarray, values: Any) -> None:
    _check_target(a, "putmask")
    if size_of(mask._shape) != a.size:
        raise ValueError("putmask: mask and data must be the same size")
    if type_of(values) is ndarray:
        check_cast(values._dtype, a._dtype, "safe")
    new = to_array(values, a._dtype).ravel().tolist()
    if new:
        pairs = enumerate(zip(items(mask, BOOL), items(a)))
        store(a, [choose(is_in, new[at % len(new)], old) for at, (is_in, old) in pairs])


@operation("a")
def nonzero(a: ndarray) -> Any:
    if not a._shape:
        raise ValueError("Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.")
    flags, steps = items(a, BOOL), dense_strides(a._shape)
    along = [[at // step % length for at in range(len(flags))] for step, length in zip(steps, a._shape)]
    found = [where_true(flags, indices) for indices in along]
    if len(found) == 1:
        return (vector(found[0], INT64),)
    # The results are the columns of one matrix.
    rows = [index for at in range(len(found[0])) for index in [indices[at] for indices in found]]
    return tuple(make(rows, (len(found[0]), len(found)), INT64).T)


@operation("a")
def flatnonzero(a: ndarray) -> Any:
    return nonzero(ravel(a))[0]


@operation("a")
def argwhere(a: ndarray) -> Any:
    return find("array")(nonzero(a)).T if a._shape else argwhere(atleast_1d(a))[:, :0]


@operation("condition")
def where(condition: ndarray, x: Any = MISSING, y: Any = MISSING, /) -> Any:
    if x is MISSING:
        return nonzero(condition)
    if y is MISSING:
        raise ValueError("either both or neither of x and y should be given")
    return pin_all((to_operand(x), to_operand(y)), lambda pair: _where(condition, *pair))


def _where(condition: ndarray, x: Any, y: Any) -> Any:
    dtype = common_dtype((kind_of(x), kind_of(y)))
    shape = common_shape([condition._shape, shape_of(x), shape_of(y)])
    rows = zip(stretched(condition, shape, BOOL), column(x, shape, dtype), column(y, shape, dtype))
    # Branching keeps what the condition says about the bounds of each side.
    values = [yes if is_true else no for is_true, yes, no in rows]
    return owning(make(values, shape, dtype, result_order(shape, (condition, x, y))))


@operation()
def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    if len(condlist) == 0:
        raise ValueError("select with an empty condition list is not possible")
    choices = [to_operand(each) for each in (*choicelist, default)]
    dtype = common_dtype([kind_of(each) for each in choices])
    conditions = broadcast_arrays(*condlist)
    choices = broadcast_arrays(*[to_array(each).astype(dtype) for each in choices])
    if any([each._dtype is not BOOL for each in conditions]):
        raise TypeError("invalid entry in condlist: should be boolean ndarray")
    chosen = choices[-1]
    for at in range(len(conditions) - 1, -1, -1):
        chosen = where(conditions[at], choices[at], chosen)
    return chosen.copy()


@operation("v")
def diag(v: ndarray, k: Any = 0) -> Any:
    if len(v._shape) == 2:
        return diagonal(v, k)
    if len(v._shape) != 1:
        raise ValueError("Input must be 1- or 2-d.")
    size, steps = v._shape[0] + abs(k), arange(v._shape[0])
    made = zeros((size, size), v._dtype)
    made[steps + max(-k, 0), steps + max(k, 0)] = v
    return made


@operation()
def fill_diagonal(a: Any, val: Any) -> None:
    if type_of(a) is not ndarray:
        unsupported("numpy.fill_diagonal of something that is no array")
    if len(a._shape) < 2:
        raise ValueError("array must be at least 2-d")
    if len(a._shape) > 2 and len(set(a._shape)) > 1:
        raise ValueError("All dimensions of input must be of equal length")
    step = sum(dense_strides(a._shape))
    a.flat[: min(a._shape) * step : step] = val


def _triangle(m: ndarray, k: int) -> Any:
    if not m._shape:
        raise TypeError("tri() missing 1 required positional argument: 'N'")
    return tri(*m._shape[-2:], k=k, dtype=bool)


@operation("m")
def tril(m: ndarray, k: Any = 0) -> Any:
    return where(_triangle(m, k), m, zeros(1, m._dtype))


@operation("m")
def triu(m: ndarray, k: Any = 0) -> Any:
    return where(_triangle(m, k - 1), zeros(1, m._dtype), m)


@operation()
def tril_indices(n: Any, k: Any = 0, m: Any = None) -> Any:
    return tuple([each.copy() for each in nonzero(tri(n, m, k, bool))])


@operation()
def triu_indices(n: Any, k: Any = 0, m: Any = None) -> Any:
    return tuple([each.copy() for each in nonzero(~tri(n, m, k - 1, bool))])


@operation()
def diag_indices(n: Any, ndim: Any = 2) -> Any:
    return (arange(n),) * ndim


def _whole(array: ndarray) -> Any:
    if array._dtype.kind == "f":
        raise TypeError("only int indices permitted")
    return array.astype(INT64)


@operation("indices")
def unravel_index(indices: ndarray, shape: Any) -> Any:
    lengths = to_shape(shape)
    if not lengths or 0 in lengths:
        unsupported("numpy.unravel_index for a shape with no axes or no items")
    flat = _whole(indices)
    if ((flat < 0) | (flat >= size_of(lengths))).any():
        raise ValueError(f"index is out of bounds for array with size {size_of(lengths)}")
    parts = find("stack")([flat // step % length for step, length in zip(dense_strides(lengths), lengths)], -1).copy()
    return tuple(find("moveaxis")(parts, -1, 0))


@operation()
def ravel_multi_index(multi_index: Any, dims: Any) -> Any:
    lengths = to_shape(dims)
    if len(multi_index) != len(lengths):
        raise ValueError(f"parameter multi_index must be a sequence of length {len(lengths)}")
    total = 0
    parts = broadcast_arrays(*[_whole(to_array(each)) for each in multi_index])
    for index, length, step in zip(parts, lengths, dense_strides(lengths)):
        if ((index < 0) | (index >= length)).any():
            raise ValueError("invalid entry in coordinates array")
        total = total + index * step
    return total


@operation("filt")
def _trim(filt: ndarray, trim: str) -> Any:
    if len(filt._shape) != 1 or trim not in ("fb", "bf", "f", "b"):
        unsupported("numpy.trim_zeros of more than one axis, or with this `trim`")
    kept = flatnonzero(filt).tolist()
    if not kept:
        return slice(0, 0)
    return slice(kept[0] if "f" in trim else None, kept[-1] + 1 if "b" in trim else None)


@operation()
def trim_zeros(filt: Any, trim: Any = "fb") -> Any:
    return filt[_trim(filt, trim)]
