"""Importing by name. A name must be concrete or have few values."""

from typing import Any

from _prim import concretize, is_instance, may_be_handled

from ...product._import import absolute_name, loading
from .._lazy import left_out


def __getattr__(name: str) -> Any:
    """CPython's own start-up imports these, so programs get away without."""
    return (
        loading.import_module("importlib." + name, False)
        if name in ("machinery", "util")
        else left_out("importlib", name)
    )


def import_module(name: Any, package: Any = None) -> Any:
    if not name.startswith("."):
        return concretize(_import, name)
    if not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    if not is_instance(package, str):
        raise TypeError("__package__ not set to a string")
    rest = name.lstrip(".")
    return concretize(_import, absolute_name(rest, len(name) - len(rest), package))


def _import(name: str) -> Any:
    if not name:
        raise ValueError("Empty module name")
    return loading.import_module(name, may_be_handled())


def invalidate_caches() -> None:
    """Nothing about folders is cached."""
