"""`dict`."""

from typing import Any

from _prim import (
    DONE,
    MISSING,
    SKIP,
    capacity,
    exact,
    get_attribute,
    is_concrete,
    is_instance,
    iterate,
    lookup,
    new_object,
    same,
    special,
    table_clear,
    table_entry,
    table_get,
    table_pop,
    table_replace,
    table_set,
    table_set_default,
    to_list,
    to_tuple,
    type_of,
)
from _prim.collections import has_layout, has_plain_keys, table_remove_at, walk_items, walk_keys

from .aliases import GenericAlias
from .dict_iterators import dict_reverseiterator
from .dict_views import dict_items, dict_keys, dict_values, new_view
from .display import show
from .hashed_keys import walk_hashed
from .support import check_new, is_iterable, type_name

__all__ = ["dict"]


class dict:
    __hash__ = None  # type: ignore[assignment]

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(dict, cls)
        return new_object(cls)

    def __init__(self, source: Any = MISSING, /, **keywords: Any) -> None:
        _update(self, source, keywords)

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    @classmethod
    def fromkeys(cls, keys: Any, value: Any = None, /) -> Any:
        made: Any = cls()
        if type_of(made) is dict and _has_fixed_order(keys):
            for key in walk_hashed(keys, iterate):
                table_set(made, key, value)
            return made
        for key in keys:
            made[key] = value
        return made

    def get(self, key: Any, default: Any = None, /) -> Any:
        value = table_get(self, key)
        return default if value is MISSING else value

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        return table_set_default(self, key, default)

    def pop(self, key: Any, default: Any = MISSING, /) -> Any:
        # An empty dict does not hash the key.
        value = MISSING if lookup(type_of(key), "__hash__") is None and not self else table_pop(self, key)
        if value is not MISSING:
            return value
        if default is MISSING:
            raise KeyError(key)
        return default

    def popitem(self) -> Any:
        for position in range(capacity(self) - 1, -1, -1):
            entry = table_entry(self, position)
            if entry is not SKIP and entry is not DONE:
                table_remove_at(self, position)
                return entry
        raise KeyError("popitem(): dictionary is empty")

    def update(self, source: Any = MISSING, /, **keywords: Any) -> None:
        _update(self, source, keywords)

    def clear(self) -> None:
        table_clear(self)

    def copy(self) -> Any:
        return _copy(self)

    def keys(self) -> Any:
        return new_view(dict_keys, self)

    def values(self) -> Any:
        return new_view(dict_values, self)

    def items(self) -> Any:
        return new_view(dict_items, self)

    def __len__(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return walk_keys(self)

    def __reversed__(self) -> Any:
        return dict_reverseiterator(self, 0)

    def __contains__(self, key: Any, /) -> bool:
        return key in self

    def __getitem__(this, key: Any, /) -> Any:
        value = table_get(_exact_dict(this), key)
        if value is not MISSING:
            return value
        fallback = special(this, "__missing__")
        if fallback is MISSING:
            raise KeyError(key)
        return fallback(key)

    def __setitem__(self, key: Any, value: Any, /) -> None:
        table_set(self, key, value)

    def __delitem__(self, key: Any, /) -> None:
        del self[key]

    def __or__(self, other: Any, /) -> Any:
        if not is_instance(other, dict):
            return NotImplemented
        merged = _copy(self)
        _update(merged, other, None)
        return merged

    def __ror__(self, other: Any, /) -> Any:
        return dict.__or__(other, self) if is_instance(other, dict) else NotImplemented

    def __ior__(this, other: Any, /) -> Any:
        _update(_exact_dict(this), other, None)
        return this

    def __eq__(self, other: Any, /) -> Any:
        return _equal(self, exact(other)) if is_instance(other, dict) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return not _equal(self, exact(other)) if is_instance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return show(self, _describe, "{", "}", "{...}")


def _exact_dict(value: Any) -> Any:
    if not is_instance(value, dict):
        raise TypeError(f"descriptor for 'dict' objects doesn't apply to a '{type_name(value)}' object")
    return exact(value)


def _copy(table: Any) -> Any:
    made = new_object(dict)
    table_replace(made, table)
    return made


def _update(table: Any, source: Any, keywords: Any) -> None:
    if is_instance(source, dict) and lookup(type_of(source), "__iter__") is lookup(dict, "__iter__"):
        _merge(table, exact(source))
    elif source is MISSING:
        pass
    elif get_attribute(source, "keys", MISSING) is not MISSING:
        for key in to_list(source.keys()):
            table_set(table, key, source[key])
    else:
        _add_pairs(table, source)
    if keywords:
        _merge(table, keywords)


def _merge(table: Any, source: Any) -> None:
    if capacity(table) == 0:
        table_replace(table, source)
    else:
        for key, value in walk_items(source):
            table_set(table, key, value)


def _add_pairs(table: Any, pairs: Any) -> None:
    for position, element in enumerate(pairs):
        if not is_iterable(element):
            raise TypeError(f"cannot convert dictionary update sequence element #{position} to a sequence")
        pair = to_tuple(element)
        if len(pair) != 2:
            raise ValueError(f"dictionary update sequence element #{position} has length {len(pair)}; 2 is required")
        table_set(table, pair[0], pair[1])


def _may_be_equal(left: Any, right: Any) -> bool:
    same_size = len(left) == len(right)
    if is_concrete(same_size) or not (has_plain_keys(left) and has_plain_keys(right)):
        return same_size
    # Looking for each key on the other side spares a solver from counting.
    return all(key in right for key in left) and all(key in left for key in right)


def _equal(left: Any, right: Any) -> bool:
    if not _may_be_equal(left, right):
        return False
    for key, value in walk_items(left):
        other = table_get(right, key)
        if other is MISSING or not same(value, other):
            return False
    return True


def _describe(table: Any) -> list[str]:
    return [f"{key!r}: {value!r}" for key, value in walk_items(table)]


def _has_fixed_order(keys: Any) -> bool:
    cls = type_of(keys)
    return cls is dict or ((cls is set or cls is frozenset) and has_layout(keys))
