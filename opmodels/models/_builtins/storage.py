"""The descriptors `__dict__` and `__weakref__`, which the engine puts in the class that adds that storage."""

from typing import Any

from _prim import get_slot, is_instance, lookup

from .support import attribute, read_only, refuse_instance


class getset_descriptor:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__ = read_only("__name__")
    __objclass__ = read_only("__objclass__")
    __qualname__ = attribute(lambda self: f"{self.__objclass__.__qualname__}.{self.__name__}")

    def __repr__(self) -> str:
        return f"<attribute '{self.__name__}' of '{self.__objclass__.__name__}' objects>"

    def __reduce__(self) -> Any:
        return getattr, (self.__objclass__, self.__name__)

    def __get__(self, instance: Any, owner: Any = None, /) -> Any:
        return self if instance is None else get_slot(_builtin(self, instance), "fget")(instance)

    def __set__(self, instance: Any, value: Any, /) -> None:
        _builtin(self, instance).__set__(instance, value)

    def __delete__(self, instance: Any, /) -> None:
        _builtin(self, instance).__delete__(instance)


def _builtin(descriptor: Any, instance: Any) -> Any:
    """Find the property of a builtin class that does the descriptor's work."""
    return lookup(type if is_instance(instance, type) else object, get_slot(descriptor, "__name__"))
