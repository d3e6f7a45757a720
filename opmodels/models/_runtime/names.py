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
