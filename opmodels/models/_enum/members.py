"""Makes the members of an enumeration, and finds them by value."""

from typing import Any

import _prim

from .body import is_descriptor
from .body import property as member_property


def is_enum(cls: Any) -> bool:
    return _prim.lookup(cls, "_member_map_") is not _prim.MISSING


def data_type(name: str, bases: tuple[Any, ...]) -> Any:
    """Find the mixed-in class whose instances the members are, or `object`."""
    found: list[Any] = []
    for base in bases:
        first_plain = None
        for cls in base.__mro__[:-1]:
            own = _prim.instance_dict(cls)
            if is_enum(cls):
                chosen = cls._member_type_
            else:
                first_plain = first_plain or cls
                chosen = first_plain if "__new__" in own or "__dataclass_fields__" in own else object
            if chosen is not object:
                found += [] if chosen in found else [chosen]
                break
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {set(found)!r}")
    return found[0] if found else object


def value_repr(bases: tuple[Any, ...]) -> Any:
    """Find the mixed-in function that shows a member's value, or `None`."""
    for base in bases:
        for cls in base.__mro__[:-1]:
            own = _prim.instance_dict(cls)
            if is_enum(cls):
                return cls._value_repr_
            if "__repr__" in own:
                generated = "__dataclass_params__" in own and cls.__dataclass_params__.repr
                return _fields_repr if generated else own["__repr__"]
    return None


def _fields_repr(value: Any) -> str:
    declared = value.__dataclass_fields__
    return ", ".join([f"{name}={getattr(value, name)!r}" for name in declared if declared[name].repr])


def add_member(cls: Any, name: str, written: Any, construct: Any) -> None:
    """Make a member, or an alias of one with the same value. `construct` is a `__new__`, or `None` for object's."""
    kind = cls._member_type_
    arguments = written if _prim.is_instance(written, tuple) and kind is not tuple else (written,)
    member = _prim.new_object(cls) if construct is None else construct(cls, *arguments)
    if "_value_" not in _prim.instance_dict(member):
        member._value_ = written if kind is object else _data_value(kind, arguments)
    value = member._value_
    member._name_ = name
    member.__objclass__ = cls
    member.__init__(*arguments)
    member._sort_order_ = len(cls._member_names_)

    earlier = find_member(cls, value)
    if earlier is not _prim.MISSING:
        member = earlier
    else:
        remember_value(cls, value, member)
        if not hasattr(cls, "_is_listed_") or cls._is_listed_(value):
            _prim.list_append(cls._member_names_, name)
    add_name(cls, name, member)


def _data_value(kind: Any, arguments: tuple[Any, ...]) -> Any:
    try:
        return kind(*arguments)
    except Exception as error:
        raise TypeError("_value_ not set in __new__, unable to create it") from error


def add_name(cls: Any, name: str, member: Any) -> None:
    if name in cls._member_map_:
        if cls._member_map_[name] is not member:
            raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
        return
    shadowed = _prim.lookup(cls, name)
    if shadowed is not _prim.MISSING and isinstance(shadowed, (member_property, property)):
        redirect = member_property(shadowed.fget, shadowed.fset, shadowed.fdel)
    elif shadowed is not _prim.MISSING and (is_descriptor(shadowed) or hasattr(cls._member_type_, name)):
        redirect = member_property()
        redirect.inherited = lambda instance: getattr(super(cls, instance), name)
    else:
        redirect = None
    if redirect is not None:
        redirect.member = member
        redirect.name = name
    _prim.generic_set(cls, name, member if redirect is None else redirect)
    cls._member_map_[name] = member


def remember_value(cls: Any, value: Any, member: Any) -> None:
    try:
        cls._value2member_map_[value] = member
    except TypeError:
        _prim.list_append(cls._unhashable_members_, (value, member))


def find_member(cls: Any, value: Any) -> Any:
    try:
        return _prim.table_get(cls._value2member_map_, value)
    except TypeError:
        pass
    for other, member in cls._unhashable_members_:
        if other == value:
            return member
    for member in cls._member_map_.values():
        if member._value_ == value:
            return member
    return _prim.MISSING


def member_for(cls: Any, value: Any) -> Any:
    """`Color(value)`."""
    if _prim.type_of(value) is cls:
        return value
    member = find_member(cls, value)
    if member is not _prim.MISSING:
        return member
    if not cls._member_map_:
        if _prim.get_slot(cls, "is growing", False):
            raise TypeError("do not use `super().__new__; call the appropriate __new__ directly")
        raise TypeError(f"{cls!r} has no members defined")
    try:
        member = cls._missing_(value)
    except Exception as error:
        if not isinstance(error, ValueError):
            error.__context__ = ValueError(invalid_value(cls, value))
        raise
    if _prim.is_instance(member, cls):
        return member
    if member is None:
        raise ValueError(invalid_value(cls, value))
    if _prim.get_attribute(cls, "_boundary_", None) == "eject" and _prim.is_instance(member, int):
        return member
    complaint = TypeError(f"error in {cls.__name__}._missing_: returned {member!r} instead of None or a valid member")
    complaint.__context__ = ValueError(invalid_value(cls, value))
    raise complaint


def invalid_value(cls: Any, value: Any) -> str:
    if _prim.type_of(value) in (int, str, float, bytes):
        return _prim.lazy(_invalid_text, cls.__qualname__, value)
    return _invalid_text(cls.__qualname__, value)


def _invalid_text(name: str, value: Any) -> str:
    return f"{value!r} is not a valid {name}"
