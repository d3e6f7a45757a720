"""`*` in set displays, and `**` in dict displays and calls."""

from typing import Any

from _prim import MISSING, get_attribute, is_instance, lookup, table_replace, to_list, type_of

from .._builtins.support import type_name


def update_set(items: set[Any], iterable: Any) -> None:
    items.update(iterable)


def update_dict(items: dict[Any, Any], mapping: Any) -> None:
    if _is_plain_dict(mapping):
        items.update(mapping)
        return
    keys = get_attribute(mapping, "keys", MISSING)
    if keys is MISSING:
        raise TypeError(f"'{type_name(mapping)}' object is not a mapping")
    for key in to_list(keys()):
        items[key] = mapping[key]


def merge_keywords(keywords: dict[Any, Any], mapping: Any, callee: Any) -> None:
    if type_of(mapping) is dict and not keywords:
        table_replace(keywords, mapping)
        return
    is_plain = _is_plain_dict(mapping)
    if not is_plain and get_attribute(mapping, "keys", MISSING) is MISSING:
        raise TypeError(f"{_describe(callee)} argument after ** must be a mapping, not {type_name(mapping)}")
    for key in mapping if is_plain else to_list(mapping.keys()):
        if key in keywords:
            raise TypeError(f"{_describe(callee)} got multiple values for keyword argument '{key}'")
        keywords[key] = dict.__getitem__(mapping, key) if is_plain else mapping[key]


def _is_plain_dict(mapping: Any) -> bool:
    """CPython reads a dict's entries directly, unless its class changes how it is iterated."""
    return is_instance(mapping, dict) and lookup(type_of(mapping), "__iter__") is lookup(dict, "__iter__")


def _describe(callee: Any) -> str:
    name = get_attribute(callee, "__qualname__", MISSING)
    if name is MISSING:
        return str(callee)
    module = get_attribute(callee, "__module__", None)
    return f"{name}()" if module is None or module == "builtins" else f"{module}.{name}()"
