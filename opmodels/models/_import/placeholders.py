"""Stand-ins for a module that cannot be analysed, and for the names imported from it. Any use is unsupported."""

from typing import Any, NoReturn

from _prim import get_slot, new_object, note, set_attribute, set_slot, unsupported

_OPERATORS = "add and divmod floordiv lshift matmul mod mul or pow rshift sub truediv xor"
_PROTOCOLS = (
    "abs aenter aexit aiter anext await bool bytes call ceil complex contains delattr delitem dir enter eq exit "
    "float floor format ge getitem gt hash index instancecheck int invert iter le len lt ne neg next pos repr "
    "reversed round setitem str subclasscheck trunc setattr getattribute"
)


class Placeholder:
    __slots__ = ()


def _refuse(self: Placeholder, /, *arguments: Any, **keywords: Any) -> NoReturn:
    name, module, reason = get_slot(self, "stands_for")
    unsupported(f"using '{name}', which {reason}" if name == module else f"using '{name}', as '{module}' {reason}")


def _refuse_everything() -> None:
    for name in _PROTOCOLS.split():
        set_attribute(Placeholder, "__" + name + "__", _refuse)
    for name in _OPERATORS.split():
        set_attribute(Placeholder, "__" + name + "__", _refuse)
        set_attribute(Placeholder, "__r" + name + "__", _refuse)
    # This has the engine refuse what no method is asked about: `is`, `type` and `isinstance`.
    set_slot(Placeholder, "opaque", True)


_refuse_everything()


def placeholder(module: str, reason: str, name: str | None = None) -> Any:
    stand_in = new_object(Placeholder)
    set_slot(stand_in, "stands_for", (name or module, module, reason))
    return stand_in


def unanalysed(module: str, reason: str) -> Any:
    note("assumption", f"importing '{module}', which is not analysed, succeeds and has no effect")
    return placeholder(module, reason)


def member(parent: Any, name: str) -> Any:
    path, module, reason = get_slot(parent, "stands_for")
    return placeholder(module, reason, path + "." + name)
