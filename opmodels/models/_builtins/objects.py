"""`object`, the base of every class."""

from typing import Any

from _prim import (
    MISSING,
    generic_get,
    get_attribute,
    get_slot,
    instance_dict,
    is_instance,
    is_subclass,
    lookup,
    new_object,
    object_delete,
    object_set,
    special,
    to_index,
    type_of,
    unsupported,
)

from .accidents import with_address
from .classes import full_name
from .hashing import hash_address
from .introspection import attribute_names
from .pickling import reduce_by_default, reduce_object, state_of
from .redefinition import assign_class, assign_dict, delete_dict, has_extra
from .support import attribute, check_new, type_name, undeletable

__all__ = ["object"]


def _namespace(value: Any) -> Any:
    attributes = instance_dict(value)
    if attributes is None:
        raise AttributeError(f"'{type_name(value)}' object has no attribute '__dict__'")
    return attributes


def _first_weak_reference(value: Any) -> Any:
    if get_slot(type_of(value), "builtin", False) or not has_extra(type_of(value), "__weakref__"):
        raise AttributeError(f"'{type_name(value)}' object has no attribute '__weakref__'")
    unsupported("__weakref__")


class object:
    __getattribute__: Any = generic_get
    __setattr__: Any = object_set
    __delattr__: Any = object_delete

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(object, cls)
        if is_subclass(cls, (int, float, str, bytes, tuple, list, dict, set, frozenset, type, BaseException)):
            raise TypeError(f"object.__new__({cls.__name__}) is not safe, use {cls.__name__}.__new__()")
        if arguments or keywords:
            if _overrides(cls, "__new__"):
                raise TypeError("object.__new__() takes exactly one argument (the type to instantiate)")
            if not _overrides(cls, "__init__"):
                raise TypeError(f"{cls.__name__}() takes no arguments")
        refusal = get_slot(cls, "abstract")
        if refusal is not MISSING:
            raise TypeError(refusal)
        return new_object(cls)

    def __init__(self, /, *arguments: Any, **keywords: Any) -> None:
        if arguments or keywords:
            if _overrides(type_of(self), "__init__"):
                raise TypeError("object.__init__() takes exactly one argument (the instance to initialize)")
            if not _overrides(type_of(self), "__new__"):
                raise TypeError(f"{type_name(self)}.__init__() takes exactly one argument (the instance to initialize)")

    def __init_subclass__(cls, /, **keywords: Any) -> None:
        if keywords:
            raise TypeError(f"{cls.__qualname__}.__init_subclass__() takes no keyword arguments")

    @classmethod
    def __subclasshook__(cls, subclass: Any, /) -> Any:
        return NotImplemented

    __class__: Any = attribute(type_of, lambda self, cls: assign_class(self, cls), undeletable("__class__ attribute"))
    __dict__: Any = attribute(_namespace, lambda self, new: assign_dict(self, new), lambda self: delete_dict(self))

    __weakref__: Any = attribute(_first_weak_reference)

    def __eq__(self, other: Any, /) -> Any:
        return True if self is other else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        equal = special(self, "__eq__")(other)
        return NotImplemented if equal is NotImplemented else not equal

    def __lt__(self, other: Any, /) -> Any:
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__

    def __hash__(self) -> int:
        return hash_address(self)

    def __repr__(self) -> str:
        return with_address(f"<{full_name(type_of(self))} object", self)

    def __str__(self) -> Any:
        return special(self, "__repr__")()

    def __format__(self, spec: Any, /) -> str:
        if not is_instance(spec, str):
            raise TypeError(f"__format__() argument must be str, not {type_name(spec)}")
        if spec:
            raise TypeError(f"unsupported format string passed to {type_name(self)}.__format__")
        return str(self)

    def __dir__(self) -> list[str]:
        return attribute_names(_listed_namespace(self), get_attribute(self, "__class__", None))

    def __getstate__(self) -> Any:
        return state_of(self)

    def __reduce__(self) -> Any:
        return reduce_by_default(self, 0)

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        return reduce_object(self, to_index(protocol))

    def __sizeof__(self) -> int:
        unsupported("the size of an object in memory")


def _listed_namespace(value: Any) -> Any:
    attributes = get_attribute(value, "__dict__", None)
    return attributes if is_instance(attributes, dict) else None


def _overrides(cls: Any, name: str) -> bool:
    return lookup(cls, name) is not lookup(object, name)
