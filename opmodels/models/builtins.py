"""The `builtins` module. It shows the builtins; assigning to it does not change them."""

from typing import Any

from _prim import MISSING, builtin_names, load_builtin

_CONSTANTS = {"None": None, "True": True, "False": False, "__debug__": True}


def __getattr__(name: str) -> Any:
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name == "__all__":
        return [public for public in builtin_names() if not public.startswith("_")]
    value = load_builtin(name) if name in builtin_names() else MISSING
    if value is MISSING:
        raise AttributeError(f"module 'builtins' has no attribute '{name}'")
    return value


def __dir__() -> list[str]:
    return [*builtin_names(), *_CONSTANTS]
