"""The builtins that are primitives of the engine, or one step away from one."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, is_stand_in, iterate, lookup, type_of
from _prim import advance as next
from _prim import delete_attribute as delattr
from _prim import get_attribute as getattr
from _prim import hash_of as hash
from _prim import isinstance_ as isinstance
from _prim import length as len
from _prim import set_attribute as setattr

from .iterators import callable_iterator

__all__ = ["callable", "delattr", "getattr", "hasattr", "hash", "isinstance", "iter", "len", "next", "setattr"]


def callable(value: Any, /) -> bool:
    if is_stand_in(value) and get_slot(value, ".is_callable") is not MISSING:
        return bool(get_slot(value, ".is_callable"))
    return lookup(type_of(value), "__call__") is not MISSING


def hasattr(value: Any, name: str, /) -> bool:
    found = get_attribute(value, name, MISSING)
    if is_stand_in(found) and get_slot(found, ".is_doubtful", False):
        # An import has skipped the code that may bind the name. Any use of its placeholder ends the path.
        return bool(found)
    return found is not MISSING


def iter(source: Any, sentinel: Any = MISSING, /) -> Any:
    if sentinel is MISSING:
        return iterate(source)
    if not callable(source):
        raise TypeError("iter(v, w): v must be callable")
    return callable_iterator(source, sentinel)
