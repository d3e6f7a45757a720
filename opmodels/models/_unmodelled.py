"""Stand-ins for what a model leaves out. Naming one is harmless; calling it ends the path as UNKNOWN.

A class needs them: an attribute that it merely lacked would be an `AttributeError`, and so a false alarm.
"""

from collections.abc import Callable
from types import GenericAlias
from typing import Any, NoReturn

import _prim

_EXTERNAL = ("os.popen", "os.system", "platform.", "socket.", "subprocess.")
"""The calls that `--externals arbitrary` goes past. The others would change files or the process itself."""


def block(owner: Any, names: str) -> None:
    """Give a class, or the model that a string names, functions that would touch files, the network or processes."""
    _install(owner, names, _prim.blocked)


def leave_out(owner: Any, names: str) -> None:
    """Give a class, or the model that a string names, functions that are unsupported."""
    _install(owner, names, _prim.unsupported)


def blocked_class(name: str) -> Any:
    """Make a class that annotations, `isinstance` and subclasses may name, but that has no instances."""
    module, _, short = name.rpartition(".")
    make = _stand_in(name, _prim.blocked)

    def new(cls: Any, /, *arguments: object, **keywords: object) -> Any:
        # What stands for an external would lack the methods of a subclass.
        return make() if cls is made else _prim.blocked(f"a subclass of {name}")

    made = _BlockedClass(short, (), {"__module__": module, "__new__": new})
    return made


def blocked_function(name: str) -> Any:
    # A static method is callable, and like a function in C does not bind when a class holds it.
    return staticmethod(_stand_in(name, _prim.blocked))


class _BlockedClass(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '{name}'")
        _prim.blocked(cls.__name__ + "." + name)

    def __getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


def _install(owner: Any, names: str, cut: Callable[[str], NoReturn]) -> None:
    is_module = type(owner) is str
    prefix = owner if is_module else owner.__name__
    target = _prim.load_model(owner) if is_module else owner
    for name in names.split():
        _prim.set_attribute(target, name, _stand_in(prefix + "." + name, cut))


def _stand_in(name: str, cut: Callable[[str], NoReturn]) -> Callable[..., Any]:
    def stand_in(*arguments: object, **keywords: object) -> Any:
        if name.startswith(_EXTERNAL):
            if _prim.host.has_arbitrary_externals():
                return _prim.load_model("_world.externals").call(name, arguments, keywords)
            _prim.host.tell_external(name)
        cut(name)

    return stand_in
