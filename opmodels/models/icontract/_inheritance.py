"""`DBC`, whose subclasses inherit contracts. An override may only weaken a precondition, and adds to the rest."""

from typing import Any

from _prim import is_instance, type_of

from ...product._contracts.base import misuse
from ...product._contracts.shapes import is_function
from ..abc import ABC, ABCMeta
from ._functions import Checker, find_checker
from ._invariants import LISTS, guard

__name__ = "icontract._metaclass"

_PARTS = ("fget", "fset", "fdel")


class DBCMeta(ABCMeta):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **keywords: Any) -> Any:
        for listed in LISTS:
            invariants = [found for base in bases for found in getattr(base, listed, ())]
            if invariants:
                namespace[listed] = invariants + namespace.get(listed, [])
        for key, member in list(namespace.items()):
            is_method = is_function(member) or is_instance(member, (staticmethod, classmethod, property))
            if is_method and key not in ("__init__", "__new__"):
                namespace[key] = _heir(member, [getattr(base, key) for base in bases if hasattr(base, key)])
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        if hasattr(cls, LISTS[0]):
            guard(cls)
        return cls


def _heir(member: Any, overridden: list[Any]) -> Any:
    if is_function(member):
        return _inheriting(member, overridden)
    if not is_instance(member, property):
        function = _inheriting(member.__func__, overridden)
        return member if function is member.__func__ else type_of(member)(function)
    if not all([is_instance(other, property) for other in overridden]):
        misuse(AssertionError("a property of a subclass of DBC may override only a property"))
    parts = [getattr(member, part) for part in _PARTS]
    heirs = [
        own and _inheriting(own, [getattr(other, part) for other in overridden if getattr(other, part) is not None])
        for own, part in zip(parts, _PARTS)
    ]
    return member if heirs == parts else property(*heirs)


def _inheriting(function: Any, overridden: list[Any]) -> Any:
    own = find_checker(function)
    bases = [checker for checker in map(find_checker, overridden) if checker is not None]
    groups = [group for base in bases for group in base.groups]
    if own is not None and own.groups and overridden and not groups:
        misuse(TypeError(f"{own.name}() has a precondition, but overrides a method that accepts every input"))
    postconditions = [condition for base in bases for condition in base.postconditions]
    if own is None and not groups and not postconditions:
        return function
    checker = own or Checker(function)
    snapshots = [snapshot for base in bases for snapshot in base.snapshots] + checker.snapshots
    checker.groups = groups + checker.groups
    checker.postconditions = postconditions + checker.postconditions
    checker.snapshots = []
    checker.add_snapshots(snapshots)
    return function if own is not None else checker.wrapper


class DBC(ABC, metaclass=DBCMeta):
    pass
