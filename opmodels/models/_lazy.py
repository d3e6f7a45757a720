"""Lets a large module load each of its parts only when a program asks for a name from it."""

from typing import Any

import _prim


def find(module: str, parts: dict[str, tuple[str, ...]], name: str) -> Any:
    """Serve a module's `__getattr__`, given the names that each part provides."""
    for part in parts:
        if name in parts[part]:
            return _prim.get_attribute(_prim.load_model(part), name)
    if name[:1] == "_" and name[-2:] != "__":
        # CPython's module may well have this private name.
        _prim.unsupported(module + "." + name)
    raise AttributeError(f"module '{module}' has no attribute '{name}'")


def names(parts: dict[str, tuple[str, ...]]) -> list[str]:
    return [name for part in parts for name in parts[part]]
