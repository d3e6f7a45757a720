"""The default of the protocol by which `copy` and `pickle` take an object apart."""

from typing import Any, NoReturn

from _prim import (
    MISSING,
    get_attribute,
    get_slot,
    instance_dict,
    is_immutable,
    is_instance,
    lookup,
    special,
    type_of,
    unsupported,
)

from ..copyreg import __newobj__, __newobj_ex__, _reconstructor
from .support import type_name


def reduce_object(value: Any, protocol: int) -> Any:
    if lookup(type_of(value), "__reduce__") is not lookup(object, "__reduce__"):
        return value.__reduce__()
    return reduce_by_default(value, protocol)


def reduce_by_default(value: Any, protocol: int) -> Any:
    if protocol < 2:
        return _reduce_through_base(value, protocol)
    cls = type_of(value)
    arguments, keywords = _creation_arguments(value)
    is_container = is_instance(value, (list, dict))
    if arguments is None and not is_container and lookup(cls, "__getstate__") is lookup(object, "__getstate__"):
        _check_transparent(value)
    state = value.__getstate__()
    items = iter(value) if is_instance(value, list) else None
    pairs = iter(value.items()) if is_instance(value, dict) else None
    if keywords:
        return __newobj_ex__, (cls, arguments, keywords), state, items, pairs
    return __newobj__, (cls, *(arguments or ())), state, items, pairs


def _refuse(value: Any) -> NoReturn:
    raise TypeError(f"cannot pickle '{type_name(value)}' object")


def _native_base(value: Any) -> Any:
    return [base for base in type_of(value).__mro__ if is_immutable(base)][0]


def _check_transparent(value: Any) -> None:
    base = _native_base(value)
    if base is not object and get_slot(base, "builtin", False):
        _refuse(value)
    if lookup(base, "__step__") is not MISSING:
        unsupported(f"copying a '{type_name(value)}' iterator")


def _creation_arguments(value: Any) -> tuple[Any, Any]:
    if (method := special(value, "__getnewargs_ex__")) is not MISSING:
        pair = method()
        if not is_instance(pair, tuple):
            raise TypeError(f"__getnewargs_ex__ should return a tuple, not '{type_name(pair)}'")
        if len(pair) != 2:
            raise ValueError(f"__getnewargs_ex__ should return a tuple of len 2, not {len(pair)}")
        for place, part, cls in (("first", pair[0], tuple), ("second", pair[1], dict)):
            if not is_instance(part, cls):
                whose = f"{place} item of the tuple returned by __getnewargs_ex__"
                raise TypeError(f"{whose} must be a {cls.__name__}, not '{type_name(part)}'")
        return pair[0], pair[1]
    if (method := special(value, "__getnewargs__")) is MISSING:
        return None, None
    arguments = method()
    if not is_instance(arguments, tuple):
        raise TypeError(f"__getnewargs__ should return a tuple, not '{type_name(arguments)}'")
    return arguments, None


def _reduce_through_base(value: Any, protocol: int) -> Any:
    cls, base = type_of(value), _native_base(value)
    if lookup(base, "__step__") is not MISSING and not get_slot(base, "builtin", False):
        unsupported(f"copying a '{type_name(value)}' iterator")
    if base is cls and base is not object:
        _refuse(value)
    arguments = cls, base, None if base is object else base(value)
    if lookup(cls, "__getstate__") is lookup(object, "__getstate__") and get_attribute(value, "__slots__", None):
        raise TypeError("a class that defines __slots__ without defining __getstate__ cannot be pickled")
    state = value.__getstate__()
    return (_reconstructor, arguments, state) if state else (_reconstructor, arguments)


def state_of(value: Any) -> Any:
    attributes = instance_dict(value)
    state = attributes.copy() if attributes else None
    slots = {}
    for name in slot_names(type_of(value)):
        item = get_attribute(value, name, MISSING)
        if item is not MISSING:
            slots[name] = item
    return (state, slots) if slots else state


def added_state(value: Any) -> Any:
    """Give what `__getstate__` does in CPython for a class that it has in C, whose model has slots of its own."""
    if lookup(type_of(value), "__getstate__") is not lookup(object, "__getstate__"):
        return value.__getstate__()
    state = state_of(value)
    if not is_instance(state, tuple):
        return state
    hidden = slot_names(_native_base(value))
    slots = {name: item for name, item in state[1].items() if name not in hidden}
    return (state[0], slots) if slots else state[0]


def slot_names(cls: Any) -> list[str]:
    return [name for base in cls.__mro__ for name in _declared_slots(base)]


def _declared_slots(cls: Any) -> list[str]:
    declared = cls.__dict__.get("__slots__", ())
    names = []
    for name in (declared,) if is_instance(declared, str) else declared:
        if name.startswith("__") and not name.endswith("__"):
            names.append("_" + cls.__name__.lstrip("_") + name)
        elif name not in ("__dict__", "__weakref__"):
            names.append(name)
    return names
