"""Sorting and searching. NaNs go last. Only a stable sort fixes the order of equal items."""

from typing import Any

from _prim import choose, havoc_bool, havoc_int, type_of, unsupported
from _prim.numeric import sign_bit

from ._array import ndarray
from ._calls import operation, with_arrays
from ._casting import is_known
from ._dtypes import INT64, common_dtype
from ._joining import flat_or_along
from ._layout import order_like, to_axis, to_ints
from ._selection import take
from ._storage import from_lanes, items, lanes, result
from ._unfixed import is_open, is_open_in

_MOST_SHUFFLED = 16


def precedes(x: Any, y: Any) -> bool:
    return (x < y) | ((y != y) & (x == x))  # type: ignore[no-any-return]


def _key(value: Any) -> Any:
    return (1, 0) if value != value else (0, value)


def _exchange(rows: list[Any], goes_after: Any) -> list[Any]:
    """Sort by exchanging neighbours in a fixed pattern, which needs no branch."""
    rows = list(rows)
    for end in range(1, len(rows)):
        for at in range(end, 0, -1):
            first, second = rows[at - 1], rows[at]
            swaps = goes_after(first, second)
            rows[at - 1], rows[at] = choose(swaps, second, first), choose(swaps, first, second)
    return rows


def sort_items(values: list[Any]) -> list[Any]:
    if is_known(values):
        return sorted(values, key=_key)
    if type_of(values[0]) is not int:
        return _exchange(values, lambda x, y: precedes(y, x))
    # These keep the bounds of the items, which a choice between two would lose.
    items = list(values)
    for end in range(1, len(items)):
        for at in range(end, 0, -1):
            items[at - 1], items[at] = min(items[at - 1], items[at]), max(items[at - 1], items[at])
    return items


def stable_order(values: list[Any]) -> list[int]:
    if is_known(values):
        return sorted(range(len(values)), key=lambda at: _key(values[at]))
    return [row[1] for row in _exchange(list(zip(values, range(len(values)))), lambda x, y: precedes(y[0], x[0]))]


def _any_order(values: list[Any]) -> list[int]:
    """Give any order that sorts the values."""
    if not is_known(values):
        rows = list(zip(values, range(len(values))))
        swaps = lambda x, y: choose(havoc_bool(), precedes(y[0], x[0]), not precedes(x[0], y[0]))  # noqa: E731
        return [row[1] for row in _exchange(rows, swaps)]
    ties: dict[Any, list[int]] = {}
    for at in stable_order(values):
        ties.setdefault(_key(values[at]), []).append(at)
    return [at for tied in ties.values() for at in _shuffled(tied)]


def _shuffled(values: list[Any]) -> list[Any]:
    if len(values) > _MOST_SHUFFLED:
        # This allows repeats too, and keeps the formula linear.
        return [values[havoc_int(0, len(values) - 1)] for _ in values]
    return _exchange(values, lambda x, y: havoc_bool())


def with_any_zeros(values: list[float]) -> list[float]:
    """An unstable sort may exchange the signs of zeros."""
    has_negative = has_positive = False
    for x in values:
        has_negative |= (x == 0) & sign_bit(x)
        has_positive |= (x == 0) & (not sign_bit(x))
    if has_negative & has_positive and is_open():
        return [choose((x == 0) & havoc_bool(), -x, x) for x in values]
    return values


def _is_stable(kind: Any, stable: Any) -> bool:
    if kind is None:
        return bool(stable)
    if stable is not None:
        raise ValueError("`kind` and keyword parameters can't be provided at the same time. Use only one of them.")
    if kind not in ("stable", "mergesort", "quicksort", "heapsort"):
        unsupported(f"the numpy sort of the kind {kind!r}")
    return kind in ("stable", "mergesort")


def _along(array: ndarray, axis: Any) -> tuple[Any, int]:
    return flat_or_along(array, axis) if axis is None else (array, to_axis(axis, len(array._shape)))


def _like(array: ndarray, found: list[list[Any]], along: int) -> ndarray:
    return from_lanes(found, array._shape, along, array._dtype, order_like(array._shape, array._strides, "K"))


@operation("a")
def sort(a: ndarray, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    is_stable = _is_stable(kind, stable)
    a, along = _along(a, axis)
    found = [sort_items(lane) for lane in lanes(a, (along,))]
    return _like(a, found if is_stable or a._dtype.kind != "f" else [with_any_zeros(lane) for lane in found], along)


@operation("a")
def argsort(a: ndarray, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    is_loose = not _is_stable(kind, stable) and is_open_in("equal items left in their order by numpy.argsort")
    a, along = flat_or_along(a, axis)
    order = _any_order if is_loose else stable_order
    return from_lanes([order(lane) for lane in lanes(a, (along,))], a._shape, along, INT64)


def _partitioned(array: ndarray, kth: Any, along: int, gives_order: bool) -> list[list[Any]]:
    length = array._shape[along]
    if type(kth) is bool:
        raise ValueError("Booleans unacceptable as partition index")
    ends = []
    for place in to_ints(kth):
        if array.size and not -length <= place < length:
            raise ValueError(f"kth(={place}) out of bounds ({length})")
        ends += [place % (length or 1), place % (length or 1) + 1]
    ends = [0, *sorted(ends), length]
    if not is_open_in("the parts of a numpy partition sorted"):
        return [(stable_order if gives_order else sort_items)(lane) for lane in lanes(array, (along,))]
    found = []
    for lane in lanes(array, (along,)):
        ordered = _any_order(lane)
        ordered = ordered if gives_order else [lane[at] for at in ordered]
        found.append([x for start, end in zip(ends, ends[1:]) for x in _shuffled(ordered[start:end])])
    return found


@operation("a")
def partition(a: ndarray, kth: Any, axis: Any = -1) -> Any:
    a, along = _along(a, axis)
    return _like(a, _partitioned(a, kth, along, False), along)


@operation("a")
def argpartition(a: ndarray, kth: Any, axis: Any = -1) -> Any:
    a, along = flat_or_along(a, axis)
    return from_lanes(_partitioned(a, kth, along, True), a._shape, along, INT64)


@operation()
def lexsort(keys: Any) -> Any:
    def order_by(columns: Any) -> Any:
        if not columns or any([len(each._shape) != 1 for each in columns]):
            unsupported("numpy.lexsort by keys that are not vectors")
        if any([each._shape != columns[0]._shape for each in columns]):
            raise ValueError("all keys need to be the same shape")
        order = argsort(columns[0], stable=True)
        for each in columns[1:]:
            order = order[argsort(each[order], stable=True)]
        return order

    return with_arrays(keys, order_by)


@operation("a v")
def searchsorted(a: ndarray, v: ndarray, side: Any = "left", sorter: Any = None) -> Any:
    if side != "left" and side != "right":
        raise ValueError(f"search side must be 'left' or 'right' (got {side!r})")
    if len(a._shape) != 1:
        raise ValueError("object too deep for desired array" if a._shape else "object of too small depth")
    if sorter is not None:
        if type(sorter) is not ndarray or sorter._shape != a._shape or ((sorter < 0) | (sorter >= len(a))).any():
            unsupported("numpy.searchsorted with this `sorter`")
        return searchsorted(take(a, sorter), v, side)
    dtype = common_dtype((a._dtype, v._dtype))
    values = items(a, dtype)
    is_sorted = True
    for before, after in zip(values, values[1:]):
        is_sorted &= not precedes(after, before)
    keys = items(v, dtype)
    if not is_sorted and is_open_in("a plain binary search of an array that is not sorted"):
        return result([havoc_int(0, len(values)) for _ in keys], v._shape, INT64)
    is_below = precedes if side == "left" else lambda x, key: not precedes(key, x)
    if is_sorted and not is_known(values + keys):
        return result([sum([is_below(x, key) + 0 for x in values]) for key in keys], v._shape, INT64)
    return result([_bisect(values, key, is_below) for key in keys], v._shape, INT64)


def _bisect(values: list[Any], key: Any, is_below: Any) -> int:
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if is_below(values[middle], key) else (low, middle)
    return low
