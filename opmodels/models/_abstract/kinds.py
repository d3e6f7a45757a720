"""Tells which classes a `match` statement takes for sequences or mappings, without loading `collections.abc`."""

from typing import Any

import _prim

_BUILTIN_KINDS = {"dict": "mapping", "list": "sequence", "tuple": "sequence"}


def _pattern_kind(cls: Any) -> Any:
    for base in cls.__mro__:
        kind = _prim.get_slot(base, "pattern")
        if _prim.get_slot(base, "builtin", False):
            kind = _BUILTIN_KINDS.get(base.__name__, _prim.MISSING)
        if kind is _prim.MISSING:
            kind = _prim.table_get(_prim.instance_dict(base), "_abc_pattern")
        if kind is not _prim.MISSING:
            return kind
    return None


def is_sequence(cls: Any) -> bool:
    return _pattern_kind(cls) == "sequence"


def is_mapping(cls: Any) -> bool:
    return _pattern_kind(cls) == "mapping"
