"""Turns data classes into plain containers, and builds new data classes."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, fields
from types import new_class
from typing import Any

import _prim

from .._typing.markers import calling_module
from ..collections._named_tuple import is_keyword

__name__ = "dataclasses"


def _is_instance(value: object) -> bool:
    return _prim.lookup(type(value), "__dataclass_fields__") is not _prim.MISSING


def _plain(value: Any, pack: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Copy a value deeply. Each data class in it becomes `pack` of its names and values."""
    cls = type(value)
    if cls is int or cls is str or cls is float or cls is bool or value is None:
        return value
    if _is_instance(value):
        return pack([(item.name, _plain(getattr(value, item.name), pack)) for item in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_plain(item, pack) for item in value]
        return cls(*items) if isinstance(value, tuple) and hasattr(value, "_fields") else cls(items)
    if isinstance(value, dict):
        pairs = [(_plain(key, pack), _plain(item, pack)) for key, item in value.items()]
        return cls(getattr(value, "default_factory", None), pairs) if hasattr(cls, "default_factory") else cls(pairs)
    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    if not _is_instance(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _prim.each(lambda value: _plain(value, dict_factory), obj)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    if not _is_instance(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _prim.each(lambda value: _plain(value, lambda pairs: tuple_factory([item for _, item in pairs])), obj)


def with_slots(cls: Any, weakref_slot: bool) -> Any:
    """Build the class again, since slots cannot be added to one that exists."""
    namespace = dict(cls.__dict__)
    if "__slots__" in namespace:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited: list[str] = []
    for base in cls.__mro__[1:-1]:
        slots = base.__dict__.get("__slots__", ("__weakref__",))
        if hasattr(slots, "__next__"):
            raise TypeError(f"Slots of '{base.__name__}' cannot be determined")
        inherited += [slots] if isinstance(slots, str) else slots
    names = [item.name for item in fields(cls)]
    for name in (*names, "__dict__", "__weakref__"):
        namespace.pop(name, None)
    if weakref_slot:
        names.append("__weakref__")
    namespace["__slots__"] = tuple([name for name in names if name not in inherited])
    rebuilt = type(cls)(cls.__name__, cls.__bases__, namespace)
    rebuilt.__qualname__ = cls.__qualname__
    # At run time these are in the namespace, and so are copied.
    for slot in (".invariants", ".library invariants"):
        if _prim.get_slot(cls, slot, None) is not None:
            _prim.set_slot(rebuilt, slot, _prim.get_slot(cls, slot))
    if cls.__dataclass_params__.frozen:
        # The default way of restoring slots assigns them, which a frozen class refuses.
        for name, method in (("__getstate__", _field_values), ("__setstate__", _set_field_values)):
            if name not in namespace:
                setattr(rebuilt, name, method)
    return rebuilt


def _field_values(self: Any) -> list[Any]:
    return [getattr(self, item.name) for item in fields(self)]


def _set_field_values(self: Any, values: list[Any]) -> None:
    for item, value in zip(fields(self), values):
        _prim.generic_set(self, item.name, value)


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[Any, ...] = (),
    namespace: dict[str, Any] | None = None,
    module: str | None = None,
    **options: Any,
) -> Any:
    hints: dict[str, Any] = {}
    body = dict(namespace or {})
    for entry in fields:
        if isinstance(entry, str):
            entry = (entry, "typing.Any")
        if len(entry) not in (2, 3):
            raise TypeError(f"Invalid field: {entry!r}")
        name, hint, *default = entry
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if is_keyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        if default:
            body[name] = default[0]
    body["__annotations__"] = hints
    body["__module__"] = module or calling_module()
    return dataclass(new_class(cls_name, bases, {}, lambda target: target.update(body)), **options)
