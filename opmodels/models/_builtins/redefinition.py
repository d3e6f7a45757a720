"""Changes to what an object or a class was made as: `__class__`, `__dict__`, `__bases__` and a custom `mro`."""

from typing import Any

from _prim import (
    MISSING,
    exact,
    get_slot,
    instance_dict,
    is_immutable,
    is_instance,
    is_subclass,
    lookup,
    set_ancestry,
    set_class,
    set_instance_dict,
    set_slot,
    subclasses,
    to_tuple,
    type_of,
    unsupported,
)

from .modules import module
from .support import type_name


def assign_class(value: Any, cls: Any) -> None:
    if not is_instance(cls, type):
        raise TypeError(f"__class__ must be set to a class, not '{type_name(cls)}' object")
    old = type_of(value)
    if (is_immutable(old) or is_immutable(cls)) and not (is_subclass(old, module) and is_subclass(cls, module)):
        raise TypeError("__class__ assignment only supported for mutable types or ModuleType subclasses")
    _check_layouts("__class__", cls, old)
    if cls is not old:
        set_class(value, cls)


def assign_dict(value: Any, attributes: Any) -> None:
    if instance_dict(value) is None:
        raise AttributeError(f"'{type_name(value)}' object has no attribute '__dict__'")
    if is_instance(value, module):
        raise AttributeError("readonly attribute")
    if not is_instance(attributes, dict):
        raise TypeError(f"__dict__ must be set to a dictionary, not a '{type_name(attributes)}'")
    set_instance_dict(value, attributes)


def delete_dict(value: Any) -> None:
    if is_instance(value, BaseException) or is_immutable(type_of(value)) and not is_instance(value, module):
        raise TypeError("cannot delete __dict__")
    assign_dict(value, {})


def assign_bases(cls: Any, bases: Any) -> None:
    owner = cls.__name__ + ".__bases__"
    if not is_instance(bases, tuple):
        raise TypeError(f"can only assign tuple to {owner}, not {type_name(bases)}")
    if not bases:
        raise TypeError(f"can only assign non-empty tuple to {owner}, not ()")
    for base in bases:
        if not is_instance(base, type):
            raise TypeError(f"{owner} must be tuple of classes, not '{type_name(base)}'")
        if is_subclass(base, cls):
            raise TypeError("a __bases__ item causes an inheritance cycle")
    _check_layouts("__bases__", best_base(bases), cls.__base__)
    undo: list[tuple[Any, Any, Any]] = []
    try:
        _reorder(cls, exact(bases), undo)
    except BaseException:
        for changed, old_bases, old_mro in undo[::-1]:
            set_ancestry(changed, old_bases, old_mro)
        raise


def _reorder(cls: Any, bases: tuple[Any, ...], undo: list[tuple[Any, Any, Any]]) -> None:
    if any([get_slot(each, "is being ordered", False) for each in (cls, *bases)]):
        unsupported("assigning `__bases__` from a metaclass's `mro`")
    undo.append((cls, get_slot(cls, "__bases__"), get_slot(cls, "__mro__")))
    set_ancestry(cls, bases, get_slot(cls, "__mro__"))
    _apply_mro(cls)
    for child in subclasses(cls):
        _reorder(child, get_slot(child, "__bases__"), undo)


def apply_first_mro(cls: Any) -> None:
    """Order a new class, which has no `__mro__` until then."""
    set_slot(cls, "__mro__", None)
    _apply_mro(cls)
    if not any([base is cls for base in get_slot(cls, "__mro__")]):
        # CPython fails in the `super` that looks for `__init_subclass__`.
        name = cls.__name__
        raise TypeError(f"super(type, obj): obj (type {name}) is not an instance or subtype of type ({name}).")


def _apply_mro(cls: Any) -> None:
    """Give a class the order that its metaclass works out."""
    set_slot(cls, "is being ordered", True)
    try:
        order = to_tuple(lookup(type_of(cls), "mro")(cls))
    finally:
        set_slot(cls, "is being ordered", MISSING)
    if not order:
        raise TypeError("type MRO must not be empty")
    for base in order:
        if not is_instance(base, type):
            raise TypeError(f"mro() returned a non-class ('{type_name(base)}')")
        if base is not cls and not is_subclass(_solid_base(cls), _solid_base(base)):
            raise TypeError(f"mro() returned base with unsuitable layout ('{base.__name__}')")
    set_ancestry(cls, get_slot(cls, "__bases__"), order)


def linearize(cls: Any) -> list[Any]:
    """Work out the C3 order from the bases."""
    bases = get_slot(cls, "__bases__")
    for position, base in enumerate(bases):
        if any([base is earlier for earlier in bases[:position]]):
            raise TypeError(f"duplicate base class {base.__name__}")
        if get_slot(base, "__mro__") is None:
            raise TypeError(f"Cannot extend an incomplete type '{base.__name__}'")
    orders = [get_slot(base, "__mro__") for base in bases] + [bases]
    merged = [cls]
    while orders := [order for order in orders if order]:
        waiting = [base for order in orders for base in order[1:]]
        free = [order[0] for order in orders if not any([order[0] is base for base in waiting])]
        if not free:
            heads = ", ".join({order[0].__name__: None for order in orders})
            raise TypeError(f"Cannot create a consistent method resolution order (MRO) for bases {heads}")
        merged.append(free[0])
        orders = [order[1:] if order[0] is free[0] else order for order in orders]
    return merged


def best_base(bases: tuple[Any, ...]) -> Any:
    """Pick the first of the bases whose instances store the most."""
    best = bases[0]
    for base in bases[1:]:
        if not is_subclass(_solid_base(best), _solid_base(base)):
            if not is_subclass(_solid_base(base), _solid_base(best)):
                raise TypeError("multiple bases have instance lay-out conflict")
            best = base
    return best


def _solid_base(cls: Any) -> Any:
    """Find the nearest class that adds storage of its own."""
    while cls is not object and not _adds_storage(cls):
        cls = best_base(get_slot(cls, "__bases__"))
    return cls


def _adds_storage(cls: Any) -> bool:
    if not is_immutable(cls):
        return bool(_members(cls))
    # Most builtin exceptions store nothing but what `BaseException` does.
    return not is_subclass(cls, BaseException) or "__init__" in instance_dict(cls)


def _members(cls: Any) -> list[str]:
    declared = instance_dict(cls).get("__slots__", ())
    names = (declared,) if is_instance(declared, str) else declared
    return sorted([name for name in names if name != "__dict__" and name != "__weakref__"])


def has_extra(cls: Any, extra: str) -> bool:
    """Tell whether instances have a `__dict__`, or a `__weakref__`."""
    for base in get_slot(cls, "__mro__") or linearize(cls):
        declared = MISSING if is_immutable(base) else instance_dict(base).get("__slots__", extra)
        if base is module or (declared is not MISSING and extra in declared):
            return True
    return False


def _layout(cls: Any) -> tuple[Any, ...]:
    solid = _solid_base(cls)
    storage = (solid,) if is_immutable(solid) else (solid.__base__, _members(solid))
    return storage, has_extra(cls, "__dict__"), has_extra(cls, "__weakref__")


def _check_layouts(attribute: str, new: Any, old: Any) -> None:
    if _layout(new) != _layout(old):
        raise TypeError(f"{attribute} assignment: '{new.__name__}' object layout differs from '{old.__name__}'")
