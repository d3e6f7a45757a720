"""`from module import *`."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, instance_dict, is_instance

from ...models._builtins.support import type_name
from ...models._lazy import exported
from . import is_placeholder


def import_star(module: Any, namespace: Any) -> None:
    if not is_placeholder(module) and get_slot(module, ".model", False):
        own = instance_dict(module)
        names = exported(own["__name__"]) or own.get("__all__", MISSING)
        if names is MISSING and "__getattr__" in own:
            names = get_attribute(module, "__all__", MISSING)
    else:
        names = get_attribute(module, "__all__", MISSING)
    if names is MISSING:
        names = [name for name in instance_dict(module) if not name.startswith("_")]
    for name in names:
        if not is_instance(name, str):
            raise TypeError(f"Item in {module.__name__}.__all__ must be str, not {type_name(name)}")
        namespace[name] = get_attribute(module, name)
