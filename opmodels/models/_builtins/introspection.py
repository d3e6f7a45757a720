"""`dir` and `vars`, which hide the names that only the models of builtin classes have."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, instance_dict, special, unsupported

__all__ = ["dir", "vars"]

_MACHINERY = ("__dict__", "__module__", "__slots__", "__step__", "__weakref__")


def dir(value: Any = MISSING, /) -> list[str]:
    if value is MISSING:
        unsupported("dir() called by another name")
    return sorted(special(value, "__dir__")())


def vars(value: Any = MISSING, /) -> Any:
    if value is MISSING:
        unsupported("vars() called by another name")
    attributes = get_attribute(value, "__dict__", MISSING)
    if attributes is MISSING:
        raise TypeError("vars() argument must have __dict__ attribute")
    return attributes


def visible_namespace(cls: Any) -> Any:
    namespace = instance_dict(cls)
    if not get_slot(cls, "builtin", False):
        return namespace
    return {name: value for name, value in namespace.items() if _is_visible(name)}


def _is_visible(name: str) -> bool:
    return name[0] != "_" or (name[1] == "_" and name not in _MACHINERY)


def attribute_names(own: Any, cls: Any) -> list[str]:
    """List the keys of an object's own `__dict__`, if it has one, and the attributes of a class."""
    names = {} if own is None else own.copy()
    for base in () if cls is None else cls.__mro__:
        namespace = visible_namespace(base)
        names.update(namespace)
        if not get_slot(base, "builtin", False) and "__slots__" not in namespace:
            names["__dict__"] = names["__weakref__"] = None
    return list(names)
