"""Walks over the keys of a dict or a set that spare them a second call of `__hash__`."""

from collections.abc import Iterator
from typing import Any

from _prim.collections import hashed_keys


class hashed_key:
    """A key with what its hash was computed from. Only the engine looks inside."""

    __slots__ = ()


def walk_hashed(table: Any, walk: Any) -> Any:
    """Iterate over hashed keys. `walk` does that where the keys stand for themselves."""
    keys = hashed_keys(table)
    return walk(table) if keys is None else _present(table, keys)


def _present(table: Any, keys: tuple[tuple[bool, Any], ...]) -> Iterator[Any]:
    size = len(table)
    for is_present, key in keys:
        # A comparison may have emptied the table.
        if is_present and (len(table) == size or len(table) > 0):
            yield key
