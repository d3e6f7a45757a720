"""Basic indexing, which gives views, and indexing by arrays and masks, which copies."""

from typing import Any

from _prim import MISSING, choose, concretize, is_instance, special, to_index, type_of, unsupported

from ._array import ndarray
from ._calls import fix, pin, pin_all
from ._casting import pack
from ._conversion import to_array
from ._dtypes import BOOL, INT64, is_integer
from ._layout import Shape, broadcast_shape, positions, size_of, spell_shape
from ._scalars import bool_, generic, integer, make_scalar
from ._storage import check_writeable, items, make, refuse_stale_reads, result_order, store, stretched, vector, view

_INVALID = (
    "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid "
    "indices"
)


def checked(index: int, length: int, axis: int) -> int:
    if (index < -length) | (index >= length):
        raise IndexError(f"index {index} is out of bounds for axis {axis} with size {length}")
    return index + length if index < 0 else index


def row(array: ndarray, index: int) -> Any:
    """Index the first axis, within its bounds. The array need not be pinned."""
    shift = index * array._strides[0]
    if len(array._shape) == 1:
        return make_scalar(array._data[array._offset + shift], array._dtype)
    return view(array, array._shape[1:], array._strides[1:], shift)


def _place(array: ndarray, index: Any) -> Any:
    """Give the position that an int for each axis selects, or `None` for any other index. This pins nothing."""
    parts = index if type_of(index) is tuple else (index,)
    if len(parts) != len(array._shape):
        return None
    for part in parts:
        if type_of(part) is not int and not is_instance(part, integer):
            return None
    place = array._offset
    for axis in range(len(parts)):
        place += checked(_word(parts[axis]), array._shape[axis], axis) * array._strides[axis]
    return place


def _word(index: Any) -> int:
    number = to_index(index)
    if (number < INT64._low) | (number > INT64._high):
        unsupported("an index of a numpy array that does not fit int64")
    return number


def get_item(array: ndarray, index: Any) -> Any:
    place = _place(array, index)
    if place is not None:
        return make_scalar(array._data[place], array._dtype)
    if type_of(index) is int and array._shape:
        return row(array, checked(_word(index), array._shape[0], 0))
    return _with_parts(array, index, _get)


def set_item(array: ndarray, index: Any, value: Any) -> None:
    check_writeable(array)
    place = _place(array, index)
    if place is None:
        _with_parts(array, index, lambda ready, parts: _set(ready, parts, value))
    else:
        array._data[place] = to_item(value, array._dtype)


def to_item(value: Any, dtype: Any) -> Any:
    if type_of(value) is ndarray and not value._shape:
        return pin(value, lambda array: items(array, dtype)[0])
    if is_instance(value, (ndarray, list, tuple)):
        if dtype is BOOL:
            return bool(value)
        if dtype.kind != "f" and type_of(value) is not ndarray:
            raise TypeError(f"int() argument must be a real number, not '{type(value).__name__}'")
        raise ValueError("setting an array element with a sequence.")
    return pack(value, dtype)


def _with_parts(array: ndarray, index: Any, then: Any) -> Any:
    parts = index if is_instance(index, tuple) else (index,)

    def with_count(count: int) -> Any:
        converted = [_to_part(parts[position]) for position in range(count)]
        return pin_all([array, *converted], lambda ready: then(ready[0], ready[1:]))

    return concretize(with_count, len(parts))


def _to_part(part: Any) -> Any:
    """Give an int, a slice, `None`, the ellipsis, or an array of ints or bools."""
    cls = type_of(part)
    if part is None or part is ... or cls is slice:
        return part
    if cls is bool or cls is bool_:
        return to_array(part)
    if cls is ndarray:
        if part._dtype.kind == "f":
            raise IndexError("arrays used as indices must be of integer (or boolean) type")
        return part
    if special(part, "__index__") is not MISSING:
        return _word(part)
    if is_instance(part, (float, str, generic)):
        raise IndexError(_INVALID)
    array = to_array(part)
    if array.size == 0:
        return to_array(array, INT64)
    if array._dtype.kind == "f":
        raise IndexError(_INVALID)
    return array


class _Selection:
    """An index, taken apart. `shape`, `strides` and `shift` give the view that its basic parts select."""

    def __init__(self, array: ndarray, parts: Any) -> None:
        self.shape: Shape = ()
        self.strides: Shape = ()
        self.shift = 0
        self.arrays: list[Any] = []
        self.targets: list[tuple[int, int, int]] = []
        """The length, the stride and the number of the axis that each array indexes."""
        self.place: Any = None
        """Where the axes of the arrays go among the others."""
        self.has_ellipsis = False
        used = 0
        for part in parts:
            if part is ...:
                if self.has_ellipsis:
                    raise IndexError("an index can only have a single ellipsis ('...')")
                self.has_ellipsis = True
            elif part is not None:
                used += len(part._shape) if _is_mask(part) else 1
        ndim = len(array._shape)
        if used > ndim:
            raise IndexError(f"too many indices for array: array is {ndim}-dimensional, but {used} were indexed")
        axis = 0
        groups, was_advanced = 0, False
        for part in parts if self.has_ellipsis else (*parts, ...):
            is_advanced = type_of(part) is int or type_of(part) is ndarray
            if is_advanced and not was_advanced:
                groups += 1
                self.place = len(self.shape) if groups == 1 else 0
            was_advanced = is_advanced
            axis = self._take(array, part, axis, ndim - used)

    def _take(self, array: ndarray, part: Any, axis: int, spare: int) -> int:
        if part is None:
            self.shape, self.strides = (*self.shape, 1), (*self.strides, 0)
            return axis
        if part is ...:
            self.shape += array._shape[axis : axis + spare]
            self.strides += array._strides[axis : axis + spare]
            return axis + spare
        if _is_mask(part):
            self._take_mask(array, part, axis)
            return axis + len(part._shape)
        length, stride = array._shape[axis], array._strides[axis]
        if type_of(part) is slice:
            start, stop, step = part.indices(length)
            count = len(range(start, stop, step))
            self.shape, self.strides = (*self.shape, count), (*self.strides, choose(count > 1, step, 1) * stride)
            self.shift += choose(count > 0, start, 0) * stride
        elif type_of(part) is int:
            self.shift += checked(part, length, axis) * stride
        else:
            self.arrays.append(part)
            self.targets.append((length, stride, axis))
        return axis + 1

    def _take_mask(self, array: ndarray, mask: ndarray, axis: int) -> None:
        end = axis + len(mask._shape)
        for own, length in enumerate(mask._shape):
            if length != array._shape[axis + own] and length > 0:
                raise IndexError(
                    f"boolean index did not match indexed array along axis {axis + own}; size of axis is "
                    f"{array._shape[axis + own]} but size of corresponding boolean axis is {length}"
                )
        shifts = where_true(items(mask), positions(mask._shape, array._strides[axis:end], 0))
        self.arrays.append(vector(shifts, INT64))
        self.targets.append((-1, 1, axis))


def _is_mask(part: Any) -> bool:
    return type_of(part) is ndarray and part._dtype is BOOL


def where_true(mask: list[bool], values: list[Any]) -> list[Any]:
    return [value for is_in, value in zip(mask, values) if is_in]


def _is_whole_mask(array: ndarray, parts: Any) -> bool:
    return len(parts) == 1 and _is_mask(parts[0]) and parts[0]._shape == array._shape


def _get(array: ndarray, parts: Any) -> Any:
    if _is_whole_mask(array, parts):
        return vector(where_true(items(parts[0]), items(array)), array._dtype)
    selection = _Selection(array, parts)
    if not selection.arrays:
        return view(array, selection.shape, selection.strides, selection.shift)

    def gather(places: list[int], shape: Shape, order: Any) -> Any:
        data = array._data
        values = [data[at] for at in places]
        if not shape and not selection.has_ellipsis:
            return make_scalar(values[0], array._dtype)
        return make(values, shape, array._dtype, order)

    return _with_places(array, selection, gather)


def _with_places(array: ndarray, selection: _Selection, then: Any) -> Any:
    """Call `then` with the positions that an advanced index selects, their shape, and the order of a copy."""

    def with_layout(layout: Any, indices: Any) -> Any:
        shape, strides = layout
        common = broadcast_shape([index._shape for index in indices])
        if common is None:
            listed = " ".join([spell_shape(index._shape) for index in indices])
            raise IndexError(f"shape mismatch: indexing arrays could not be broadcast together with shapes {listed} ")
        shifts = [0] * size_of(common)
        for index, (length, stride, axis) in zip(indices, selection.targets):
            values = stretched(index, common, INT64)
            if length >= 0:
                values = [checked(value, length, axis) * stride for value in values]
            shifts = [shift + value for shift, value in zip(shifts, values)]
        place, count = selection.place, len(common)
        before = positions(shape[:place], strides[:place], array._offset + selection.shift)
        after = positions(shape[place:], strides[place:], 0)
        places = [first + shift + last for first in before for shift in shifts for last in after]
        outer = (result_order(common, indices) if size_of(shape) == 1 else None) or range(count)
        inner = sorted(range(len(shape)), key=lambda axis: -abs(strides[axis]))
        order = [place + axis for axis in outer] + [axis if axis < place else axis + count for axis in inner]
        return then(places, shape[:place] + common + shape[place:], order)

    layout = (selection.shape, selection.strides)
    return fix(layout, lambda ready: pin_all(selection.arrays, lambda indices: with_layout(ready, indices)))


def _set(array: ndarray, parts: Any, value: Any) -> None:
    data, dtype = array._data, array._dtype
    if _is_whole_mask(array, parts):
        if parts[0]._data is data:
            refuse_stale_reads(_places(parts[0]), _places(array))
        source = to_array(value, dtype)
        if len(source._shape) > 1:
            raise TypeError("NumPy boolean array indexing assignment requires a 0 or 1-dimensional input")
        if source.size == 1:
            item = source._data[source._offset]
            return store(array, [choose(is_in, item, old) for is_in, old in zip(items(parts[0]), items(array))])
    selection = _Selection(array, parts)
    if not selection.arrays:
        target = view(array, selection.shape, selection.strides, selection.shift)
        return assign(target, value)

    def scatter(places: list[int], shape: Shape, source: ndarray) -> None:
        for at, item in zip(places, _fitted(source, shape)):
            data[at] = item

    converted = to_array(value, dtype)
    _with_places(array, selection, lambda places, shape, _: pin(converted, lambda one: scatter(places, shape, one)))


def assign(target: ndarray, value: Any) -> None:
    """`target[...] = value`. The value may overlap it."""
    dtype = target._dtype
    source = make([pack(value, dtype)], (), dtype) if is_instance(value, generic) else to_array(value, dtype)
    if is_instance(value, (list, tuple)) and len(source._shape) > len(target._shape):
        if not target._shape:
            to_item(value, dtype)
        raise ValueError("setting an array element with a sequence.")
    pin_all((target, source), lambda ready: _copy_into(*ready))


def _places(array: ndarray) -> list[int]:
    return positions(array._shape, array._strides, array._offset)


def _copy_into(target: ndarray, source: ndarray) -> None:
    values = _fitted(source, target._shape)
    if source._data is target._data and len(target._shape) == 1 and size_of(source._shape) > 1 and values:
        step, other = target._strides[0], source._strides[-1]
        if step != other and step * other >= 0:
            # NumPy takes no copy of such a vector, and only chooses the end from which to start.
            reads, writes = sorted(_places(source)), sorted(_places(target))
            if reads[0] < writes[0] < reads[-1] + abs(other):
                reads, writes = reads[::-1], writes[::-1]
            refuse_stale_reads(reads, writes)
    store(target, values)


def _fitted(source: ndarray, shape: Shape) -> list[Any]:
    own = source._shape
    spare = max(len(own) - len(shape), 0)
    if size_of(own[:spare]) != 1 or broadcast_shape([own[spare:], shape]) != shape:
        raise ValueError(
            f"could not broadcast input array from shape {spell_shape(own)} into shape {spell_shape(shape)}"
        )
    return stretched(view(source, own[spare:], source._strides[spare:]), shape)


def to_indices(value: Any) -> Any:
    """Convert positions for a function such as `take`."""
    if type_of(value) is not ndarray:
        return to_array(value, INT64)
    if not is_integer(value._dtype) and value._dtype is not BOOL:
        raise TypeError(f"Cannot cast array data from {value._dtype!r} to dtype('int64') according to the rule 'safe'")
    return to_array(value, INT64)
