"""Makes the methods of a data class."""

from typing import Any

import _prim

from .._recursion import guarded_repr
from .._signatures import Parameters
from .fields import CLASS_VARIABLE, FIELD, INIT_VARIABLE, MISSING, Field, FrozenInstanceError, _Marker

__name__ = "dataclasses"

_FROM_FACTORY = _Marker("<factory>")


def _parameters(cls: Any, declared: dict[str, Field], check_order: bool) -> Parameters:
    positional: list[str] = []
    keyword_only: list[str] = []
    defaults = {}
    for name in declared:
        item = declared[name]
        if not item.init or item._field_type is CLASS_VARIABLE:
            continue
        if item.default_factory is not MISSING:
            defaults[name] = _FROM_FACTORY
        elif item.default is not MISSING:
            defaults[name] = item.default
        elif check_order and not item.kw_only and positional and positional[-1] in defaults:
            raise TypeError(f"non-default argument {name!r} follows default argument {positional[-1]!r}")
        _prim.list_append(keyword_only if item.kw_only else positional, name)
    return Parameters(
        cls.__qualname__ + ".__init__", _prim.to_tuple(positional + keyword_only), len(positional), defaults
    )


def initializer(cls: Any, declared: dict[str, Field], options: Any) -> tuple[tuple[str, ...], Any]:
    """Return the names of the positional parameters, and `__init__`."""
    parameters = _parameters(cls, declared, options.init)
    names, positional = parameters.names, parameters.positional
    exactly = positional if positional == len(names) else -1
    store = _prim.generic_set if options.frozen else _prim.set_attribute
    has_post_init = _prim.lookup(cls, "__post_init__") is not _prim.MISSING
    place = {names[index]: index for index in range(len(names))}
    passed_on = [place[name] for name in names if declared[name]._field_type is INIT_VARIABLE]

    # Each field is filled from its place among the arguments, if it has one, or else from its factory.
    plan: list[tuple[str, int, Any]] = []
    for name in declared:
        item = declared[name]
        factory = None if item.default_factory is MISSING else item.default_factory
        if item._field_type is not FIELD:
            continue
        if not item.init and factory is None and options.slots and item.default is not MISSING:
            factory = _constant(item.default)
        if item.init or factory is not None:
            _prim.list_append(plan, (name, place[name] if item.init else -1, factory))
    steps = _prim.to_tuple(plan)

    def __init__(self: Any, /, *arguments: Any, **keywords: Any) -> None:
        values = arguments if len(arguments) == exactly and not keywords else parameters.bind(arguments, keywords)
        for name, index, factory in steps:
            if factory is not None and (index < 0 or values[index] is _FROM_FACTORY):
                store(self, name, factory())
            else:
                store(self, name, values[index])
        if has_post_init:
            self.__post_init__(*[values[index] for index in passed_on])

    annotations = {name: declared[name].type for name in names}
    annotations["return"] = None
    parameters.describe(__init__, "__dataclass_self__" if "self" in declared else "self", annotations)
    _prim.set_slot(__init__, ".home", cls.__module__)
    return names[:positional], __init__


def _constant(value: object) -> Any:
    return lambda: value


def representation(fields: tuple[Field, ...]) -> Any:
    def describe(self: Any) -> str:
        parts = [f"{item.name}={_prim.get_attribute(self, item.name)!r}" for item in fields if item.repr]
        return f"{self.__class__.__qualname__}({', '.join(parts)})"

    def __repr__(self: Any) -> str:
        return guarded_repr(self, describe)

    return __repr__


def equality(names: tuple[str, ...]) -> Any:
    leading = names[:-1]

    def __eq__(self: Any, other: Any) -> Any:
        if self is other:
            return True
        if other.__class__ is not self.__class__:
            return NotImplemented
        # The fields are joined by `and`, so a NaN differs from itself and the last result is not made a bool.
        for name in leading:
            equal = _prim.get_attribute(self, name) == _prim.get_attribute(other, name)
            if not equal:
                return False if _prim.type_of(equal) is bool else equal
        return not names or _prim.get_attribute(self, names[-1]) == _prim.get_attribute(other, names[-1])

    return __eq__


def _values(instance: object, names: Any) -> tuple[Any, ...]:
    return _prim.to_tuple([_prim.get_attribute(instance, name) for name in names])


def ordering(names: tuple[str, ...]) -> dict[str, Any]:
    def __lt__(self: Any, other: Any) -> Any:
        return _values(self, names) < _values(other, names) if other.__class__ is self.__class__ else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return _values(self, names) <= _values(other, names) if other.__class__ is self.__class__ else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return _values(self, names) > _values(other, names) if other.__class__ is self.__class__ else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return _values(self, names) >= _values(other, names) if other.__class__ is self.__class__ else NotImplemented

    return {"__lt__": __lt__, "__le__": __le__, "__gt__": __gt__, "__ge__": __ge__}


def hasher(fields: tuple[Field, ...]) -> Any:
    names = [item.name for item in fields if (item.compare if item.hash is None else item.hash)]

    def __hash__(self: Any) -> int:
        return _prim.hash_of(_values(self, names))

    return __hash__


def frozen_guards(cls: Any, fields: tuple[Field, ...]) -> dict[str, Any]:
    names = [item.name for item in fields]

    def __setattr__(self: Any, name: str, value: object) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def replace_fields(self: Any, /, **changes: Any) -> Any:
    declared = self.__dataclass_fields__
    for name in declared:
        item = declared[name]
        if item._field_type is CLASS_VARIABLE:
            continue
        if name in changes:
            if not item.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif item._field_type is INIT_VARIABLE and item.default is MISSING:
            raise TypeError(f"InitVar {name!r} must be specified with replace()")
        elif item.init:
            changes[name] = _prim.get_attribute(self, name)
    return self.__class__(**changes)
