"""The methods of ufuncs: `reduce`, `accumulate`, `outer` and `at`."""

from typing import Any

from _prim import MISSING, choose, may, unsupported
from _prim.numeric import to_float

from . import _errors, _unfixed
from ._array import ndarray
from ._calls import operation, pin
from ._casting import cast_all, fit_all, is_known, narrow, pack
from ._catalogue import find
from ._dtypes import BOOL, FLOAT32, FLOAT64, INT64, UINT64, storable
from ._layout import Shape, common_shape, pick, runs, size_of, to_axes, to_axis
from ._storage import check_writeable, from_lanes, items, lanes, make, result, result_order, stretched
from ._ufunc import loop_for, resolve, to_mask

_UNROLLED = 8
_BLOCK = 128
_BUFFER = 8192
"""How many items NumPy casts at a time."""


def _working_dtype(function: Any, array: ndarray, dtype: Any) -> Any:
    if function.nin != 2 or function.nout != 1:
        raise ValueError("reduce only supported for binary functions")
    loops = function._loops
    wanted = storable(dtype)
    if wanted is None and loops.widens and array._dtype.kind != "f":
        wanted = UINT64 if array._dtype.kind == "u" else INT64
    if function.__name__ == "divide" and _errors.is_watched():
        unsupported("the faults of reducing with numpy.divide")
    if loops.prepare is not None or (loops.is_predicate and not loops.is_logical) or loops.divides:
        unsupported(f"reducing with numpy.{function.__name__}")
    return resolve(function, (array._dtype, array._dtype), wanted)


def reduced_shape(array: ndarray, axes: Shape, keepdims: Any) -> tuple[Shape, Any]:
    """Give the shape of a reduction's result, and its order in memory."""
    shape = array._shape
    order = result_order(shape, (array,))
    if keepdims:
        return tuple([1 if axis in axes else shape[axis] for axis in range(len(shape))]), order
    kept = [axis for axis in range(len(shape)) if axis not in axes]
    return pick(shape, kept), [kept.index(axis) for axis in order if axis in kept] if len(kept) > 1 else None


def reduction_axes(array: ndarray, axis: Any) -> Shape:
    # An array with no axes still takes these two.
    return () if not array._shape and (axis == 0 or axis == -1) else to_axes(axis, len(array._shape))


@operation("array", "ufunc.reduce")
def reduce(
    function: Any,
    /,
    array: ndarray,
    axis: Any = 0,
    dtype: Any = None,
    *,
    keepdims: Any = False,
    initial: Any = MISSING,
    where: Any = True,
) -> Any:
    loops, name = function._loops, function.__name__
    axes = reduction_axes(array, axis)
    working = _working_dtype(function, array, dtype)
    if len(axes) > 1 and not loops.is_reorderable:
        raise ValueError(f"reduction operation '{name}' is not reorderable, so at most one axis may be specified")
    if initial is MISSING:
        start = None if loops.identity is None else cast_all([loops.identity + 0], INT64, working)[0]
    else:
        start = None if initial is None else pack(initial, working)
    if where is not True and start is None:
        raise ValueError(f"reduction operation '{name}' does not have an identity, so a mask needs 'initial'")
    order = result_order(array._shape, (array,)) or range(len(array._shape))
    walked = [axis for axis in order if axis in axes]
    if start is None and 0 in pick(array._shape, axes):
        raise ValueError(f"zero-size array to reduction operation {name} which has no identity")
    masks = None if where is True else pin(to_mask(where), lambda mask: _mask_lanes(mask, array, walked))
    if name == "add" and working.kind == "f":
        totals = _float_sums(array, walked, order, working, start, masks)
    else:
        found = lanes(array, walked, working)
        totals = [_fold(function, lane, working, start, masks and masks[at]) for at, lane in enumerate(found)]
    if loops.signals and working.kind == "f" and _errors.is_watched():
        operands = items(array, working) + ([] if start is None else [start])
        factors = 1 if name == "add" else size_of(pick(array._shape, axes)) + 1
        _errors.check_totals("reduce", operands, totals, working, factors)
    shape, layout = reduced_shape(array, axes, keepdims)
    return result(totals, shape, working, layout)


def _mask_lanes(mask: ndarray, array: ndarray, axes: list[int]) -> list[list[bool]]:
    if common_shape([array._shape, mask._shape]) != array._shape:
        raise ValueError("the mask of a reduction does not broadcast to the shape of its operand")
    return lanes(make(stretched(mask, array._shape), array._shape, BOOL), axes)


def _fold(function: Any, lane: list[Any], dtype: Any, start: Any, mask: Any) -> Any:
    loop = loop_for(function._loops, dtype)
    # Wrapping once gives the same sum, and an easier formula.
    fits_each = dtype is FLOAT32 or (dtype.kind != "f" and function.__name__ != "add")
    total = lane[0] if start is None else start
    for position in range(start is None, len(lane)):
        value = loop(total, lane[position], dtype)
        if fits_each:
            value = fit_all([value], dtype)[0]
        total = choose(mask[position], value, total) if mask else value
    return fit_all([total], dtype)[0]


def _float_sums(array: ndarray, axes: list[int], order: Any, dtype: Any, start: Any, masks: Any) -> list[float]:
    """Add in pairs along the innermost axis, and in turn along any other. Buffering blurs the order of the rest."""
    if start is None:
        unsupported("a numpy sum of floats with initial=None")
    if dtype is FLOAT64 and array._dtype.kind != "f" and masks is None and _are_small(items(array)):
        return [start + to_float(sum(lane)) for lane in lanes(array, axes)]
    found = lanes(array, axes, dtype)
    long_axes = [axis for axis in order if array._shape[axis] > 1]
    places = [place for place, axis in enumerate(long_axes) if axis in axes]
    is_one_run = len(runs(pick(array._shape, axes), pick(array._strides, axes))) < 2
    is_fixed = is_one_run and masks is None and 0 not in pick(array._strides, long_axes)
    is_fixed = is_fixed and (not places or places[-1] - places[0] == len(places) - 1)
    if not found or not found[0]:
        return [start] * len(found)
    if not is_fixed or (dtype is not array._dtype and len(found[0]) > _BUFFER):
        is_any_order = _unfixed.is_open_in("the floats of a sum over scattered items added from left to right")
        if masks is not None:
            found = [[choose(is_in, x, 0.0) for is_in, x in zip(*pair)] for pair in zip(masks, found)]
        return [_unfixed.dot([start, *lane], [1.0] * (len(lane) + 1), dtype, is_any_order) for lane in found]
    fit = narrow if dtype is FLOAT32 else lambda x: x
    if places and places[-1] == len(long_axes) - 1:
        return [fit(start + _pairwise(lane, fit)) for lane in found]
    return [_in_turn(start, lane, fit) for lane in found]


def _are_small(values: list[int]) -> bool:
    """Tell whether every sum of some of the ints is a float, on every input."""
    most = (1 << 53) // (len(values) or 1)
    is_large = False
    for value in values:
        is_large |= (value < -most) | (value > most)
    return not (is_large if is_known(values) else may(is_large))


def _in_turn(total: float, values: list[float], fit: Any) -> float:
    for value in values:
        total = fit(total + value)
    return total


def _pairwise(values: list[float], fit: Any) -> Any:
    count = len(values)
    if count < _UNROLLED:
        return _in_turn(values[0], values[1:], fit)
    if count > _BLOCK:
        half = count // 2 // _UNROLLED * _UNROLLED
        return fit(_pairwise(values[:half], fit) + _pairwise(values[half:], fit))
    end = count - count % _UNROLLED
    sums = [_in_turn(values[at], values[at + _UNROLLED : end : _UNROLLED], fit) for at in range(_UNROLLED)]
    while len(sums) > 1:
        sums = [fit(sums[at] + sums[at + 1]) for at in range(0, len(sums), 2)]
    return _in_turn(sums[0], values[end:], fit)


@operation("array", "ufunc.accumulate")
def accumulate(function: Any, /, array: ndarray, axis: Any = 0, dtype: Any = None) -> Any:
    if not array._shape:
        raise TypeError("cannot accumulate on a scalar")
    if axis is None or isinstance(axis, tuple):
        unsupported("numpy's accumulate without one axis")
    along = to_axis(axis, len(array._shape))
    working = _working_dtype(function, array, dtype)
    loop = loop_for(function._loops, working)
    found = lanes(array, (along,), working)
    for lane in found:
        for at in range(1, len(lane)):
            lane[at] = fit_all([loop(lane[at - 1], lane[at], working)], working)[0]
    if function._loops.signals and working.kind == "f" and _errors.is_watched():
        totals = [value for lane in found for value in lane]
        factors = 1 if function.__name__ == "add" else array._shape[along] or 1
        _errors.check_totals("accumulate", items(array, working), totals, working, factors)
    return from_lanes(found, array._shape, along, working, result_order(array._shape, (array,)))


@operation("a b", "ufunc.outer")
def outer(function: Any, a: ndarray, b: ndarray, /, *, dtype: Any = None) -> Any:
    if function.nin != 2:
        raise ValueError("outer product only supported for binary functions")
    return function(find("reshape")(a, a._shape + (1,) * len(b._shape)), b, dtype=dtype)


@operation("b", "ufunc.at")
def at(function: Any, a: Any, indices: Any, b: Any = None, /) -> None:
    if type(a) is not ndarray:
        raise TypeError("first operand must be array")
    if b is None or function.nin != 2 or function.nout != 1:
        unsupported(f"numpy.{function.__name__}.at with one operand")
    check_writeable(a, "output array")
    places = find("asarray")(find("arange")(a.size).reshape(a._shape)[indices])
    pin(places, lambda ready: _apply_at(function, a, ready, b))


def _apply_at(function: Any, array: ndarray, places: ndarray, operand: ndarray) -> None:
    flat = array.flat
    values = find("broadcast_to")(operand, places._shape).flatten()
    for place, value in zip(items(places), values):
        flat[place] = function(flat[place], value).astype(array._dtype)
