"""Turns scalars and nested sequences into arrays."""

from typing import Any

from _prim import MISSING, each, exact, is_concrete, is_instance, lookup, type_of, unsupported

from ._array import ndarray
from ._calls import fix, pin
from ._casting import cast_all, pack
from ._dtypes import BOOL, FLOAT64, INT64, UINT64, promote
from ._layout import Shape, positions
from ._scalars import generic
from ._storage import copy_of, make, owning

_SEQUENCES = (list, tuple, range)
_MOST_AXES = 32


def to_array(value: Any, dtype: Any = None) -> Any:
    """`asarray`. The result is not pinned."""
    if type_of(value) is ndarray:
        if dtype is None or value._dtype is dtype:
            return value
        return pin(value, lambda array: copy_of(array, dtype))
    if is_instance(value, generic):
        kind = dtype or value._dtype
        return owning(make(cast_all([value._value], value._dtype, kind), (), kind))
    if not _is_sequence(value):
        return _build(value, (), dtype) if _has_no_hook(value) else to_array(_from_hook(value), dtype)
    return fix(_first_shape(value), lambda shape: _build(value, shape, dtype))


def _is_sequence(value: Any) -> bool:
    cls = type_of(value)
    if cls is list or cls is tuple or cls is range:
        return True
    is_deque = cls.__name__ == "deque" and cls.__module__ == "collections"
    return is_deque or (is_instance(value, _SEQUENCES) and _has_no_hook(value))


def _has_no_hook(value: Any) -> bool:
    return lookup(type_of(value), "__array__") is MISSING


def _from_hook(value: Any) -> Any:
    cls = type_of(value)
    if cls.__module__ != "numpy":
        # Its class could also take over the function that it is passed to.
        unsupported(f"converting a {cls.__name__} to a numpy array")
    return value.__array__()


def _first_shape(value: Any) -> Shape:
    """Give the shape that the first items suggest."""
    shape: Shape = ()
    for _ in range(_MOST_AXES):
        if type_of(value) is ndarray:
            return shape + value._shape  # type: ignore[no-any-return]
        if not _is_sequence(value):
            return shape
        shape += (len(value),)
        if len(value) == 0:
            return shape
        value = value[0]
    unsupported(f"a numpy array of more than {_MOST_AXES} dimensions")


def _build(value: Any, shape: Shape, dtype: Any) -> Any:
    leaves: list[Any] = []
    _collect(value, shape, leaves)

    def build(kind: Any) -> Any:
        values: list[Any] = []
        for leaf in leaves:
            if type_of(leaf) is tuple:
                values += cast_all(leaf[0], leaf[1], kind)
            else:
                values.append(pack(leaf, kind))
        return owning(make(values, shape, kind))

    return build(dtype) if dtype is not None else each(build, _discover(leaves))


def _collect(value: Any, shape: Shape, leaves: list[Any]) -> None:
    """List the scalars, and for each array a pair of its items and its dtype."""
    cls = type_of(value)
    if cls is ndarray:
        if value._shape != shape:
            raise _ragged()
        data = value._data
        leaves.append(([data[at] for at in positions(shape, value._strides, value._offset)], value._dtype))
    elif cls is int or cls is float or not _is_sequence(value):
        if shape:
            _dtype_of(value)
            raise _ragged()
        leaves.append(value)
    elif not shape or len(value) != shape[0]:
        raise _ragged()
    else:
        inner = shape[1:]
        if shape[0] == 0 and inner:
            raise _ragged()
        for index in range(shape[0]):
            _collect(value[index], inner, leaves)


def _ragged() -> ValueError:
    return ValueError("setting an array element with a sequence. The requested array has an inhomogeneous shape.")


def _discover(leaves: list[Any]) -> Any:
    found = None
    for leaf in leaves:
        kind = leaf[1] if type_of(leaf) is tuple else _dtype_of(leaf)
        found = kind if found is None or found is kind else promote(found, kind)
    return FLOAT64 if found is None else found


def _dtype_of(value: Any) -> Any:
    cls = type_of(value)
    if cls is float:
        return FLOAT64
    if cls is bool:
        return BOOL
    if is_instance(value, generic):
        return value._dtype
    if is_instance(value, float):
        return FLOAT64
    if not is_instance(value, int):
        kind = "str" if is_instance(value, str) else "complex128" if cls is complex else "object"
        unsupported(f"the numpy dtype {kind}, for a {cls.__name__}")
    number = exact(value)
    if (number >= INT64._low) & (number <= INT64._high):
        return INT64
    if is_concrete(number) and 0 <= number <= UINT64._high:
        return UINT64
    unsupported("a numpy array of a Python int that does not fit int64")
