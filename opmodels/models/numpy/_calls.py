"""Takes a call into the model: checks its keywords, converts its arrays, and fixes whatever decides a shape.

States merge after each call, so an array's shape may depend on the input. The next call runs once for each layout
that its arrays can have, and so works on concrete shapes and strides. Items and offsets stay symbolic.
"""

from collections.abc import Callable
from typing import Any

from _prim import (
    assume,
    bounds,
    concretize,
    each,
    function_info,
    is_concrete,
    is_instance,
    limit,
    may,
    type_of,
    unsupported,
)

from ._array import ndarray
from ._conversion import to_array
from ._scalars import generic, integer

type Then = Callable[[Any], Any]

_FIXED = frozenset(
    "M N axes axis axis1 axis2 destination dimensions edge_order k keepdims kth minlength n ndmin new_shape num "
    "offset reps shape shift size source window_shape".split()
)
"""The parameters that decide a shape, in every function that has them."""
_MOST_VALUES = 64
_NEAREST = 12


def operation(arrays: str = "", name: str = "") -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Publish a function, whose parameters `arrays` take whatever converts to an array.

    A function lists only the parameters that are modelled, and any other argument is unsupported.
    """

    def publish(function: Callable[..., Any]) -> Callable[..., Any]:
        info = function_info(function)
        title = name or info["name"].removesuffix("_")
        positional = info["positional"]
        named = positional[info["positional_only"] :] + info["keyword_only"]
        required = positional[: len(positional) - len(info["defaults"])]
        converted = arrays.split()
        rest = info["var_positional"]

        def call(*arguments: Any, **keywords: Any) -> Any:
            count = len(arguments)
            if count > len(positional) and rest is None:
                unsupported(f"numpy.{title} with {count} positional arguments")
            names = positional[:count] + (rest,) * (count - len(positional))
            for key in keywords:
                if key not in named:
                    unsupported(f"the argument `{key}` of numpy.{title}")
                names += (key,)
                arguments += (keywords[key],)
            values = []
            for position in range(len(names)):
                key, value = names[position], arguments[position]
                is_array = key in converted and (value is not None or key in required or key == rest)
                values.append(to_array(value) if is_array else value)

            def run(ready: Any) -> Any:
                return function(*ready[:count], **dict(zip(keywords, ready[count:]))) if keywords else function(*ready)

            return _in_turn(tuple(values), [key in _FIXED for key in names], run, 0)

        call.__name__ = call.__qualname__ = title.rpartition(".")[2]
        call.__module__ = "numpy"
        return call

    return publish


def _first(items: Any, count: int) -> tuple[Any, ...]:
    return tuple([items[position] for position in range(count)])


def _in_turn(values: tuple[Any, ...], are_fixed: Any, then: Then, start: int) -> Any:
    for position in range(start, len(values)):
        value = values[position]
        if not (_is_fixed(value) if are_fixed[position] else is_pinned(value)):
            break
    else:
        return then(values)

    def go_on(ready: Any) -> Any:
        return _in_turn((*values[:position], ready, *values[position + 1 :]), are_fixed, then, position + 1)

    return fix(value, go_on) if are_fixed[position] else pin(value, go_on, start > 0)


def is_pinned(value: Any) -> bool:
    cls = type_of(value)
    if not is_concrete(cls):
        return False
    if cls is ndarray:
        return is_concrete(value) and is_concrete((value._shape, value._strides, value._dtype))
    return is_concrete(value) or is_instance(value, (int, float, str, tuple, generic))


def pin(value: Any, then: Then, is_nested: bool = False) -> Any:
    """Call `then` for each alternative of a value, and for each layout that it has if it is an array."""
    return then(value) if is_pinned(value) else each(lambda one: _pin_one(one, then, is_nested), value)


def _pin_one(array: Any, then: Then, is_nested: bool) -> Any:
    if type_of(array) is not ndarray:
        return then(array)

    def with_layout(numbers: Any) -> Any:
        if is_nested:
            # Most pairs of layouts contradict what the program has tested. Only paths with no input are dropped.
            assume(may(True))
        # These are the values that it has on this path already.
        array._shape, array._strides = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        return each(with_dtype, array._dtype)

    def with_dtype(dtype: Any) -> Any:
        array._dtype = dtype
        return then(array)

    def with_ndim(ndim: int) -> Any:
        return _fix_ints(_first(array._shape, ndim) + _first(array._strides, ndim), with_layout, 0)

    return concretize(with_ndim, len(array._shape))


def _fix_ints(numbers: tuple[int, ...], then: Then, start: int) -> Any:
    for position in range(start, len(numbers)):
        low, high = bounds(numbers[position])
        if low is None or low != high:
            break
        numbers = (*numbers[:position], low, *numbers[position + 1 :])
    else:
        return then(numbers)
    before, after = numbers[:position], numbers[position + 1 :]
    return concretize(lambda one: _fix_ints((*before, one, *after), then, position + 1), numbers[position], 1024)


def pin_all(values: Any, then: Then) -> Any:
    return _in_turn(tuple(values), [False] * len(values), then, 0)


def with_arrays(sequence: Any, then: Then) -> Any:
    """Call `then` with a tuple of pinned arrays, made from the items of a sequence."""
    if not is_instance(sequence, (list, tuple, ndarray)):
        unsupported("a numpy function on arrays that are in neither a list, a tuple nor an array")
    return concretize(lambda count: pin_all([to_array(item) for item in _first(sequence, count)], then), len(sequence))


def _is_fixed(value: Any) -> bool:
    cls = type_of(value)
    if not is_concrete(value) or cls is list or cls is ndarray or is_instance(value, integer):
        return False
    return cls is not tuple or all([_is_fixed(item) for item in value])


def fix(value: Any, then: Then) -> Any:
    """Call `then` for each value that an int, or a nest of them, can have. NumPy's integers become Python's."""
    return then(value) if _is_fixed(value) else each(lambda one: _fix_one(one, then), value)


def _fix_one(value: Any, then: Then) -> Any:
    if is_instance(value, (ndarray, integer)):
        return fix(value.tolist(), then)
    if is_instance(value, (list, tuple)):
        make = list if is_instance(value, list) else tuple

        def with_count(count: int) -> Any:
            return _in_turn(_first(value, count), [True] * count, lambda items: then(make(items)), 0)

        return concretize(with_count, len(value))
    if type_of(value) is int:
        _keep_near_zero(value)
    return concretize(then, value) if is_instance(value, int) else then(value)


def _keep_near_zero(number: int) -> None:
    """Of a size with too many values, follow the smallest. The rest make the verdict UNKNOWN."""
    low, high = bounds(number)
    if low is not None and high is not None and high - low < _MOST_VALUES:
        return
    start = low if low is not None and low > 0 else 0
    if may((number < start - 4) | (number >= start + _MOST_VALUES - 4)):
        if (number < start - 4) | (number > start + _NEAREST):
            limit(f"a size or an axis of a numpy array can take more than {_MOST_VALUES} values")
