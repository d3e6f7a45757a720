"""Namespaces that are mappings: those of class bodies, of `exec`, and of models."""

from typing import Any

from _prim import frame_info, get_slot, globals_of_caller, instance_dict, load_model

from ...product._import import is_placeholder, modules


def delete_name(namespace: Any, name: str) -> None:
    try:
        del namespace[name]
        return
    except KeyError:
        pass
    raise NameError(f"name '{name}' is not defined", name=name)


def ensure_annotations(namespace: Any) -> None:
    try:
        namespace["__annotations__"]
    except KeyError:
        namespace["__annotations__"] = {}


class AnnotatedNamespace:
    """A namespace that has `__annotations__` already, and so ignores the empty ones with which a class body starts."""

    def __init__(self, namespace: Any) -> None:
        self._namespace = namespace
        self._has_started = False

    def __getitem__(self, name: str) -> Any:
        return self._namespace[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if name == "__annotations__" and not self._has_started:
            self._has_started = True
            if type(value) is dict and not value:
                return
        self._namespace[name] = value

    def __delitem__(self, name: str) -> None:
        del self._namespace[name]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._namespace, name)

    def __iter__(self) -> Any:
        return iter(self._namespace)

    def __contains__(self, name: str) -> bool:
        return name in self._namespace


def module_name() -> Any:
    """Give the `__module__` of a class that `exec` defines, whose globals may have no `__name__`."""
    return globals_of_caller().get("__name__", "builtins")


def note_first_line(namespace: Any) -> None:
    if body := frame_info(0):
        namespace["__firstlineno__"] = body[2]


def globals_of_model(name: str) -> Any:
    is_the_users = name in modules and get_slot(modules[name], "origin", None) == "model"
    return instance_dict(modules[name] if is_the_users else load_model(name))


def first_placeholder(*values: Any) -> tuple[bool, Any]:
    """Find a value from a module that cannot be analysed. An annotation that names one is not evaluated."""
    for value in values:
        if is_placeholder(value):
            return True, value
    return False, None
