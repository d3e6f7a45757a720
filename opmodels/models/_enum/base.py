"""`Enum` and its metaclass."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

import _prim

from .._typing.markers import calling_module
from . import introspection
from .body import EnumDict
from .body import property as member_property
from .members import add_member, add_name, data_type, find_member, is_enum, member_for, remember_value, value_repr

__name__ = "enum"


class EnumType(type):
    _member_map_: dict[str, Any]
    _member_names_: list[str]

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[Any, ...], /, **keywords: Any) -> EnumDict:
        for base in bases:
            if is_enum(base) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if bases and not is_enum(bases[-1]):
            raise TypeError(
                "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"
            )
        body = EnumDict()
        body._cls_name = name
        body._next_value = (bases[-1] if bases else Enum)._generate_next_value_
        return body

    def __new__(mcls, name: str, bases: tuple[Any, ...], body: Any, *, boundary: Any = None, **keywords: Any) -> Any:
        members = body._member_names
        if "mro" in members or "" in members:
            raise ValueError("invalid enum member name(s) " + ("'mro'" if "mro" in members else "''"))
        namespace = {key: body[key] for key in body if key not in members and key not in body._ignore}
        _prim.table_pop(namespace, "_ignore_")
        parent = bases[-1] if bases else Enum
        kind = data_type(name, bases)
        construct = _constructor(namespace, kind, parent)
        namespace["__new__"] = member_for
        _start_tables(namespace, kind, value_repr(bases))
        if boundary is not None:
            namespace["_boundary_"] = boundary
        if "_generate_next_value_" in namespace:
            namespace["_generate_next_value_"] = staticmethod(body._next_value)

        cls: Any = super().__new__(mcls, name, bases, namespace, **keywords)
        _prim.set_slot(cls, "is growing", True)
        for key in members:
            add_member(cls, key, body[key], construct)
        _prim.set_slot(cls, "is growing", False)
        _choose_text_methods(cls, namespace, parent)
        if hasattr(cls, "_finish_"):
            cls._finish_(namespace)
        if "_order_" in namespace:
            _check_order(cls, namespace["_order_"])
        return cls

    def __call__(cls: Any, value: Any, names: Any = _prim.MISSING, *values: Any, **options: Any) -> Any:
        if cls._member_map_:
            return member_for(cls, value if names is _prim.MISSING else (value, names, *values))
        if names is _prim.MISSING and "type" not in options:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        return _from_names(cls, value, () if names is _prim.MISSING or names is None else names, **options)

    def __contains__(cls, value: Any) -> bool:
        return _prim.is_instance(value, cls) or find_member(cls, value) is not _prim.MISSING

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls) -> Iterator[Any]:
        members = cls._member_map_
        return _prim.iterate([members[name] for name in cls._member_names_])

    def __reversed__(cls) -> Iterator[Any]:
        return _prim.iterate(_prim.to_list(cls)[::-1])

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    @property
    def __members__(cls) -> Any:
        return MappingProxyType(cls._member_map_)

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        _prim.generic_set(cls, name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        _prim.generic_delete(cls, name)

    def __dir__(cls) -> list[str]:
        return introspection.class_names(cls)

    def _convert_(cls, /, *arguments: Any, **options: Any) -> Any:
        return introspection.convert(cls, *arguments, **options)

    @property
    def _new_member_(cls: Any) -> Any:
        if cls is Enum:
            return member_for
        return _prim.get_attribute(cls, "__new_member__", None) or cls._member_type_.__new__

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_flag_mask_') else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


def _start_tables(namespace: dict[str, Any], kind: Any, show_value: Any) -> None:
    namespace["_member_names_"] = []
    namespace["_member_map_"] = {}
    namespace["_value2member_map_"] = {}
    namespace["_unhashable_members_"] = []
    namespace["_member_type_"] = kind
    namespace["_value_repr_"] = show_value


def _constructor(namespace: dict[str, Any], kind: Any, parent: Any) -> Any:
    """Find the `__new__` that makes members, and keep a written one for subclasses. `None` is object's."""
    if "__new__" in namespace:
        written = namespace["__new_member__"] = staticmethod(namespace["__new__"])
        return written.__func__
    for source, name in ((kind, "__new_member__"), (parent, "__new_member__"), (kind, "__new__")):
        if _prim.lookup(source, name) is not _prim.lookup(object, name):
            return _prim.get_attribute(source, name)
    return None


def _choose_text_methods(cls: Any, namespace: dict[str, Any], parent: Any) -> None:
    """A mixed-in type comes first in the MRO, but a member is still shown as the enumeration shows it."""
    kind = cls._member_type_
    if ReprEnum in cls.__bases__:
        if kind is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        _show_as_data(cls, namespace)
    if kind is object:
        return
    for name in ("__repr__", "__str__", "__format__", "__reduce_ex__"):
        found = _prim.lookup(cls, name)
        if name not in namespace and (found is _prim.lookup(kind, name) or found is _prim.lookup(object, name)):
            _prim.generic_set(cls, name, _prim.lookup(parent, name))


def _show_as_data(cls: Any, namespace: dict[str, Any]) -> None:
    kind = cls._member_type_
    has_str = _prim.lookup(kind, "__str__") is not _prim.lookup(object, "__str__")
    for name, source in (("__format__", "__format__"), ("__str__", "__str__" if has_str else "__repr__")):
        if name not in namespace:
            namespace[name] = _prim.lookup(kind, source)
            _prim.generic_set(cls, name, namespace[name])


def _check_order(cls: Any, order: Any) -> None:
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    listed = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if listed != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {listed!r}")


def _from_names(
    parent: Any,
    name: str,
    names: Any,
    *,
    module: str | None = None,
    qualname: str | None = None,
    type: Any = None,
    start: int = 1,
    boundary: Any = None,
) -> Any:
    """`Enum("Color", "RED GREEN")`."""
    metaclass = _prim.type_of(parent)
    bases = (parent,) if type is None else (type, parent)
    body = metaclass.__prepare__(name, bases)
    values: list[Any] = []
    for entry in names.replace(",", " ").split() if isinstance(names, str) else names:
        if not isinstance(entry, str):
            key, value = entry
        elif isinstance(names, (str, list, tuple)):
            key, value = entry, parent._generate_next_value_(entry, start, len(values), values[:])
        else:
            key, value = entry, names[entry]
        values.append(value)
        body[key] = value
    body["__module__"] = module or calling_module()
    body["__qualname__"] = qualname or name
    return metaclass.__new__(metaclass, name, bases, body, boundary=boundary)


def simple_enum(parent: Any = None, *, boundary: Any = None) -> Any:
    """Serve `enum._simple_enum`, with which CPython's library turns a plain class into an enumeration."""

    def convert(plain: type) -> Any:
        body = {name: value for name, value in vars(plain).items() if name not in ("__dict__", "__weakref__")}
        return _from_names(parent or Enum, plain.__name__, body, module=plain.__module__, boundary=boundary)

    return convert


def builtin_enum(name: str, bases: tuple[Any, ...], methods: type | None = None, kind: Any = object) -> Any:
    """Make one of this module's classes, which have no members, without running the metaclass."""
    namespace: dict[str, Any] = {}
    if methods is not None:
        _prim.table_replace(namespace, _prim.instance_dict(methods))
        _prim.table_pop(namespace, "__dict__")
        _prim.table_pop(namespace, "__weakref__")
    namespace["__module__"] = "enum"
    namespace["__new__"] = member_for
    _start_tables(namespace, kind, None if kind is object else _prim.lookup(kind, "__repr__"))
    if kind is not object:
        namespace["__repr__"] = _prim.lookup(bases[-1], "__repr__")
    cls = _prim.new_class(EnumType, name, bases, namespace)
    if kind is not object:
        _show_as_data(cls, namespace)
    return cls


def _read_only(name: str, read: Any) -> Any:
    attribute = member_property(read)
    attribute.name = name
    return attribute


class _EnumMethods:
    _name_: str
    _value_: Any
    _value_repr_: Any

    def __init__(self, *arguments: object, **keywords: object) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        if not last_values:
            return start
        largest = last_values[0]
        try:
            for value in last_values[1:]:
                if not value < largest:
                    largest = value
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return largest + 1
        except TypeError:
            raise TypeError(f"unable to increment {largest!r}") from None

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return None

    def _add_alias_(self, name: str) -> None:
        add_name(type(self), name, self)

    def _add_value_alias_(self, value: Any) -> None:
        found = find_member(type(self), value)
        if found is _prim.MISSING:
            remember_value(type(self), value, self)
        elif found is not self:
            raise ValueError(f"{value!r} is already bound: {found!r}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {(type(self)._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __hash__(self) -> int:
        return _prim.hash_of(self._name_)

    def __reduce_ex__(self, protocol: int) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def __dir__(self) -> list[str]:
        return introspection.member_names(self)


Enum: Any = builtin_enum("Enum", (object,), _EnumMethods)
_prim.generic_set(Enum, "name", _read_only("name", lambda member: member._name_))
_prim.generic_set(Enum, "value", _read_only("value", lambda member: member._value_))
ReprEnum: Any = builtin_enum("ReprEnum", (Enum,))


def unique(enumeration: Any) -> Any:
    members = enumeration._member_map_
    aliases = [f"{name} -> {members[name].name}" for name in members if members[name].name != name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
