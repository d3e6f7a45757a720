"""Operations on exact sets and frozensets.

Which operand is walked, and in what order, decides the layout of a result and which of two equal members it keeps.
Both follow CPython.
"""

from typing import Any

from _prim import (
    MISSING,
    exact,
    is_concrete,
    is_instance,
    iterate,
    lookup,
    new_object,
    table_clear,
    table_get,
    table_pop,
    table_replace,
    table_set,
    type_of,
)
from _prim.collections import forget_layout, has_layout, has_plain_keys, set_merge, shed_dummies, walk_members

from .hashed_keys import walk_hashed


def is_set(value: Any) -> bool:
    return is_instance(value, (set, frozenset))


def _members_for(target: Any, table: Any) -> Any:
    """Iterate over the hashed keys of a set to fill another, whose layout is known only if this order is."""
    if not has_layout(table):
        forget_layout(target)
    return walk_hashed(table, walk_members)


def _walk(items: Any) -> Any:
    """Iterate where the order does not show, and only tables see the items."""
    return walk_hashed(exact(items), walk_members) if is_set(items) else items


def as_key(value: Any) -> Any:
    """A set cannot be a member, but it can look up the frozenset that equals it."""
    if is_instance(value, set) and lookup(type_of(value), "__hash__") is None:
        return copy_as(frozenset, value)
    return value


def update(table: Any, items: Any) -> None:
    if is_set(items) or type_of(items) is dict:
        set_merge(table, exact(items))
    else:
        for item in items:
            table_set(table, item, None)


def copy_as(cls: Any, items: Any) -> Any:
    made = new_object(cls)
    update(exact(made), items)
    return made


def union(table: Any, others: tuple[Any, ...]) -> Any:
    result = copy_as(type_of(table), table)
    for other in others:
        if exact(other) is not table:
            update(result, other)
    return result


def intersection(table: Any, others: tuple[Any, ...]) -> Any:
    if not others:
        return copy_as(type_of(table), table)
    for other in others:
        table = _intersect(table, other)
    return table


def _intersect(table: Any, other: Any) -> Any:
    result = new_object(type_of(table))
    if not is_set(other):
        for item in other:
            if not _lacks(table, item):
                table_set(result, item, None)
                if len(result) >= len(table):
                    break
        return result
    other = exact(other)
    other_is_larger = len(other) > len(table)
    if other is table:
        set_merge(result, table)
    elif not is_concrete(other_is_larger) and has_plain_keys(table) and has_plain_keys(other):
        # Either walk gives the same members, and one makes a smaller formula than both.
        _keep(result, table, other, True)
        forget_layout(result)
    elif other_is_larger:
        _keep(result, table, other, True)
    else:
        _keep(result, other, table, True)
    return result


def _keep(result: Any, walked: Any, probed: Any, wanted: bool) -> None:
    for member in _members_for(result, walked):
        if (member in probed) is wanted:
            table_set(result, member, None)


def intersection_update(table: Any, others: tuple[Any, ...]) -> None:
    table_replace(table, intersection(table, others))


def difference(table: Any, others: tuple[Any, ...]) -> Any:
    if not others:
        return copy_as(type_of(table), table)
    result = _subtract(table, others[0])
    for other in others[1:]:
        difference_update(result, other)
    return result


def _subtract(table: Any, other: Any) -> Any:
    if is_set(other) or type_of(other) is dict:
        copying_is_cheaper = len(table) >> 2 > len(exact(other))
        if not is_concrete(copying_is_cheaper) or not copying_is_cheaper:
            result = new_object(type_of(table))
            _keep(result, table, exact(other), False)
            if not is_concrete(copying_is_cheaper):
                forget_layout(result)
            return result
    result = copy_as(type_of(table), table)
    difference_update(result, other)
    return result


def difference_update(table: Any, other: Any) -> None:
    if exact(other) is table:
        table_clear(table)
        return
    for item in _walk(other):
        table_pop(table, item)
    shed_dummies(table)


def symmetric_difference(table: Any, other: Any) -> Any:
    result = copy_as(type_of(table), other)
    symmetric_difference_update(result, table)
    return result


def symmetric_difference_update(table: Any, other: Any) -> None:
    if exact(other) is table:
        table_clear(table)
        return
    if type_of(other) is dict:
        other = walk_hashed(other, iterate)
    else:
        other = _members_for(table, exact(other) if is_set(other) else copy_as(set, other))
    for item in other:
        if table_pop(table, item) is MISSING:
            table_set(table, item, None)


def is_subset(table: Any, other: Any) -> bool:
    if not is_set(other):
        return len(_intersect(table, other)) == len(table)
    other = exact(other)
    if is_concrete(len(table) > len(other)) and len(table) > len(other):
        return False
    for member in walk_hashed(table, walk_members):
        if member not in other:
            return False
    return True


def is_superset(table: Any, other: Any) -> bool:
    if is_set(other):
        return is_subset(exact(other), table)
    for item in other:
        if _lacks(table, item):
            return False
    return True


def are_disjoint(table: Any, other: Any) -> bool:
    for item in _walk(other):
        if not _lacks(table, item):
            return False
    return True


def _lacks(table: Any, item: Any) -> bool:
    return table_get(table, item) is MISSING


def are_equal(table: Any, other: Any) -> bool:
    # Mutual inclusion spares a solver from counting.
    if is_concrete(len(table) == len(other)):
        return len(table) == len(other) and is_subset(table, other)
    return is_subset(table, other) and is_subset(other, table)


def is_proper_subset(table: Any, other: Any) -> bool:
    return len(table) < len(other) and is_subset(table, other)
