"""The order of a set.

It is CPython's while the members are concrete and their hashes are the same on every run. Otherwise a symbolic run
lets it vary, and a replay or an import takes that of insertion. The report lists an assumption if orders are left out.
"""

from typing import Any

from _prim import DONE, SKIP, capacity, get_slot, havoc_bool, is_instance, may, note, set_slot, table_entry, to_list
from _prim.collections import (
    choose_order,
    may_choose_order,
    table_remove_at,
    totally_ordered,
    walk_in_order,
    walk_members,
)

_ASSUMPTION = "the result does not depend on the order of a set, as not every order was tried"


_MOST_POPPED_FREELY = 4


def in_any_order(table: Any) -> Any:
    if len(table) > choose_order(table):
        note("order", _ASSUMPTION)
    return walk_in_order(table)


def pop_any(table: Any) -> Any:
    """Remove any member. From a set that may be large, only the first removal is free."""
    is_free = may_choose_order() and (capacity(table) <= _MOST_POPPED_FREELY or not get_slot(table, "popped", False))
    set_slot(table, "popped", True)
    left = len(table)
    if not is_free and left > 1:
        note("order", _ASSUMPTION)
    for position in range(capacity(table)):
        entry = table_entry(table, position)
        if entry is not SKIP and entry is not DONE:
            if not is_free or left == 1 or havoc_bool():
                table_remove_at(table, position)
                return entry[0]
            left -= 1
    raise KeyError("pop from an empty set")


# These spare a builtin the choice of an order where its result is the same in each.


def to_rank(table: Any) -> Any:
    """Give the members for sorting or for picking an extreme."""
    members = to_list(walk_members(table))
    return table if may(not totally_ordered(members)) else members


def to_add(table: Any) -> Any:
    members = to_list(walk_members(table))
    return table if may(not all([is_instance(member, int) for member in members])) else members
