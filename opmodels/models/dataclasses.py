"""Data classes."""

from typing import Any

import _prim

from ._dataclasses.fields import FIELD, MISSING, Field, collect_fields
from ._dataclasses.methods import (
    equality,
    frozen_guards,
    hasher,
    initializer,
    ordering,
    replace_fields,
    representation,
)
from ._inspect_signatures import signature
from ._lazy import find, names

_PARTS: dict[str, tuple[str, ...]] = {
    "_dataclasses.fields": ("Field", "FrozenInstanceError", "InitVar", "KW_ONLY", "MISSING"),
    "_dataclasses.conversions": ("asdict", "astuple", "make_dataclass"),
}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["dataclass", "field", "fields", "is_dataclass", "replace"] + names(_PARTS)
    return find("dataclasses", _PARTS, name)


class _DataclassParams:
    init: bool
    repr: bool
    eq: bool
    order: bool
    unsafe_hash: bool
    frozen: bool
    match_args: bool
    kw_only: bool
    slots: bool
    weakref_slot: bool

    def __repr__(self) -> str:
        return f"_DataclassParams({','.join([f'{name}={value!r}' for name, value in vars(self).items()])})"


class _SignatureText:
    """The docstring of a class that has none. It is worked out when it is read."""

    def __get__(self, instance: object, owner: type) -> str:
        return owner.__name__ + str(signature(owner)).removesuffix(" -> None")


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    options = _DataclassParams()
    options.init = init
    options.repr = repr
    options.eq = eq
    options.order = order
    options.unsafe_hash = unsafe_hash
    options.frozen = frozen
    options.match_args = match_args
    options.kw_only = kw_only
    options.slots = slots
    options.weakref_slot = weakref_slot
    if cls is None:
        return lambda cls: _convert(cls, options)
    return _convert(cls, options)


def _convert(cls: Any, options: _DataclassParams) -> Any:
    _check(cls, options)
    declared = collect_fields(cls, options.kw_only)
    cls.__dataclass_params__ = options
    cls.__dataclass_fields__ = declared
    real = fields(cls)
    compared = _prim.to_tuple([item.name for item in real if item.compare])

    own = _prim.instance_dict(cls)
    written_hash = _prim.table_get(own, "__hash__")
    # Defining `__eq__` sets `__hash__` to None, which is not the author's choice.
    has_own_hash = written_hash is not _prim.MISSING and (written_hash is not None or "__eq__" not in own)

    positional, init = initializer(cls, declared, options)
    if options.init:
        _offer(cls, "__init__", init)
    _offer(cls, "__replace__", replace_fields)
    if options.repr:
        _offer(cls, "__repr__", representation(cls, real))
    if options.eq:
        _offer(cls, "__eq__", equality(cls, compared))
    if options.order:
        _insist(cls, ordering(cls, compared), ". Consider using functools.total_ordering")
    if options.unsafe_hash and has_own_hash:
        raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    if options.unsafe_hash or (options.eq and not has_own_hash):
        cls.__hash__ = hasher(cls, real) if options.unsafe_hash or options.frozen else None
    if options.frozen:
        _insist(cls, frozen_guards(cls, real), "")
    if not _prim.table_get(own, "__doc__"):
        cls.__doc__ = _SignatureText()
    if options.match_args:
        _offer(cls, "__match_args__", positional)
    if options.slots:
        cls = _prim.load_model("_dataclasses.conversions").with_slots(cls, options.weakref_slot)
    if _prim.get_slot(cls, "abstract_names", ()):
        _prim.load_model("abc").update_abstractmethods(cls)
    return cls


def _check(cls: Any, options: _DataclassParams) -> None:
    inherited = [base.__dataclass_params__.frozen for base in cls.__mro__[1:] if is_dataclass(base)]
    if True in inherited and not options.frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if False in inherited and options.frozen:
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    if options.weakref_slot and not options.slots:
        raise TypeError("weakref_slot is True but slots is False")


def _offer(cls: Any, name: str, value: object) -> None:
    if name not in _prim.instance_dict(cls):
        _prim.set_attribute(cls, name, value)


def _insist(cls: Any, methods: dict[str, Any], advice: str) -> None:
    for name in methods:
        if name in _prim.instance_dict(cls):
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")
        _prim.set_attribute(cls, name, methods[name])


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Any:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only)


def fields(class_or_instance: Any) -> tuple[Any, ...]:
    declared = _prim.get_attribute(class_or_instance, "__dataclass_fields__", None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return _prim.to_tuple([declared[name] for name in declared if declared[name]._field_type is FIELD])


def is_dataclass(obj: object) -> bool:
    cls = obj if _prim.is_instance(obj, type) else _prim.type_of(obj)
    return _prim.lookup(cls, "__dataclass_fields__") is not _prim.MISSING


def replace(obj: Any, /, **changes: Any) -> Any:
    if _prim.lookup(_prim.type_of(obj), "__dataclass_fields__") is _prim.MISSING:
        raise TypeError("replace() should be called on dataclass instances")
    return replace_fields(obj, **changes)
