"""Functions that give another view of the same items, where they can."""

from typing import Any

from _prim import is_instance, unsupported

from . import _errors
from ._array import ndarray
from ._calls import operation
from ._layout import (
    Shape,
    broadcast_shape,
    common_shape,
    is_dense,
    pick,
    positions,
    size_of,
    spell_shape,
    strides_for,
    to_axes,
    to_axis,
    to_ints,
    to_letter,
    to_shape,
    with_item,
)
from ._scalars import generic
from ._storage import items, make, permuted, read_only, stretched_strides, vector, view


@operation("a")
def shape_(a: ndarray) -> Any:
    return a._shape


@operation("a")
def ndim(a: ndarray) -> Any:
    return len(a._shape)


@operation("a")
def size(a: ndarray, axis: Any = None) -> Any:
    return size_of(pick(a._shape, to_axes(axis, len(a._shape), True)))


def _resolved(array: ndarray, shape: Any) -> Shape:
    """Work out the one length that may be left open."""
    wanted, total = to_ints(shape), size_of(array._shape)
    unknown = [axis for axis, length in enumerate(wanted) if length < 0]
    if len(unknown) > 1:
        raise ValueError("can only specify one unknown dimension")
    known = size_of([length for length in wanted if length >= 0])
    if (known == 0 or total % known) if unknown else known != total:
        raise ValueError(f"cannot reshape array of size {total} into shape {spell_shape(wanted)}")
    return with_item(wanted, unknown[0], total // known) if unknown else wanted


def _is_fortran(array: ndarray, order: Any) -> bool:
    letter = to_letter(order, "C")
    if letter == "A":
        return not is_dense(array._shape, array._strides) and is_dense(array._shape[::-1], array._strides[::-1])
    return letter == "F"


@operation()
def reshape(a: Any, /, shape: Any, order: Any = "C", *, copy: Any = None) -> Any:
    return a.reshape(shape, order=order) if is_instance(a, generic) else reshape_array(a, shape, order, copy)


@operation("a", "reshape")
def reshape_array(a: ndarray, shape: Any, order: Any, copy: Any) -> Any:
    if to_letter(order, "C") == "K":
        raise ValueError("order 'K' is not permitted for reshaping")
    if shape is None:
        unsupported("numpy.reshape to None")
    wanted = _resolved(a, shape)
    if _is_fortran(a, order):
        return reshape_array(a.T, wanted[::-1], "C", copy).T
    strides = None if copy else strides_for(a._shape, a._strides, wanted)
    if strides is not None:
        return view(a, wanted, strides)
    if copy is not None and not copy:
        raise ValueError("Unable to avoid creating a copy while reshaping.")
    return make(items(a), wanted, a._dtype)


@operation("array", "ndarray.shape")
def set_shape(array: ndarray, shape: Any) -> None:
    _errors.warn("Setting the shape on a NumPy array has been deprecated in NumPy 2.5.", DeprecationWarning)
    wanted = _resolved(array, shape)
    strides = strides_for(array._shape, array._strides, wanted)
    if strides is None:
        raise AttributeError("Incompatible shape for in-place modification. Use `.reshape()` to make a copy.")
    array._shape, array._strides = wanted, strides


def in_order(array: ndarray, order: Any) -> Any:
    """Give a view whose items in C's order are the array's in another."""
    if to_letter(order, "C") == "K":
        return permuted(array, sorted(range(len(array._shape)), key=lambda axis: -abs(array._strides[axis])))
    return array.T if _is_fortran(array, order) else array


@operation("a")
def ravel(a: ndarray, order: Any = "C") -> Any:
    if order == "K" and 0 in a._strides:
        unsupported("numpy.ravel of a broadcast array in the order 'K'")
    a = in_order(a, order)
    return view(a, (size_of(a._shape),), (1,)) if is_dense(a._shape, a._strides) else vector(items(a), a._dtype)


@operation("a")
def transpose(a: ndarray, axes: Any = None) -> Any:
    if axes is None:
        return a.T
    order = to_ints(axes)
    if len(order) != len(a._shape):
        raise ValueError("axes don't match array")
    return permuted(a, to_axes(order, len(order)))


@operation("x")
def matrix_transpose(x: ndarray, /) -> Any:
    if len(x._shape) < 2:
        raise ValueError("matrix transpose with ndim < 2 is undefined")
    return swapaxes(x, -1, -2)


@operation("a")
def swapaxes(a: ndarray, axis1: Any, axis2: Any) -> Any:
    order = list(range(len(a._shape)))
    first, second = to_axis(axis1, len(order)), to_axis(axis2, len(order))
    order[first], order[second] = second, first
    return permuted(a, order)


@operation("a")
def moveaxis(a: ndarray, source: Any, destination: Any) -> Any:
    count = len(a._shape)
    sources, targets = to_axes(to_ints(source), count), to_axes(to_ints(destination), count)
    if len(sources) != len(targets):
        raise ValueError("`source` and `destination` arguments must have the same number of elements")
    rest = iter([axis for axis in range(count) if axis not in sources])
    return permuted(a, [sources[targets.index(axis)] if axis in targets else next(rest) for axis in range(count)])


@operation()
def squeeze(a: Any, axis: Any = None) -> Any:
    return a if is_instance(a, generic) and axis is None else _squeeze(a, axis)


@operation("a", "squeeze")
def _squeeze(a: ndarray, axis: Any) -> Any:
    dropped = () if not a._shape and (axis == 0 or axis == -1) else to_axes(axis, len(a._shape))
    if axis is not None and size_of(pick(a._shape, dropped)) != 1:
        raise ValueError("cannot select an axis to squeeze out which has size not equal to one")
    kept = [each for each, length in enumerate(a._shape) if length != 1 or each not in dropped]
    return a if len(kept) == len(a._shape) else permuted(a, kept)


@operation("a")
def expand_dims(a: ndarray, axis: Any) -> Any:
    added = to_ints(axis)
    count = len(a._shape) + len(added)
    added = to_axes(added, count)
    return a[(*[None if each in added else slice(None) for each in range(count)], ...)]


def _at_least(arrays: Any, indices: Any) -> Any:
    found = [each[indices[len(each._shape)]] if len(each._shape) < len(indices) else each for each in arrays]
    return found[0] if len(found) == 1 else tuple(found)


@operation("arys")
def atleast_1d(*arys: ndarray) -> Any:
    return _at_least(arys, [None])


@operation("arys")
def atleast_2d(*arys: ndarray) -> Any:
    return _at_least(arys, [(None, None), None])


@operation("arys")
def atleast_3d(*arys: ndarray) -> Any:
    return _at_least(arys, [(None, None, None), (None, ..., None), (..., None)])


@operation("array")
def broadcast_to(array: ndarray, shape: Any, subok: Any = False) -> Any:
    wanted = to_shape(shape)
    if broadcast_shape([array._shape, wanted]) != wanted:
        raise ValueError(f"an array of shape {spell_shape(array._shape)} cannot be broadcast to {spell_shape(wanted)}")
    return read_only(view(array, wanted, stretched_strides(array, wanted)))


@operation()
def broadcast_shapes(*shape: Any) -> Any:
    return common_shape([to_shape(each) for each in shape])


@operation("args")
def broadcast_arrays(*args: ndarray) -> Any:
    shape = common_shape([each._shape for each in args])
    return tuple([each if each._shape == shape else _stretched_view(each, shape) for each in args])


def _stretched_view(array: ndarray, shape: Shape) -> ndarray:
    made = view(array, shape, stretched_strides(array, shape))
    made._is_writeable = array._is_writeable and "deprecated"
    return made


@operation("m")
def flip(m: ndarray, axis: Any = None) -> Any:
    axes = to_axes(axis, len(m._shape), True)
    return m[tuple([slice(None, None, -1 if each in axes else 1) for each in range(len(m._shape))])]


@operation("m")
def flipud(m: ndarray) -> Any:
    if len(m._shape) < 1:
        raise ValueError("Input must be >= 1-d.")
    return m[::-1]


@operation("m")
def fliplr(m: ndarray) -> Any:
    if len(m._shape) < 2:
        raise ValueError("Input must be >= 2-d.")
    return m[:, ::-1]


@operation("m")
def rot90(m: ndarray, k: Any = 1, axes: Any = (0, 1)) -> Any:
    count = len(m._shape)
    if len(axes) != 2 or not all([-count <= axis < count for axis in axes]) or (axes[0] - axes[1]) % count == 0:
        raise ValueError(f"Axes={axes} must be two different axes of an array of ndim={count}.")
    turned = m[:]
    for _ in range(k % 4):
        turned = swapaxes(flip(turned, axes[1]), axes[0], axes[1])
    return turned


@operation("a")
def diagonal(a: ndarray, offset: Any = 0, axis1: Any = 0, axis2: Any = 1) -> Any:
    if len(a._shape) < 2:
        raise ValueError("diag requires an array of at least two dimensions")
    rows, columns = to_axis(axis1, len(a._shape)), to_axis(axis2, len(a._shape))
    if rows == columns:
        raise ValueError("axis1 and axis2 cannot be the same")
    (offset,) = to_ints(offset)
    down, right = max(-offset, 0), max(offset, 0)
    length = max(min(a._shape[rows] - down, a._shape[columns] - right), 0)
    others = [axis for axis in range(len(a._shape)) if axis != rows and axis != columns]
    strides = (*pick(a._strides, others), a._strides[rows] + a._strides[columns])
    shift = down * a._strides[rows] + right * a._strides[columns] if length else 0
    return read_only(view(a, (*pick(a._shape, others), length), strides, shift))


@operation("x", "lib.stride_tricks.sliding_window_view")
def sliding_window_view(x: ndarray, window_shape: Any, axis: Any = None) -> Any:
    widths = to_shape(window_shape)
    axes = range(len(x._shape)) if axis is None else [to_axis(each, len(x._shape)) for each in to_ints(axis)]
    if len(axes) != len(widths):
        raise ValueError("Must provide matching length window_shape and axis")
    lengths = list(x._shape)
    for along, width in zip(axes, widths):
        if lengths[along] < width:
            raise ValueError("window shape cannot be larger than input array shape")
        lengths[along] -= width - 1
    return read_only(view(x, (*lengths, *widths), x._strides + pick(x._strides, axes)))


def _places(array: ndarray) -> list[int]:
    return positions(array._shape, array._strides, array._offset)


@operation("a b")
def shares_memory(a: ndarray, b: ndarray, /) -> Any:
    if a._data is not b._data:
        return False
    places = _places(b)
    return any([place in places for place in _places(a)])


@operation("a b")
def may_share_memory(a: ndarray, b: ndarray, /) -> Any:
    if a._data is not b._data or 0 in a._shape or 0 in b._shape:
        return False
    first, second = _places(a), _places(b)
    return min(first) <= max(second) and min(second) <= max(first)
