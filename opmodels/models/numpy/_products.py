"""Dot products. With floats they go to the BLAS, which may add in any order."""

from typing import Any

from _prim import type_of, unsupported

from . import _errors, _unfixed
from ._arithmetic import multiply
from ._array import ndarray
from ._calls import operation
from ._casting import fit_all
from ._catalogue import find
from ._dtypes import BOOL, common_dtype
from ._layout import broadcast_shape, pick, spell_shape, to_axes, to_ints
from ._shapes import broadcast_to, ravel
from ._storage import items, lanes, make, result, result_order, unwrapped, vector, view


def sum_products(pairs: list[tuple[list[Any], list[Any]]], dtype: Any, name: str | None) -> list[Any]:
    """Give the dot product of each pair of lists. A function that signals no faults has no `name`."""
    if dtype is BOOL:
        return [sum([(x & y) + 0 for x, y in zip(xs, ys)]) > 0 for xs, ys in pairs]
    if dtype.kind != "f":
        return fit_all([sum([x * y for x, y in zip(xs, ys)]) for xs, ys in pairs], dtype)
    is_any_order = _unfixed.opens_sums()
    totals = [_unfixed.dot(xs, ys, dtype, is_any_order) for xs, ys in pairs]
    if name is not None and _errors.is_watched():
        _errors.check_totals(name, [x for xs, ys in pairs for x in xs + ys], totals, dtype, 2)
    return totals


def _contract(a: ndarray, a_axes: Any, b: ndarray, b_axes: Any, name: str) -> ndarray:
    if pick(a._shape, a_axes) != pick(b._shape, b_axes):
        raise ValueError(f"shapes {spell_shape(a._shape)} and {spell_shape(b._shape)} not aligned")
    dtype = common_dtype((a._dtype, b._dtype))
    shape = [length for x, axes in ((a, a_axes), (b, b_axes)) for at, length in enumerate(x._shape) if at not in axes]
    columns = lanes(b, b_axes, dtype)
    pairs = [(row, column) for row in lanes(a, a_axes, dtype) for column in columns]
    return make(sum_products(pairs, dtype, name), tuple(shape), dtype)


def _scaled(a: ndarray, b: ndarray, name: str) -> Any:
    if common_dtype((a._dtype, b._dtype)).kind == "f" and max(len(a._shape), len(b._shape)) <= 2:
        return unwrapped(_contract(a, (), b, (), name))
    return multiply(a, b)


@operation("a b")
def dot(a: ndarray, b: ndarray) -> Any:
    if not a._shape or not b._shape:
        return _scaled(a, b, "dot")
    return unwrapped(_contract(a, (len(a._shape) - 1,), b, (max(len(b._shape) - 2, 0),), "dot"))


@operation("a b")
def inner(a: ndarray, b: ndarray, /) -> Any:
    if not a._shape or not b._shape:
        return _scaled(a, b, "inner")
    return unwrapped(_contract(a, (len(a._shape) - 1,), b, (len(b._shape) - 1,), "inner"))


@operation("a b")
def vdot(a: ndarray, b: ndarray, /) -> Any:
    return dot(ravel(a), ravel(b))


@operation("a b")
def outer(a: ndarray, b: ndarray) -> Any:
    return multiply(ravel(a)[:, None], ravel(b))


@operation("a b")
def tensordot(a: ndarray, b: ndarray, axes: Any = 2) -> Any:
    first, second = (range(-axes, 0), range(axes)) if type_of(axes) is int else map(to_ints, axes)
    if len(first) != len(second) or pick(a._shape, first) != pick(b._shape, second):
        raise ValueError("shape-mismatch for sum")
    return _contract(a, to_axes(tuple(first), len(a._shape)), b, to_axes(tuple(second), len(b._shape)), "dot")


@operation("x1 x2")
def matmul(x1: ndarray, x2: ndarray, /) -> Any:
    if not x1._shape or not x2._shape:
        raise ValueError("matmul: Input operand does not have enough dimensions")
    left, right = x1 if len(x1._shape) > 1 else x1[None], x2 if len(x2._shape) > 1 else x2[:, None]
    (height, depth), width = left._shape[-2:], right._shape[-1]
    if depth != right._shape[-2]:
        raise ValueError(
            f"matmul: Input operand 1 has a mismatch in its core dimension 0 (size {right._shape[-2]} is different "
            f"from {depth})"
        )
    batch = broadcast_shape([left._shape[:-2], right._shape[:-2]])
    if batch is None:
        raise ValueError("operands could not be broadcast together with remapped shapes")
    dtype, count = common_dtype((x1._dtype, x2._dtype)), len(batch)
    rows = lanes(broadcast_to(left, (*batch, height, depth)), (count + 1,), dtype)
    columns = lanes(broadcast_to(right, (*batch, depth, width)), (count,), dtype)
    pairs = [(rows[at], columns[at // height * width + across]) for at in range(len(rows)) for across in range(width)]
    shape = batch + (height,) * (len(x1._shape) > 1) + (width,) * (len(x2._shape) > 1)
    stacks = [view(each, each._shape[:-2], each._strides[:-2]) for each in (left, right)]
    order = [*(result_order(batch, stacks) or range(count)), *range(count, len(shape))]
    return result(sum_products(pairs, dtype, "matmul"), shape, dtype, order)


@operation("a b")
def kron(a: ndarray, b: ndarray) -> Any:
    count = max(len(a._shape), len(b._shape))
    if not a._shape or not b._shape:
        return multiply(a, b)
    first, second = [(1,) * (count - len(each._shape)) + each._shape for each in (a, b)]
    left = a.reshape([n for length in first for n in (length, 1)])
    right = b.reshape([n for length in second for n in (1, length)])
    return multiply(left, right).reshape([m * n for m, n in zip(first, second)])


@operation("a b")
def cross(a: ndarray, b: ndarray) -> Any:
    if a._shape[-1:] != (3,) or b._shape[-1:] != (3,):
        raise ValueError("Both input arrays must be (arrays of) 3-dimensional vectors")
    parts = [a[..., i] * b[..., j] - a[..., j] * b[..., i] for i, j in ((1, 2), (2, 0), (0, 1))]
    return find("stack")(parts, -1).copy()


def _slide(long: ndarray, short: ndarray, mode: Any) -> list[Any]:
    if mode not in ("full", "same", "valid"):
        unsupported(f"the numpy mode {mode!r}")
    dtype = common_dtype((long._dtype, short._dtype))
    xs, ys = items(long, dtype), items(short, dtype)
    first = {"full": 1 - len(ys), "same": -(len(ys) // 2), "valid": 0}[mode]
    count = {"full": len(xs) + len(ys) - 1, "same": len(xs), "valid": len(xs) - len(ys) + 1}[mode]
    pairs = [(xs[max(at, 0) : at + len(ys)], ys[max(-at, 0) : len(xs) - at]) for at in range(first, first + count)]
    return sum_products(pairs, dtype, None)


@operation("a v")
def correlate(a: ndarray, v: ndarray, mode: Any = "valid") -> Any:
    if len(a._shape) != 1 or len(v._shape) != 1:
        raise ValueError("object too deep for desired array")
    if a.size == 0 or v.size == 0:
        raise ValueError("an array argument cannot be empty")
    values = _slide(a, v, mode) if a.size >= v.size else _slide(v, a, mode)[::-1]
    return vector(values, common_dtype((a._dtype, v._dtype)))


@operation("a v")
def convolve(a: ndarray, v: ndarray, mode: Any = "full") -> Any:
    a, v = find("atleast_1d")(a, v)
    return correlate(a, v[::-1], mode) if len(a) >= len(v) else correlate(v, a[::-1], mode)
