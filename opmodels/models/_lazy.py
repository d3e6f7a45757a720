"""Lets a large module load each of its parts only when a program asks for a name from it."""

from typing import Any

import _prim

from ..product._import.placeholders import placeholder
from ._incidental import NAMES


def find(module: str, parts: dict[str, tuple[str, ...]], name: str) -> Any:
    """Serve a module's `__getattr__`, given the names that each part provides."""
    for part in parts:
        if name in parts[part]:
            return _prim.get_attribute(_prim.load_model(part), name)
    # CPython's module may well have a private name.
    if name[:1] == "_" or name in NAMES.get(module, "").split():
        return left_out(module, name)
    raise AttributeError(f"module '{module}' has no attribute '{name}'")


def left_out(module: str, name: str) -> Any:
    """Serve `__getattr__` for a name that a model lacks. Importing it is harmless, and using it is unsupported."""
    if name == "__all__":
        _prim.unsupported(f"from {module} import *")
    if name[:2] == "__":
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    return placeholder(module, "is modelled without it", module + "." + name)


def names(parts: dict[str, tuple[str, ...]]) -> list[str]:
    return [name for part in parts for name in parts[part]]
