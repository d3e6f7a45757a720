"""`typing.Any`, which is a class so that programs can derive from it."""

import typing

import _prim

__name__ = "typing"


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return _prim.is_instance(instance, cls)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else type.__repr__(cls)


def _new(cls: type, *arguments: object, **keywords: object) -> object:
    if cls is Any:
        raise TypeError("Any cannot be instantiated")
    return object.__new__(cls)


# No hook applies to this class, so it can skip the slow path that a metaclass takes.
Any: typing.Any = _prim.new_class(_AnyMeta, "Any", (object,), {"__module__": "typing", "__new__": _new})
