"""Primitives behind the methods of lists, dicts and sets. They take exact values, and positions that are in range."""

from collections.abc import Iterator
from typing import Any

def list_insert[T](items: list[T], position: int, item: T, /) -> None: ...
def list_delete(items: list[Any], position: int, /) -> None: ...
def list_extend[T](items: list[T], more: list[T] | tuple[T, ...], /) -> None: ...
def list_reverse(items: list[Any], /) -> None: ...
def totally_ordered(keys: list[Any], /) -> bool:
    """Tell whether `<` is a total order on the keys that runs no code of the user's. It may miss some that are."""

def sort_concrete(items: list[Any], keys: list[Any], /) -> bool:
    """Sort `items` stably if their keys are concrete and totally ordered, and tell whether they were."""

def add_words(left: object, right: object, /) -> int | None:
    """Add an int or a bool to an int if both are concrete and all three fit 64 bits. Otherwise return `None`."""

def walk_keys(table: object, /) -> Iterator[Any]: ...
def walk_values(table: object, /) -> Iterator[Any]: ...
def walk_items(table: object, /) -> Iterator[tuple[Any, Any]]: ...
def walk_members(table: object, /) -> Iterator[Any]:
    """Iterate over a set: in CPython's order if it has a layout, and otherwise in that of insertion."""

def table_removals(table: object, /) -> int:
    """Return a count that grows whenever a key is removed."""

def table_remove_at(table: object, position: int, /) -> None:
    """Remove the entry at a concrete position."""

def has_plain_keys(table: object, /) -> bool:
    """Tell whether every key is exactly an int or a text, so that equal keys are interchangeable."""

# A *hashed key* stands for a key in any operation on a table, which then does not call its `__hash__`. It is good for
# nothing else. A key whose hash runs no code stands for itself.

def hash_key(key: object, /) -> Any: ...
def hashed_keys(table: object, /) -> tuple[tuple[bool, Any], ...] | None:
    """Give the presence of each key and its hashed key, in the order of `walk_members`, or `None` if all keys stand
    for themselves.
    """

def first_hashed_key(table: object, /) -> Any:
    """Give the oldest key of a dict, or `MISSING`."""

# A set keeps CPython's layout, which fixes its order, while its members and their hashes are the same on every run.

def set_merge(target: object, source: object, /) -> None:
    """Add the keys of a set or a dict to a set."""

def set_pop(table: object, /) -> Any:
    """Remove and return the member that CPython would from a set that has one, or `MISSING` when the layout is lost."""

def has_layout(table: object, /) -> bool: ...
def may_choose_order() -> bool:
    """Tell whether the run is symbolic and is not importing a module."""

def choose_order(table: object, /) -> int:
    """Give a set without a layout an order, until it changes. The caller notes if it has more members than the result,
    since some orders of those are left out.
    """

def keep_order[T](table: T, /) -> T:
    """Take the order of insertion as that of a set whose members were drawn alike, so that it can be any already."""

def walk_in_order(table: object, /) -> Iterator[Any]:
    """Like `walk_members`, but in the order that has been chosen, if any."""

def forget_layout(table: object, /) -> None: ...
def shed_dummies(table: object, /) -> None:
    """Rebuild the layout when over a quarter of it marks removed members, as `difference_update` does."""
