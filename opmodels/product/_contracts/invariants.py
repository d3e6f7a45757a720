"""Checks class invariants: after the constructor, and before and after each public method."""

from typing import Any

from _prim import function_info, get_slot, instance_dict, is_instance, lookup, set_slot, type_of

from .clauses import Clause, malformed
from .core import imitate, written_function

# Checking around these would get in the way of the check itself.
_EXEMPT = ("__new__", "__repr__", "__getattribute__", "__getattr__", "__setattr__", "__delattr__", "__post_init__")


def invariants_of(cls: Any) -> list[Clause]:
    return [clause for base in cls.__mro__[::-1] for clause in get_slot(base, ".invariants", ())]


def add_invariant(cls: Any, clause: Clause) -> None:
    if not is_instance(cls, type):
        malformed(f"an invariant must decorate a class, not {type_of(cls).__name__}")
    set_slot(cls, ".invariants", (*get_slot(cls, ".invariants", ()), clause))


def check(instance: Any, moment: str) -> None:
    if get_slot(instance, ".checking", False):
        return
    set_slot(instance, ".checking", True)
    try:
        for clause in invariants_of(type_of(instance)):
            if not clause.test({"self": instance}):
                clause.fail(f"the invariant of {type_of(instance).__name__} is broken {moment}", {"self": instance})
    finally:
        set_slot(instance, ".checking", False)


def guard_methods(cls: Any, all_methods: bool = True) -> Any:
    """Wrap the constructor of a class, and perhaps its methods and properties, inherited ones too."""
    names = [name for base in cls.__mro__[:-1] for name in instance_dict(base)]
    for name in names:
        member = lookup(cls, name)
        is_public = not name.startswith("_") or (name.startswith("__") and name.endswith("__"))
        if not is_public or name in _EXEMPT or not (all_methods or name == "__init__"):
            continue
        if type_of(member) is property:
            accessors = [accessor and _guarded(accessor, name) for accessor in (member.fget, member.fset, member.fdel)]
            setattr(cls, name, property(*accessors))
        elif type_of(member).__name__ == "function" and (name == "__init__" or _is_written(member)):
            setattr(cls, name, _guarded(member, name))
    if lookup(cls, "__init__") is lookup(object, "__init__"):
        cls.__init__ = _guarded(lambda self, *arguments, **keywords: None, "__init__")
    return cls


def _is_written(function: Any) -> bool:
    written = written_function(function)
    return type_of(written).__name__ == "function" and function_info(written)["origin"] != "model"


def _guarded(method: Any, name: str) -> Any:
    if get_slot(method, ".guards_invariant", False):
        return method

    def guarded(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        # While one method runs, the object may be between two valid states.
        if get_slot(self, ".busy", False) or get_slot(self, ".checking", False):
            return method(self, *arguments, **keywords)
        if name != "__init__":
            check(self, f"before {name}()")
        set_slot(self, ".busy", True)
        try:
            result = method(self, *arguments, **keywords)
        finally:
            set_slot(self, ".busy", False)
        check(self, f"after {name}()")
        return result

    set_slot(guarded, ".guards_invariant", True)
    return imitate(guarded, method)
