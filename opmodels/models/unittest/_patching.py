"""Finds what `patch` and `monkeypatch` are to change."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, note, type_of

from ...product._import import import_name, is_placeholder, modules


def resolve(path: str) -> Any:
    """Follow a dotted name, importing the modules that it names."""
    prefix, *rest = path.split(".")
    holder = import_name(prefix, False)
    for name in rest:
        prefix += "." + name
        member = MISSING if is_placeholder(holder) else get_attribute(holder, name, MISSING)
        if member is MISSING and not is_placeholder(holder) and not hasattr(holder, "__path__"):
            raise AttributeError(f"'{prefix.rpartition('.')[0]}' has no attribute '{name}'")
        if member is MISSING:
            import_name(prefix, False)
        holder = modules.get(prefix, holder) if member is MISSING else member
    return holder


def check_patchable(target: Any, name: str) -> None:
    """A model does not call the functions of a module that CPython's library would."""
    if type_of(target).__name__ == "module" and get_slot(target, ".model", False):
        note("assumption", f"the standard library itself does not use the patched `{target.__name__}.{name}`")
