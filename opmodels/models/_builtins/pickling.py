"""The default of the protocol by which `copy` takes an object apart."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, instance_dict, is_instance, lookup, special, type_of, unsupported


def reduce_object(value: Any, protocol: int) -> Any:
    cls = type_of(value)
    if lookup(cls, "__reduce__") is not lookup(object, "__reduce__"):
        return value.__reduce__()
    if protocol < 2 or special(value, "__getnewargs_ex__") is not MISSING:
        unsupported("this use of __reduce_ex__")
    get_arguments = special(value, "__getnewargs__")
    if get_arguments is MISSING and not is_instance(value, (list, dict)) and _has_hidden_state(cls):
        unsupported("__reduce_ex__ of a builtin class")
    arguments = () if get_arguments is MISSING else get_arguments()
    items = iter(value) if is_instance(value, list) else None
    pairs = iter(value.items()) if is_instance(value, dict) else None
    return __newobj__, (cls, *arguments), value.__getstate__(), items, pairs


def __newobj__(cls: Any, *arguments: Any) -> Any:
    return cls.__new__(cls, *arguments)


def _has_hidden_state(cls: Any) -> bool:
    return any(get_slot(base, "builtin", False) for base in cls.__mro__[:-1])


def state_of(value: Any) -> Any:
    attributes = instance_dict(value)
    state = attributes.copy() if attributes else None
    slots = {}
    for cls in type_of(value).__mro__:
        for name in _declared_slots(cls):
            item = get_attribute(value, name, MISSING)
            if item is not MISSING:
                slots[name] = item
    return (state, slots) if slots else state


def _declared_slots(cls: Any) -> list[str]:
    declared = cls.__dict__.get("__slots__", ())
    names = []
    for name in (declared,) if is_instance(declared, str) else declared:
        if name.startswith("__") and not name.endswith("__"):
            names.append("_" + cls.__name__.lstrip("_") + name)
        elif name not in ("__dict__", "__weakref__"):
            names.append(name)
    return names
