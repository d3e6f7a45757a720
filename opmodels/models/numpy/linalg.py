"""`numpy.linalg`: norms, and what follows from an LU factorisation.

LAPACK eliminates with partial pivoting, but may add in any order and may divide or multiply by a reciprocal.
"""

from typing import Any

from _prim import choose, havoc_bool, is_concrete, to_index, unsupported
from _prim.numeric import apply, divide, is_finite

from .._lazy import left_out
from . import _errors, _unfixed
from ._array import ndarray
from ._calls import operation
from ._catalogue import find
from ._dtypes import FLOAT32, FLOAT64
from ._layout import common_shape, size_of, to_axes
from ._storage import items, make, result

type Matrix = list[list[float]]


class LinAlgError(ValueError):
    pass


def __getattr__(name: str) -> Any:
    return left_out("numpy.linalg", name)


@operation("x", "linalg.norm")
def norm(x: ndarray, ord: Any = None, axis: Any = None, keepdims: Any = False) -> Any:
    values = x if x._dtype.kind == "f" else x.astype(FLOAT64)
    ndim, root = len(x._shape), find("sqrt")
    if axis is None and (ord is None or (ord in ("f", "fro") and ndim == 2) or (ord == 2 and ndim == 1)):
        flat = values.ravel()
        found = root(flat.dot(flat))
        return found.reshape((1,) * ndim) if keepdims else found
    count = ndim if axis is None else len(axis) if isinstance(axis, tuple) else 1
    if count not in (1, 2):
        raise ValueError("Improper number of dimensions to norm.")
    axes = to_axes(axis, ndim)
    if ord is None or ord in ((2,) if count == 1 else ("f", "fro")):
        return root((values * values).sum(axes, keepdims=keepdims))
    sizes = abs(values)
    if count == 2:
        if ord not in (1, float("inf")):
            unsupported(f"the numpy matrix norm {ord!r}")
        return sizes.sum(axes[ord != 1], keepdims=True).max(axes, keepdims=keepdims, initial=0)
    if isinstance(ord, str):
        raise ValueError(f"Invalid norm order '{ord}' for vectors")
    if ord == float("inf"):
        return sizes.max(axes, keepdims=keepdims, initial=0)
    if ord == -float("inf"):
        return sizes.min(axes, keepdims=keepdims)
    if ord != 0 and ord != 1:
        unsupported(f"the numpy vector norm {ord!r}")
    return (sizes if ord == 1 else (values != 0).astype(values._dtype)).sum(axes, keepdims=keepdims)


def _check_square(a: ndarray) -> int:
    if len(a._shape) < 2:
        raise LinAlgError(f"{len(a._shape)}-dimensional array given. Array must be at least two-dimensional")
    if a._shape[-1] != a._shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    return a._shape[-1]


def _matrices(array: ndarray) -> list[Matrix]:
    values, (height, width) = items(array, FLOAT64), array._shape[-2:]
    for value in values:
        if not is_finite(value) or (value != 0) & ((abs(value) < 1e-100) | (abs(value) > 1e100)):
            unsupported("numpy.linalg on a value that is not finite, or is beyond 1e±100")
    rows = [values[at * width : (at + 1) * width] for at in range(size_of(array._shape[:-1]))]
    return [rows[at * height : (at + 1) * height] for at in range(size_of(array._shape[:-2]))]


class _Elimination:
    """Factors one matrix in place, into a unit lower triangle and an upper one."""

    def __init__(self, rows: Matrix, is_any_order: bool) -> None:
        self.rows, self.is_any_order = rows, is_any_order
        self.origins = list(range(len(rows)))
        self.sign = 1.0
        self.is_singular = False
        for step in range(len(rows)):
            if not self._eliminate(step):
                self.is_singular = True
                break

    def _less(self, value: float, xs: list[float], ys: list[float]) -> float:
        if not xs:
            return value
        return _unfixed.dot([value, *[-x for x in xs]], [1.0, *ys], FLOAT64, self.is_any_order)

    def _over(self, value: float, pivot: float) -> float:
        product, quotient = value * divide(1.0, pivot), divide(value, pivot)
        if not self.is_any_order or (is_concrete((product, quotient)) and product == quotient):
            return product
        return choose(havoc_bool(), product, quotient)

    def _eliminate(self, step: int) -> bool:
        rows = self.rows
        for at, row in enumerate(rows):
            known = min(at, step)
            row[step] = self._less(row[step], row[:known], [rows[each][step] for each in range(known)])
        best = step
        for at in range(step + 1, len(rows)):
            if abs(rows[at][step]) > abs(rows[best][step]):
                best = at
        for at in range(step + 1, len(rows)):
            if at == best:
                rows[at][:], rows[step][:] = rows[step][:], rows[at][:]
                self.origins[at], self.origins[step] = self.origins[step], self.origins[at]
                self.sign = -self.sign
        pivot = rows[step][step]
        for row in rows[step + 1 :]:
            row[step] = self._over(row[step], pivot)
        return pivot != 0

    def solve(self, column: list[float]) -> list[float]:
        rows = self.rows
        values = [column[origin] for origin in self.origins]
        for at, row in enumerate(rows):
            values[at] = self._less(values[at], row[:at], values[:at])
        for at in range(len(rows) - 1, -1, -1):
            values[at] = self._over(self._less(values[at], rows[at][at + 1 :], values[at + 1 :]), rows[at][at])
        return values

    def determinant(self) -> Any:
        if self.is_singular:
            return 0.0
        # NumPy goes through the logarithm, so even the determinant of [[5]] is not exactly 5.
        sign, total = self.sign, 0.0
        for at, row in enumerate(self.rows):
            sign = choose(row[at] < 0, -sign, sign)
            total += apply("log", abs(row[at]))
        if _errors.is_watched():
            _errors.refuse_doubt("over", total > 700, "numpy.linalg.det")
            _errors.refuse_doubt("under", total < -700, "numpy.linalg.det")
        return sign * apply("exp", total)


def _is_any_order() -> bool:
    return _unfixed.is_open_in("the steps of an LU factorisation rounded in the plain order")


def _typed(values: Any, *operands: ndarray) -> Any:
    return values.astype(FLOAT32) if all([each._dtype is FLOAT32 for each in operands]) else values


@operation("a", "linalg.det")
def det(a: ndarray) -> Any:
    _check_square(a)
    is_any_order = _is_any_order()
    values = [_Elimination(rows, is_any_order).determinant() for rows in _matrices(a)]
    return _typed(result(values, a._shape[:-2], FLOAT64), a)


@operation("a b", "linalg.solve")
def solve(a: ndarray, b: ndarray) -> Any:
    size = _check_square(a)
    right = b[:, None] if len(b._shape) == 1 else b
    if right._shape[-2:-1] != (size,):
        raise ValueError("solve: Input operand 1 has a mismatch in its core dimension 0")
    batch, width = common_shape([a._shape[:-2], right._shape[:-2]]), right._shape[-1]
    if len(batch) > 1 or width == 0:
        unsupported("numpy.linalg on a stack of stacks, or with no right-hand side")
    is_any_order = _is_any_order()
    values = []
    for rows, given in zip(*[_matrices(find("broadcast_to")(each, batch + each._shape[-2:])) for each in (a, right)]):
        factors = _Elimination(rows, is_any_order)
        if factors.is_singular:
            raise LinAlgError("Singular matrix")
        columns = [factors.solve([row[at] for row in given]) for at in range(width)]
        values += [column[at] for at in range(size) for column in columns]
    return _typed(make(values, (*batch, size) + (width,) * (len(b._shape) > 1), FLOAT64), a, b)


@operation("a", "linalg.inv")
def inv(a: ndarray) -> Any:
    return solve(a, find("eye")(_check_square(a), dtype=a._dtype))


@operation("a", "linalg.matrix_power")
def matrix_power(a: ndarray, n: Any) -> Any:
    size, count = _check_square(a), to_index(n)
    if count == 0:
        made = find("zeros_like")(a)
        made[...] = find("eye")(size, dtype=a._dtype)
        return made
    base, count = inv(a) if count < 0 else a, abs(count)
    if count == 3:
        return base @ base @ base
    total = None
    while count:
        if count % 2:
            total = base if total is None else total @ base
        count //= 2
        base = base @ base if count else base
    return total
