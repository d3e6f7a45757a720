"""`local`, whose attributes each thread has for itself."""

from typing import Any

from _prim import (
    MISSING,
    generic_delete,
    generic_get,
    generic_set,
    get_slot,
    identity,
    lookup,
    new_object,
    set_slot,
    type_of,
)
from _prim.threads import quietly

from ._threads import current_thread


def _names(this: Any) -> dict[str, Any]:
    """Return the current thread's attributes. Its first use runs `__init__` again."""
    # Each thread has a key of its own, and nothing looks at their order.
    tables, key = get_slot(this, "tables"), identity(current_thread())
    names: dict[str, Any] | None = quietly(tables.get, key)
    if names is None:
        names = quietly(tables.setdefault, key, {})
        arguments, keywords = get_slot(this, "arguments")
        try:
            if lookup(type_of(this), "__init__") is not lookup(object, "__init__"):
                type_of(this).__init__(this, *arguments, **keywords)
        except BaseException:
            quietly(tables.pop, key)
            raise
    return names


def _is_intercepted(this: Any, name: str) -> bool:
    """Tell whether the class has a data descriptor. That includes slots, which all threads share."""
    found = lookup(type_of(this), name)
    if found is MISSING:
        return False
    return lookup(type_of(found), "__set__") is not MISSING or lookup(type_of(found), "__delete__") is not MISSING


def _refuse_dict(this: Any, name: str) -> None:
    if name == "__dict__":
        raise AttributeError(f"'{type_of(this).__name__}' object attribute '__dict__' is read-only")


class local:
    __module__ = "_thread"
    __slots__ = ("__weakref__",)

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        if (arguments or keywords) and lookup(cls, "__init__") is lookup(object, "__init__"):
            raise TypeError("Initialization arguments are not supported")
        this = new_object(cls)
        set_slot(this, "arguments", (arguments, keywords))
        set_slot(this, "tables", {identity(current_thread()): {}})
        return this

    def __getattribute__(self, name: str) -> Any:
        names = _names(self)
        if name == "__dict__":
            return names
        return names[name] if name in names and not _is_intercepted(self, name) else generic_get(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        names = _names(self)
        _refuse_dict(self, name)
        if _is_intercepted(self, name):
            generic_set(self, name, value)
        else:
            names[name] = value

    def __delattr__(self, name: str) -> None:
        names = _names(self)
        _refuse_dict(self, name)
        if _is_intercepted(self, name):
            generic_delete(self, name)
        elif names.pop(name, MISSING) is MISSING:
            raise AttributeError(f"'{type_of(self).__name__}' object has no attribute '{name}'")

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("cannot pickle '_thread._local' object")
