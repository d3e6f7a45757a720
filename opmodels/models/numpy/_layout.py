"""Shapes, strides and axes. Strides count items, and an order lists axes from the outermost in memory."""

from typing import Any

from _prim import is_instance, to_index, type_of, unsupported

from .exceptions import AxisError

type Shape = tuple[int, ...]

_MOST_AXES = 32
_MOST_ITEMS = 1 << 60


def size_of(shape: Any) -> int:
    size = 1
    for length in shape:
        size *= length
    return size


def spell_shape(shape: Any) -> str:
    return "(" + ",".join([str(length) for length in shape]) + (",)" if len(shape) == 1 else ")")


def to_length(value: Any) -> int:
    if type_of(value) is bool:
        raise TypeError("an integer is required")
    return to_index(value)


def to_ints(value: Any) -> Shape:
    """Read an int or a sequence of ints."""
    if not is_instance(value, (tuple, list, range)):
        return (to_length(value),)
    if len(value) > _MOST_AXES:
        unsupported(f"a numpy array of more than {_MOST_AXES} dimensions")
    return tuple([to_length(item) for item in value])


def to_shape(value: Any) -> Shape:
    shape = to_ints(value)
    span = 1
    for length in shape:
        if length < 0:
            raise ValueError("negative dimensions are not allowed")
        span *= length or 1
    if span >= _MOST_ITEMS:
        unsupported("a numpy shape that may be too big for 64 bits")
    return shape


def to_axis(axis: Any, ndim: int) -> int:
    number = to_length(axis)
    if not -ndim <= number < ndim:
        raise AxisError(number, ndim)
    return number + ndim if number < 0 else number


def to_axes(axis: Any, ndim: int, takes_list: bool = False) -> Shape:
    """Read an axis, a tuple of them, or `None` for all."""
    if axis is None:
        return tuple(range(ndim))
    is_many = is_instance(axis, tuple) or (takes_list and is_instance(axis, (list, range)))
    axes: list[int] = []
    for each in axis if is_many else (axis,):
        axes.append(to_axis(each, ndim))
    if len(set(axes)) < len(axes):
        raise ValueError("duplicate value in 'axis'")
    return tuple(axes)


def pick(values: Any, axes: Any) -> Shape:
    return tuple([values[axis] for axis in axes])


def with_item(values: Shape, axis: int, *items: int) -> Shape:
    """Put any number of items in the place of one."""
    return values[:axis] + items + values[axis + 1 :]


def dense_strides(shape: Shape, order: Any = None) -> Shape:
    if len(shape) == 1:
        return (1,)
    strides = [0] * len(shape)
    step = 1
    for axis in reversed(range(len(shape)) if order is None else order):
        strides[axis] = step
        step *= shape[axis] or 1
    return tuple(strides)


def positions(shape: Shape, strides: Shape, offset: int) -> list[int]:
    """List where the items are, with the last axis running fastest."""
    found = [offset]
    for axis in range(len(shape)):
        stride, indices = strides[axis], range(shape[axis])
        found = [start + index * stride for start in found for index in indices]
    return found


def is_dense(shape: Shape, strides: Shape) -> bool:
    """Tell whether the layout is C-contiguous."""
    if 0 in shape:
        return True
    step = 1
    for axis in range(len(shape) - 1, -1, -1):
        if shape[axis] != 1 and strides[axis] != step:
            return False
        step *= shape[axis]
    return True


def runs(shape: Shape, strides: Shape) -> list[tuple[int, int]]:
    """Merge neighbouring axes that one stride can walk, into pairs of a length and a stride."""
    found: list[tuple[int, int]] = []
    for length, stride in zip(shape, strides):
        if length != 1:
            merges = found and found[-1][1] == length * stride
            found.append((found.pop()[0] * length if merges else length, stride))
    return found


def strides_for(shape: Shape, strides: Shape, wanted: Shape) -> Shape | None:
    """Give the strides with which the same items have another shape, if there are any."""
    if is_dense(shape, strides):
        return dense_strides(wanted)
    rest = runs(shape, strides)
    found: list[int] = []
    left, stride = 1, 1
    for length in reversed(wanted):
        if left == 1 and length != 1:
            left, stride = rest.pop()
        if left % length:
            return None
        found.append(stride)
        left, stride = left // length, stride * length
    return tuple(reversed(found))


def broadcast_shape(shapes: Any) -> Any:
    """Give the shape that all stretch to, or `None`."""
    result: Shape = ()
    for shape in shapes:
        if shape == result or not shape:
            continue
        longer, shorter = (shape, result) if len(shape) > len(result) else (result, shape)
        merged = list(longer)
        for axis in range(-len(shorter), 0):
            if merged[axis] == 1:
                merged[axis] = shorter[axis]
            elif shorter[axis] != 1 and shorter[axis] != merged[axis]:
                return None
        result = tuple(merged)
    return result


def common_shape(shapes: Any) -> Shape:
    shape: Shape = broadcast_shape(shapes)
    if shape is None:
        listed = " ".join([spell_shape(each) for each in shapes])
        raise ValueError(f"operands could not be broadcast together with shapes {listed} ")
    return shape


def stretched_strides(shape: Shape, strides: Shape, wanted: Shape) -> Shape:
    own = [0 if shape[axis] == 1 else strides[axis] for axis in range(len(shape))]
    return (0,) * (len(wanted) - len(shape)) + tuple(own)


def shared_order(ndim: int, operands: list[Shape]) -> list[int]:
    """Order the axes as NumPy's iterator does: by the operands' strides, and as in C where those disagree."""
    inner_first: list[int] = []
    for axis in range(ndim - 1, -1, -1):
        place = len(inner_first)
        for earlier in range(len(inner_first) - 1, -1, -1):
            other = inner_first[earlier]
            votes = [abs(each[other]) > abs(each[axis]) for each in operands if each[axis] and each[other]]
            if not all(votes):
                break
            if votes:
                place = earlier
        inner_first.insert(place, axis)
    return inner_first[::-1]


def order_like(shape: Shape, strides: Shape, order: Any) -> Any:
    """Give the order of a copy, for one of NumPy's letters. `None` is C's."""
    letter = to_letter(order, "K")
    if len(shape) < 2 or letter == "C" or (letter != "F" and is_dense(shape, strides)):
        return None
    if letter == "F" or is_dense(shape[::-1], strides[::-1]):
        return range(len(shape) - 1, -1, -1)
    return None if letter == "A" else sorted(range(len(shape)), key=lambda axis: -abs(strides[axis]))


def to_letter(order: Any, default: str) -> str:
    if order is None:
        return default
    if not is_instance(order, str):
        raise TypeError("order must be str")
    for letter in "CFAK":
        if order == letter or order == letter.lower():
            return letter
    raise ValueError(f"order must be one of 'C', 'F', 'A', or 'K' (got {order!r})")
