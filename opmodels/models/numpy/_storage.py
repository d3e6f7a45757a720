"""Makes arrays and views, and reads and writes their items. All of it expects pinned arrays."""

from typing import Any

from _prim import is_concrete, new_object, unsupported

from . import _errors
from ._array import ndarray
from ._casting import cast_all
from ._layout import Shape, dense_strides, is_dense, order_like, pick, positions, shared_order, size_of
from ._layout import stretched_strides as _stretched
from ._scalars import make_scalar


def make(values: list[Any], shape: Shape, dtype: Any, order: Any = None) -> ndarray:
    """Make an array of values in C's order. It takes the list over."""
    array: ndarray = new_object(ndarray)
    strides = dense_strides(shape, order)
    if order is not None and not is_dense(shape, strides):
        values = [values[at] for at in positions(pick(shape, order), pick(dense_strides(shape), order), 0)]
    array._data, array._shape, array._strides, array._offset, array._dtype = values, shape, strides, 0, dtype
    array._owner, array._is_writeable, array._owns = None, True, False
    return array


def vector(values: list[Any], dtype: Any) -> ndarray:
    return make(values, (len(values),), dtype)


def owning(array: ndarray) -> ndarray:
    """Mark a new array whose `base` is known to be `None`. Many functions return views of a temporary instead."""
    array._owns = True
    return array


def view(array: ndarray, shape: Shape, strides: Shape, shift: int = 0) -> ndarray:
    made: ndarray = new_object(ndarray)
    made._data, made._shape, made._strides, made._dtype = array._data, shape, strides, array._dtype
    made._offset, made._is_writeable, made._owns = array._offset + shift, array._is_writeable, False
    made._owner = array if array._owner is None else array._owner
    return made


def read_only(array: ndarray) -> ndarray:
    array._is_writeable = False
    return array


def permuted(array: ndarray, axes: Any) -> ndarray:
    return view(array, pick(array._shape, axes), pick(array._strides, axes))


def items(array: ndarray, dtype: Any = None) -> list[Any]:
    """List the items in C's order, perhaps cast."""
    data, shape, offset = array._data, array._shape, array._offset
    if is_concrete((len(data), offset, shape)) and is_dense(shape, array._strides):
        values = data[offset : offset + size_of(shape)]
    else:
        values = [data[at] for at in positions(shape, array._strides, offset)]
    return values if dtype is None else cast_all(values, array._dtype, dtype)


def stretched_strides(array: ndarray, shape: Shape) -> Shape:
    return _stretched(array._shape, array._strides, shape)


def stretched(array: ndarray, shape: Shape, dtype: Any = None) -> list[Any]:
    """List the items as broadcast to a shape that they are known to fit."""
    if array._shape == shape:
        return items(array, dtype)
    values = items(array, dtype)
    if len(values) == 1:
        return values * size_of(shape)
    return [values[at] for at in positions(shape, _stretched(array._shape, dense_strides(array._shape), shape), 0)]


def result_order(shape: Shape, operands: Any) -> Any:
    """Give the order in which NumPy lays out the result of an elementwise operation."""
    if len(shape) < 2:
        return None
    return shared_order(len(shape), [stretched_strides(each, shape) for each in operands if type(each) is ndarray])


def copy_of(array: ndarray, dtype: Any = None, order: Any = "K") -> ndarray:
    layout = order_like(array._shape, array._strides, order)
    return owning(make(items(array, dtype), array._shape, dtype or array._dtype, layout))


def check_writeable(array: ndarray, what: str = "assignment destination") -> None:
    if array._is_writeable is True:
        return
    if not array._is_writeable:
        raise ValueError(what + " is read-only")
    _errors.warn("Numpy has detected that you (may be) writing to an array with overlapping memory", DeprecationWarning)


def refuse_stale_reads(reads: list[int], writes: list[int]) -> None:
    """For where NumPy copies item by item within one block of memory, and so may read what it has just written."""
    written = set()
    for source, target in zip(reads, writes):
        if source in written:
            unsupported("this assignment between parts of a numpy array that overlap")
        if source != target:
            written.add(target)


def store(array: ndarray, values: list[Any]) -> None:
    """Overwrite the items, in C's order."""
    data = array._data
    for at, value in zip(positions(array._shape, array._strides, array._offset), values):
        data[at] = value


def result(values: list[Any], shape: Shape, dtype: Any, order: Any = None) -> Any:
    """Make an array, or a scalar where there are no axes."""
    return make(values, shape, dtype, order) if shape else make_scalar(values[0], dtype)


def unwrapped(array: ndarray) -> Any:
    return array if array._shape else make_scalar(array._data[array._offset], array._dtype)


def lanes(array: ndarray, axes: Any, dtype: Any = None) -> list[list[Any]]:
    """List the items along `axes`, for each index of the other axes."""
    others = [axis for axis in range(len(array._shape)) if axis not in axes]
    values = items(permuted(array, [*others, *axes]), dtype)
    length = size_of(pick(array._shape, axes))
    return [values[lane * length : (lane + 1) * length] for lane in range(size_of(pick(array._shape, others)))]


def from_lanes(found: list[list[Any]], shape: Shape, axis: int, dtype: Any, order: Any = None) -> ndarray:
    """Undo `lanes` along one axis, whose new length `shape` gives."""
    values = [value for lane in found for value in lane]
    if axis < len(shape) - 1:
        moved = [*range(axis), *range(axis + 1, len(shape)), axis]
        values = [values[at] for at in positions(shape, dense_strides(shape, moved), 0)]
    return make(values, shape, dtype, order)
