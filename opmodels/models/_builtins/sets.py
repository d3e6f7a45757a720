"""`set` and `frozenset`. `set_order` says in which order they give their members."""

from typing import Any

from _prim import (
    MISSING,
    exact,
    is_instance,
    new_object,
    table_clear,
    table_get,
    table_pop,
    table_set,
    type_of,
)
from _prim.collections import has_layout, set_pop, walk_members

from . import set_algebra as algebra
from .aliases import GenericAlias
from .display import describe_items, show
from .hashing import hash_members
from .set_order import in_any_order, pop_any
from .support import check_new, type_name

__all__ = ["frozenset", "set"]


def _table(value: Any) -> Any:
    if not algebra.is_set(value):
        raise TypeError(f"descriptor for sets doesn't apply to a '{type_name(value)}' object")
    return exact(value)


def _operator(apply: Any) -> Any:
    """Make an operator that takes only another set."""

    def operate(this: Any, other: Any, /) -> Any:
        return apply(_table(this), exact(other)) if is_instance(other, (set, frozenset)) else NotImplemented

    return operate


def _in_place(apply: Any) -> Any:
    def operate(this: Any, other: Any, /) -> Any:
        if not is_instance(other, (set, frozenset)):
            return NotImplemented
        apply(_table(this), other)
        return this

    return operate


# The methods that both classes have. In CPython they share no base but `object`.


def _class_getitem(cls: Any, item: Any, /) -> Any:
    return GenericAlias(cls, item)


def _copy(this: Any) -> Any:
    return this if type_of(this) is frozenset else algebra.copy_as(type_of(_table(this)), this)


def _union(this: Any, /, *others: Any) -> Any:
    return algebra.union(_table(this), others)


def _intersection(this: Any, /, *others: Any) -> Any:
    return algebra.intersection(_table(this), others)


def _difference(this: Any, /, *others: Any) -> Any:
    return algebra.difference(_table(this), others)


def _symmetric_difference(this: Any, other: Any, /) -> Any:
    return algebra.symmetric_difference(_table(this), other)


def _issubset(this: Any, other: Any, /) -> bool:
    return algebra.is_subset(_table(this), other)


def _issuperset(this: Any, other: Any, /) -> bool:
    return algebra.is_superset(_table(this), other)


def _isdisjoint(this: Any, other: Any, /) -> bool:
    return algebra.are_disjoint(_table(this), other)


def _len(this: Any) -> int:
    return len(_table(this))


def _iter(this: Any) -> Any:
    table = _table(this)
    return walk_members(table) if has_layout(table) else in_any_order(table)


def _contains(this: Any, value: Any, /) -> bool:
    return table_get(_table(this), algebra.as_key(value)) is not MISSING


def _repr(this: Any) -> str:
    name = type_name(this)
    if not _table(this):
        return name + "()"
    if type_of(this) is set:
        return show(this, describe_items, "{", "}", "set(...)")
    return show(this, describe_items, name + "({", "})", name + "(...)")


def _reduce(this: Any) -> Any:
    return type_of(this), (list(this),), this.__getstate__()


_ALGEBRA = (
    _operator(lambda left, right: algebra.union(left, (right,))),
    _operator(lambda right, left: algebra.union(left, (right,))),
    _operator(lambda left, right: algebra.intersection(left, (right,))),
    _operator(lambda right, left: algebra.intersection(left, (right,))),
    _operator(lambda left, right: algebra.difference(left, (right,))),
    _operator(lambda right, left: algebra.difference(left, (right,))),
    _operator(lambda left, right: algebra.symmetric_difference(left, right)),
    _operator(lambda right, left: algebra.symmetric_difference(left, right)),
)
_COMPARISONS = (
    _operator(lambda left, right: algebra.are_equal(left, right)),
    _operator(lambda left, right: not algebra.are_equal(left, right)),
    _operator(lambda left, right: algebra.is_subset(left, right)),
    _operator(lambda left, right: algebra.is_subset(right, left)),
    _operator(lambda left, right: algebra.is_proper_subset(left, right)),
    _operator(lambda left, right: algebra.is_proper_subset(right, left)),
)


class set:
    __class_getitem__: Any = classmethod(_class_getitem)
    __len__, __iter__, __contains__, __repr__, __reduce__ = _len, _iter, _contains, _repr, _reduce
    __or__, __ror__, __and__, __rand__, __sub__, __rsub__, __xor__, __rxor__ = _ALGEBRA
    __eq__, __ne__, __le__, __ge__, __lt__, __gt__ = _COMPARISONS
    copy, union, intersection, difference = _copy, _union, _intersection, _difference
    symmetric_difference, issubset, issuperset, isdisjoint = _symmetric_difference, _issubset, _issuperset, _isdisjoint
    __hash__ = None  # type: ignore[assignment]

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(set, cls)
        return new_object(cls)

    def __init__(self, items: Any = (), /) -> None:
        table_clear(self)
        algebra.update(self, items)

    def add(self, item: Any, /) -> None:
        table_set(self, item, None)

    def discard(self, item: Any, /) -> None:
        table_pop(self, algebra.as_key(item))

    def remove(self, item: Any, /) -> None:
        if table_pop(self, algebra.as_key(item)) is MISSING:
            raise KeyError(item)

    def pop(self) -> Any:
        return set_pop(self) if self and has_layout(self) else pop_any(self)

    def clear(self) -> None:
        table_clear(self)

    def update(self, /, *others: Any) -> None:
        for other in others:
            algebra.update(self, other)

    def intersection_update(self, /, *others: Any) -> None:
        algebra.intersection_update(self, others)

    def difference_update(self, /, *others: Any) -> None:
        for other in others:
            algebra.difference_update(self, other)

    def symmetric_difference_update(self, other: Any, /) -> None:
        algebra.symmetric_difference_update(self, other)

    __ior__ = _in_place(lambda table, other: algebra.update(table, other))
    __iand__ = _in_place(lambda table, other: algebra.intersection_update(table, (other,)))
    __isub__ = _in_place(lambda table, other: algebra.difference_update(table, other))
    __ixor__ = _in_place(lambda table, other: algebra.symmetric_difference_update(table, other))


class frozenset:
    __class_getitem__: Any = classmethod(_class_getitem)
    __len__, __iter__, __contains__, __repr__, __reduce__ = _len, _iter, _contains, _repr, _reduce
    __or__, __ror__, __and__, __rand__, __sub__, __rsub__, __xor__, __rxor__ = _ALGEBRA
    __eq__, __ne__, __le__, __ge__, __lt__, __gt__ = _COMPARISONS
    copy, union, intersection, difference = _copy, _union, _intersection, _difference
    symmetric_difference, issubset, issuperset, isdisjoint = _symmetric_difference, _issubset, _issuperset, _isdisjoint

    def __new__(cls, items: Any = (), /) -> Any:
        check_new(frozenset, cls)
        return items if cls is frozenset and type_of(items) is frozenset else algebra.copy_as(cls, items)

    def __hash__(self) -> int:
        return hash_members(walk_members(self), len(self))
