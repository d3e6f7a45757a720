"""Stand-ins for a module that cannot be analysed, and for its names.

Any use of one ends the path as UNKNOWN, but for the calls that `--externals arbitrary` goes past.
"""

from typing import Any, NoReturn

from _prim import (
    MISSING,
    blocked,
    get_slot,
    host,
    is_concrete,
    load_model,
    mark_opaque,
    new_object,
    note,
    set_attribute,
    set_slot,
    unsupported,
)

from ...models._builtins.modules import module as module_class

_OPERATORS = "add and divmod floordiv lshift matmul mod mul or pow rshift sub truediv xor"
_PROTOCOLS = (
    "abs aenter aexit aiter anext await bool bytes ceil complex contains delattr delitem dir enter eq exit "
    "float floor format ge getitem gt hash index instancecheck int invert iter le len lt ne neg next pos repr "
    "reversed round setitem str subclasscheck trunc setattr"
)


class Unanalysed:
    __slots__ = ()


class UnanalysedModule(module_class):
    """It is known to be a module, so a test for `None` needs no analysis."""


def refuse(self: Any, /, *arguments: Any, **keywords: Any) -> NoReturn:
    if get_slot(self, ".detail", False):
        (blocked if get_slot(self, ".is_blocked") else unsupported)(get_slot(self, ".detail"))
    unsupported(_complaint(self))


def _complaint(stand_in: Any) -> str:
    name, module, reason = get_slot(stand_in, "stands_for")
    return f"using '{name}', which {reason}" if name == module else f"using '{name}', as '{module}' {reason}"


def is_arbitrary(stand_in: Any) -> bool:
    return host.has_arbitrary_externals() and bool(get_slot(stand_in, ".is_external", False))


def _externals(stand_in: Any) -> Any:
    """Give the model that goes past a use, or else end the path."""
    if is_arbitrary(stand_in):
        return load_model("_world.externals")
    if get_slot(stand_in, ".is_external", False):
        host.tell_external(_complaint(stand_in))
    refuse(stand_in)


def _call(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return _externals(self).call(get_slot(self, "stands_for")[0], arguments, keywords)


def _get_attribute(self: Any, name: str) -> Any:
    """Only what `unittest.mock` has put there is known."""
    patched = get_slot(self, ".patched " + name)
    if patched is not MISSING:
        return patched
    return _externals(self).member(self, name) if is_concrete(name) and name[:2] != "__" else refuse(self)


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
    set_attribute(Unanalysed, "__call__", _call)
    mark_opaque(Unanalysed)


_refuse_everything()


def placeholder(module: str, reason: str, name: str | None = None) -> Any:
    stand_in = new_object(Unanalysed)
    set_slot(stand_in, "stands_for", (name or module, module, reason))
    return stand_in


def module_placeholder(module: str, reason: str, name: str | None = None) -> Any:
    stand_in = new_object(UnanalysedModule)
    set_slot(stand_in, "stands_for", (name or module, module, reason))
    set_slot(stand_in, ".is_external", True)
    return stand_in


class UnknownValue(Unanalysed):
    """A value of any class, such as a descriptor, so that not even a model may ask what it is."""

    __slots__ = ()
    __set__ = __delete__ = refuse

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self


def unknown_value(detail: str, is_blocked: bool = False) -> Any:
    stand_in = new_object(UnknownValue)
    set_slot(stand_in, "stands_for", ("a value", "a value", "is not analysed"))
    set_slot(stand_in, ".detail", detail)
    set_slot(stand_in, ".is_blocked", is_blocked)
    return stand_in


def skipped_value(detail: str, is_blocked: bool) -> Any:
    """Stand for what code that an import has skipped would give. A name that has one may not be bound at all."""
    stand_in = unknown_value(detail, is_blocked)
    set_slot(stand_in, ".is_doubtful", True)
    return stand_in


def unanalysed(module: str, reason: str) -> Any:
    note("assumption", f"importing '{module}', which is not analysed, succeeds and has no effect")
    return module_placeholder(module, reason)


def member(parent: Any, name: str) -> Any:
    if get_slot(parent, ".patched " + name) is not MISSING:
        return get_slot(parent, ".patched " + name)
    if get_slot(parent, ".detail", False):
        return parent
    return _externals(parent).member(parent, name) if is_arbitrary(parent) else part_of(parent, name)


def part_of(parent: Any, name: str) -> Any:
    path, module, reason = get_slot(parent, "stands_for")
    stand_in = placeholder(module, reason, path + "." + name)
    set_slot(stand_in, ".is_external", get_slot(parent, ".is_external", False))
    return stand_in
