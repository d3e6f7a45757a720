"""Stand-ins for a module that cannot be analysed, for its names, and for an input that cannot be built.

Any use of one ends the path as UNKNOWN.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import get_slot, mark_opaque, new_object, note, set_attribute, set_slot, unsupported

from ...models._builtins.modules import module as module_class

_OPERATORS = "add and divmod floordiv lshift matmul mod mul or pow rshift sub truediv xor"
_PROTOCOLS = (
    "abs aenter aexit aiter anext await bool bytes call ceil complex contains delattr delitem dir enter eq exit "
    "float floor format ge getitem gt hash index instancecheck int invert iter le len lt ne neg next pos repr "
    "reversed round setitem str subclasscheck trunc setattr"
)


class Unanalysed:
    __slots__ = ()


class UnanalysedModule(module_class):
    """It is known to be a module, so a test for `None` needs no analysis."""


def refuse(self: Any, /, *arguments: Any, **keywords: Any) -> NoReturn:
    if get_slot(self, ".cut", False):
        get_slot(self, ".cut")()
    name, module, reason = get_slot(self, "stands_for")
    unsupported(f"using '{name}', which {reason}" if name == module else f"using '{name}', as '{module}' {reason}")


class local:
    """`threading.local`. Starting a thread is unsupported, so it is a plain object."""

    __module__ = "_thread"


def _get_attribute(self: Unanalysed, name: str) -> Any:
    is_local = name == "local" and get_slot(self, "stands_for", ("",))[0] == "threading"
    return local if is_local else refuse(self)


def _refuse_everything() -> None:
    set_attribute(Unanalysed, "__getattribute__", _get_attribute)
    set_attribute(UnanalysedModule, "__getattribute__", _get_attribute)
    for name in ("__setattr__", "__delattr__", "__dir__", "__repr__", "__call__"):
        set_attribute(UnanalysedModule, name, refuse)
    for name in _PROTOCOLS.split():
        set_attribute(Unanalysed, "__" + name + "__", refuse)
    for name in _OPERATORS.split():
        set_attribute(Unanalysed, "__" + name + "__", refuse)
        set_attribute(Unanalysed, "__r" + name + "__", refuse)
    mark_opaque(Unanalysed)


_refuse_everything()


def placeholder(module: str, reason: str, name: str | None = None) -> Any:
    stand_in = new_object(Unanalysed)
    set_slot(stand_in, "stands_for", (name or module, module, reason))
    return stand_in


def module_placeholder(module: str, reason: str, name: str | None = None) -> Any:
    stand_in = new_object(UnanalysedModule)
    set_slot(stand_in, "stands_for", (name or module, module, reason))
    return stand_in


class UnanalysedInput(Unanalysed):
    __slots__ = ()


def unknown_input(cut: Callable[[], NoReturn], unlike: Any = None) -> Any:
    """Stand for any value but an instance of the class `unlike`. What never uses it behaves alike on all of them."""
    stand_in = new_object(UnanalysedInput)
    set_slot(stand_in, ".cut", cut)
    set_slot(stand_in, ".unlike", unlike)
    return stand_in


def is_input_instance(stand_in: UnanalysedInput, classes: Any) -> bool:
    """`isinstance`, which only the class that an input is unlike can answer."""
    if classes is None or classes is not get_slot(stand_in, ".unlike"):
        refuse(stand_in)
    return False


def unanalysed(module: str, reason: str) -> Any:
    note("assumption", f"importing '{module}', which is not analysed, succeeds and has no effect")
    return module_placeholder(module, reason)


def member(parent: Any, name: str) -> Any:
    path, module, reason = get_slot(parent, "stands_for")
    if path == "threading" and name == "local":
        return local
    return placeholder(module, reason, path + "." + name)
