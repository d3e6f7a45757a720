"""What a module's model does about a name that it does not define, or has not loaded yet."""

from typing import Any

import _prim

from ..product._import.placeholders import placeholder, unknown_value
from ..product._import.standard import is_standard
from . import _cpython_modules
from ._unmodelled import blocked_function

_PARTLY_MODELLED = ("_socket",)


def find(module: str, parts: dict[str, tuple[str, ...]], name: str) -> Any:
    """Serve a module's `__getattr__`, given the names that each part provides."""
    for part in parts:
        if name in parts[part]:
            return _prim.get_attribute(_prim.load_model(part), name)
    return left_out(module, name)


def names(parts: dict[str, tuple[str, ...]]) -> list[str]:
    return [name for part in parts for name in parts[part]]


def left_out(module: str, name: str) -> Any:
    """Serve a name that a model lacks. If CPython has it, naming it is harmless and using it is unsupported."""
    if not _prim.is_concrete(name):
        _prim.unsupported(f"an attribute of {module} whose name depends on the input")
    words = _words(module)
    if words is None and (name[:2] != "__" or name in ("__all__", "__file__", "__version__")):
        # The names of another library are not known, so not even `hasattr` has an answer.
        _prim.unsupported(f"{module}.{name}")
    kind = _kind(words or "", name)
    if not kind:
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    if kind[0] in "iI":
        return int(kind[1:])
    if kind[0] in "dD":
        stand_in = unknown_value(f"using '{module}.{name}', as '{module}' is modelled without it")
    else:
        stand_in = placeholder(module, "is modelled without it", module + "." + name)
    _prim.set_slot(stand_in, ".is_callable", kind[0] not in "dDmM")
    return stand_in


def is_unlisted(module: Any, name: str) -> bool:
    """Tell whether the model of a library from outside CPython lacks a name. A program that imports it has it."""
    names = _prim.instance_dict(module)
    if is_standard(names["__name__"].partition(".")[0]):
        return False
    return _prim.attempt(lambda: _prim.get_attribute(module, name, None)) is not None


def exported(module: str) -> list[str] | None:
    """List what `import *` takes from CPython's module."""
    words = _words(module)
    if words is None:
        return None
    return [name for name, _, kind in [word.partition(":") for word in words.split()] if kind[0].isupper()]


def every_name(module: str) -> list[str]:
    """List what `dir` gives for CPython's module."""
    words = _words(module)
    if words is None:
        _prim.unsupported(f"listing the names of {module}")
    listed = [word.partition(":")[0] for word in words.split()]
    return [*dict.fromkeys([name for name in listed if "." not in name] + ["__doc__", "__name__", "__package__"])]


def is_listed(module: str, name: str) -> bool:
    """Tell whether CPython's module has a name. For another library, that is left to the model's `__getattr__`."""
    words = _words(module)
    return name[:2] != "__" if words is None else bool(_kind(words, name))


def has_shell(module: str) -> bool:
    return f" {module} " in _cpython_modules.SHELLS


def fill_shell(module: str, names: dict[str, Any]) -> None:
    """Give a module that CPython has in C its constants and exceptions. Its functions and classes are `blocked`."""

    words = _words(module) or ""

    def __getattr__(name: str) -> Any:
        kind = _kind(words, name)
        letter, bases = kind[:1].lower(), kind[1:].split(",")
        value: Any
        if letter == "a":
            value = known(kind[1:])
        elif letter in ("c", "e") and kind[1:] and all([is_known(base) for base in bases]):
            value = type(name, tuple([known(base) for base in bases]), members(name, letter == "c"))
        elif letter == "f":
            modelled = _prim.instance_dict(_prim.load_model(module)) if module in _PARTLY_MODELLED else {}
            value = modelled.get(name) or blocked_function(module + "." + name)
        else:
            return left_out(module, name)
        return names.setdefault(name, value)

    def is_known(name: str) -> bool:
        if name in _kind(words, name)[1:].split(","):
            return False  # It derives from a namesake in another module.
        return len(_kind(words, name)) > 1 or _prim.load_builtin(name) is not _prim.MISSING

    def known(name: str) -> Any:
        if name in names:
            return names[name]
        return __getattr__(name) if _kind(words, name) else _prim.load_builtin(name)

    def members(cls: str, has_no_instances: bool) -> dict[str, Any]:
        made: dict[str, Any] = {"__module__": module}
        for word in words.split(f" {cls}.")[1:]:
            member, _, kind = word.partition(" ")[0].partition(":")
            what = f"{module}.{cls}.{member}"
            made[member] = blocked_function(what) if kind == "f" else unknown_value(what, True)
        return made | {"__new__": blocked_function(f"{module}.{cls}")} if has_no_instances else made

    names["__getattr__"] = __getattr__


def _words(module: str) -> str | None:
    describe = _prim.instance_dict(_cpython_modules).get("of_" + module.replace(".", "_"))
    return None if describe is None else describe()


def _kind(words: str, name: str) -> str:
    start = words.find(f" {name}:")
    return "" if start < 0 else words[start + len(name) + 2 : words.find(" ", start + 1)]
