"""Stops the `repr` of a structure that contains itself."""

from collections.abc import Callable
from typing import Any

import _prim

_active: list[object] = []


def guarded_repr(owner: Any, describe: Callable[[Any], str], placeholder: str = "...") -> str:
    for other in _active:
        if other is owner:
            return placeholder
    depth = len(_active)
    _prim.list_append(_active, owner)
    try:
        return describe(owner)
    finally:
        _prim.list_truncate(_active, depth)
