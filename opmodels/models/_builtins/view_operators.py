"""The operators with which a dict's keys and items act as sets."""

from typing import Any

from _prim import MISSING, get_slot, is_concrete, is_instance, same, table_get, table_pop, type_of
from _prim.collections import walk_members

from .dict_views import dict_items, dict_keys, is_set_view


def _comparison(holds: Any) -> Any:
    def compare(view: Any, other: Any) -> Any:
        if not is_set_view(other) and not is_instance(other, (set, frozenset)):
            return NotImplemented
        return holds(view, other)

    return compare


def _each(items: Any) -> Any:
    """Iterate where the order does not show."""
    return walk_members(items) if type_of(items) is set or type_of(items) is frozenset else items


def _within(part: Any, whole: Any) -> bool:
    return all(item in whole for item in _each(part))


def _is_subset(part: Any, whole: Any) -> bool:
    # A key can always be looked up, so the sizes only save time. A solver is faster without them.
    if type_of(part) is dict_keys and not is_concrete(len(part) <= len(whole)):
        return _within(part, whole)
    return len(part) <= len(whole) and _within(part, whole)


def _are_disjoint(view: Any, other: Any) -> bool:
    if view is other:
        return len(view) == 0
    if (is_set_view(other) or type_of(other) in (set, frozenset)) and len(other) > len(view):
        return not any(item in other for item in view)
    return not any(item in view for item in _each(other))


def _intersection(view: Any, other: Any) -> Any:
    if not is_set_view(view):
        view, other = other, view
    if type_of(other) is set and len(view) <= len(other):
        return other.intersection(view)
    if is_set_view(other) and len(other) > len(view):
        return {item for item in view if item in other}
    return {item for item in other if item in view}


def _as_set(items: Any) -> set[Any]:
    return set(get_slot(items, "table") if type_of(items) is dict_keys else items)


def _updating(method: str) -> Any:
    def combine(left: Any, right: Any) -> Any:
        result = _as_set(left)
        getattr(result, method)(right)
        return result

    return combine


def _symmetric_difference(left: Any, right: Any) -> Any:
    if type_of(left) is not dict_items or type_of(right) is not dict_items:
        return _updating("symmetric_difference_update")(left, right)
    # Entries that both have are never hashed, so their values need not be hashable.
    unmatched = get_slot(left, "table").copy()
    result = set()
    for key, value in right:
        found = table_get(unmatched, key)
        if found is not MISSING and same(found, value):
            table_pop(unmatched, key)
        else:
            result.add((key, value))
    result.update(unmatched.items())
    return result


OPERATORS: dict[str, Any] = {
    "==": _comparison(lambda view, other: len(view) == len(other) and _within(view, other)),
    "!=": _comparison(lambda view, other: len(view) != len(other) or not _within(view, other)),
    "<": _comparison(lambda view, other: len(view) < len(other) and _within(view, other)),
    "<=": _comparison(_is_subset),
    ">": _comparison(lambda view, other: len(view) > len(other) and _within(other, view)),
    ">=": _comparison(lambda view, other: _is_subset(other, view)),
    "isdisjoint": _are_disjoint,
    "&": _intersection,
    "|": _updating("update"),
    "-": _updating("difference_update"),
    "^": _symmetric_difference,
}
