"""The descriptors that the engine puts in a class for its storage: its `__slots__`, `__dict__` and `__weakref__`."""

from typing import Any

from _prim import MISSING, get_slot, is_instance, lookup, set_slot, type_of

from .support import attribute, read_only, refuse_instance

_NAME, _OWNER = read_only("__name__"), read_only("__objclass__")
_QUALIFIED_NAME = attribute(lambda self: f"{self.__objclass__.__qualname__}.{self.__name__}")


def _describe(descriptor: Any) -> str:
    kind = "member" if type_of(descriptor) is member_descriptor else "attribute"
    return f"<{kind} '{descriptor.__name__}' of '{descriptor.__objclass__.__name__}' objects>"


def _reduce(descriptor: Any) -> Any:
    return getattr, (descriptor.__objclass__, descriptor.__name__)


class member_descriptor:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__, __objclass__, __qualname__ = _NAME, _OWNER, _QUALIFIED_NAME
    __repr__, __reduce__ = _describe, _reduce

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        if instance is None:
            return self
        value = get_slot(_member_of(self, instance), self.__name__)
        if value is MISSING:
            raise AttributeError(f"'{type_of(instance).__name__}' object has no attribute '{self.__name__}'")
        return value

    def __set__(self, instance: Any, value: Any, /) -> None:
        set_slot(_member_of(self, instance), self.__name__, value)

    def __delete__(self, instance: Any, /) -> None:
        if get_slot(_member_of(self, instance), self.__name__) is MISSING:
            raise AttributeError(self.__name__)
        set_slot(instance, self.__name__, MISSING)


def _member_of(member: Any, instance: Any) -> Any:
    if not is_instance(instance, member.__objclass__):
        described = f"descriptor '{member.__name__}' for '{member.__objclass__.__name__}' objects"
        raise TypeError(f"{described} doesn't apply to a '{type_of(instance).__name__}' object")
    return instance


class getset_descriptor:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__, __objclass__, __qualname__ = _NAME, _OWNER, _QUALIFIED_NAME
    __repr__, __reduce__ = _describe, _reduce

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else get_slot(_builtin(self, instance), "fget")(instance)

    def __set__(self, instance: Any, value: Any, /) -> None:
        _builtin(self, instance).__set__(instance, value)

    def __delete__(self, instance: Any, /) -> None:
        _builtin(self, instance).__delete__(instance)


def _builtin(descriptor: Any, instance: Any) -> Any:
    """Find the property of a builtin class that does the descriptor's work."""
    return lookup(type if is_instance(instance, type) else object, get_slot(descriptor, "__name__"))
