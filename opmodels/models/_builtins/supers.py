"""`super`. The engine looks attributes up through it."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, is_instance, is_subclass, new_object, set_slot, type_of, unsupported

from .support import check_new, read_only, type_name

__all__ = ["super"]


class super:
    __slots__ = ()
    __thisclass__ = read_only("__thisclass__")
    __self__ = read_only("__self__")
    __self_class__ = read_only("__self_class__")

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        check_new(super, cls)
        return new_object(cls)

    def __init__(self, start: Any = MISSING, receiver: Any = None, /) -> None:
        if start is MISSING:
            unsupported("super() outside a method, or called by another name")
        if not is_instance(start, type):
            raise TypeError(f"super() argument 1 must be a type, not {type_name(start)}")
        if receiver is None:
            unsupported("super() with one argument")
        set_slot(self, "__thisclass__", start)
        set_slot(self, "__self__", receiver)
        set_slot(self, "__self_class__", _class_to_search(start, receiver))

    def __repr__(self) -> str:
        start, searched = get_slot(self, "__thisclass__"), get_slot(self, "__self_class__")
        return f"<super: <class '{start.__name__}'>, <{searched.__name__} object>>"


def _class_to_search(start: Any, receiver: Any) -> Any:
    is_class = is_instance(receiver, type)
    if is_class and is_subclass(receiver, start):
        return receiver
    if is_instance(receiver, start):
        return type_of(receiver)
    claimed = get_attribute(receiver, "__class__", None)
    if is_instance(claimed, type) and is_subclass(claimed, start):
        return claimed
    given = f"type {receiver.__name__}" if is_class else f"instance of {type_name(receiver)}"
    raise TypeError(f"super(type, obj): obj ({given}) is not an instance or subtype of type ({start.__name__}).")
