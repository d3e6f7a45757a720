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


def _compiled(cls: Any, source: str, helpers: dict[str, Any]) -> dict[str, Any]:
    """Make the methods that a source defines. Those of classes with the same fields share their code."""
    methods: dict[str, Any] = {}
    _prim.compile_text(source, "model", {"__name__": "dataclasses", **helpers})(methods)
    for name in methods:
        _prim.set_slot(methods[name], "__qualname__", f"{cls.__qualname__}.{name}")
    return methods


def initializer(cls: Any, declared: dict[str, Field], options: Any) -> tuple[tuple[str, ...], Any]:
    """Return the names of the positional parameters, and `__init__`."""
    parameters = _parameters(cls, declared, options.init)
    names, positional = parameters.names, parameters.positional
    if not options.init:
        return names[:positional], None
    receiver = "__dataclass_self__" if "self" in declared else "self"
    helpers = {"__store__": _prim.generic_set, "__absent__": _FROM_FACTORY, "__preset__": parameters.defaults}
    lines = ["pass"]
    for name in declared:
        item, value = declared[name], name
        if item._field_type is not FIELD:
            continue
        if item.default_factory is not MISSING:
            helpers[f"__make_{name}__"] = item.default_factory
            value = f"__make_{name}__() if {name} is __absent__ else {name}" if item.init else f"__make_{name}__()"
        elif not item.init:
            if not options.slots or item.default is MISSING:
                continue
            value = f"__fixed_{name}__"
            helpers[value] = item.default
        lines.append(f"__store__({receiver}, '{name}', {value})" if options.frozen else f"{receiver}.{name} = {value}")
    if _prim.lookup(cls, "__post_init__") is not _prim.MISSING:
        passed_on = [name for name in declared if declared[name]._field_type is INIT_VARIABLE]
        lines.append(f"{receiver}.__post_init__({', '.join(passed_on)})")
    listed = [f"{name}=__preset__['{name}']" if name in parameters.defaults else name for name in names]
    if positional < len(names):
        listed.insert(positional, "*")
    source = f"def __init__({receiver}, {', '.join(listed)}): {'; '.join(lines)}"
    method = _compiled(cls, source, helpers)["__init__"]
    annotations = {name: declared[name].type for name in names}
    annotations["return"] = None
    parameters.describe(method, receiver, annotations)
    _prim.set_slot(method, ".home", cls.__module__)
    return names[:positional], method


def representation(cls: Any, fields: tuple[Field, ...]) -> Any:
    def describe(self: Any) -> str:
        parts = [f"{item.name}={_prim.get_attribute(self, item.name)!r}" for item in fields if item.repr]
        return f"{self.__class__.__qualname__}({', '.join(parts)})"

    def __repr__(self: Any) -> str:
        return guarded_repr(self, describe)

    _prim.set_slot(__repr__, "__qualname__", cls.__qualname__ + ".__repr__")
    return __repr__


def _comparison(name: str, result: str) -> str:
    return f"def __{name}__(self, other): return {result} if other.__class__ is self.__class__ else NotImplemented\n"


def _values(owner: str, names: Any) -> str:
    return "(" + "".join([f"{owner}.{name}," for name in names]) + ")"


def equality(cls: Any, names: tuple[str, ...]) -> Any:
    # The fields are joined by `and`, so a NaN differs from itself and the last result is not made a bool.
    are_equal = " and ".join([f"self.{name} == other.{name}" for name in names]) or "True"
    return _compiled(cls, _comparison("eq", f"True if self is other else ({are_equal})"), {})["__eq__"]


def ordering(cls: Any, names: tuple[str, ...]) -> dict[str, Any]:
    left, right = _values("self", names), _values("other", names)
    operators = ("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")
    return _compiled(cls, "".join([_comparison(name, left + sign + right) for name, sign in operators]), {})


def hasher(cls: Any, fields: tuple[Field, ...]) -> Any:
    names = [item.name for item in fields if (item.compare if item.hash is None else item.hash)]
    return _compiled(cls, f"def __hash__(self): return hash({_values('self', names)})", {})["__hash__"]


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

    _prim.set_slot(__setattr__, "__qualname__", cls.__qualname__ + ".__setattr__")
    _prim.set_slot(__delattr__, "__qualname__", cls.__qualname__ + ".__delattr__")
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
