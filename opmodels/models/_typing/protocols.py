"""`Protocol`: classes that match by the names of their members."""

from abc import ABCMeta
from typing import Any

import _prim

from .generic import Generic

__name__ = "typing"

# fmt: off
_NOT_MEMBERS = (
    "__abstractmethods__", "__annotations__", "__class_getitem__", "__dict__", "__doc__", "__firstlineno__",
    "__init__", "__match_args__", "__module__", "__new__", "__non_callable_proto_members__", "__orig_bases__",
    "__orig_class__", "__parameters__", "__protocol_attrs__", "__slots__", "__static_attributes__",
    "__subclasshook__", "__type_params__", "__weakref__", "_is_protocol", "_is_runtime_protocol",
)
_PROTOCOL_LIKE = (
    "AbstractAsyncContextManager", "AbstractContextManager", "AsyncIterable", "AsyncIterator", "Awaitable", "Buffer",
    "Callable", "Collection", "Container", "Hashable", "Iterable", "Iterator", "Reversible", "Sized",
)
# fmt: on


def _members(cls: Any) -> set[str]:
    names: set[str] = set()
    for base in cls.__mro__[:-1]:
        if base is not Generic and base is not _root:
            namespace = base.__dict__
            for name in [*namespace, *namespace.get("__annotations__", ())]:
                if name not in _NOT_MEMBERS and name[:5] != "_abc_":
                    names.add(name)
    return names


def _require_runtime(cls: Any) -> None:
    if not getattr(cls, "_is_runtime_protocol", False):
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")


def _has_members(cls: Any, other: Any) -> Any:
    """The subclass hook: every member is defined and not `None`, or is declared by a protocol."""
    # A protocol whose definition failed has no members, and may still be among the subclasses of its bases.
    if not cls._is_protocol or "__protocol_attrs__" not in cls.__dict__:
        return NotImplemented
    for name in sorted(cls.__protocol_attrs__):
        found = _prim.lookup(other, name)
        if found is None:
            return NotImplemented
        if found is _prim.MISSING and not (is_protocol(other) and name in other.__protocol_attrs__):
            return NotImplemented
    return True


class _ProtocolMeta(ABCMeta):
    def __init__(cls: Any, *arguments: Any, **keywords: Any) -> None:
        if not is_protocol(cls):
            return
        for base in cls.__bases__:
            familiar = base.__name__ in _PROTOCOL_LIKE and base.__module__ in ("collections.abc", "contextlib")
            if not (familiar or base is object or base is Generic or getattr(base, "_is_protocol", False)):
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        cls.__protocol_attrs__ = _members(cls)
        if not cls.__abstractmethods__ and _prim.lookup(cls, "__init__") is _prim.lookup(object, "__init__"):
            _prim.set_slot(cls, "abstract", "Protocols cannot be instantiated")

    def __subclasscheck__(cls: Any, other: Any) -> bool:
        if cls is _root:
            return type.__subclasscheck__(cls, other)
        if cls._is_protocol:
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            _require_runtime(cls)
            if cls.__non_callable_proto_members__ and _prim.get_slot(cls, "structural", False):
                listed = str(sorted(cls.__non_callable_proto_members__))[1:-1]
                raise TypeError(
                    f"Protocols with non-method members don't support issubclass(). Non-method members: {listed}."
                )
        return ABCMeta.__subclasscheck__(cls, other)

    def _abc_includes(cls, other: Any) -> bool:
        # An abstract base that searches its subclasses is exempt from the rules above.
        return ABCMeta.__subclasscheck__(cls, other)

    def __instancecheck__(cls: Any, instance: object) -> bool:
        if cls is _root:
            return _prim.is_instance(instance, cls)
        if not cls._is_protocol:
            return ABCMeta.__subclasscheck__(cls, type(instance))
        _require_runtime(cls)
        if ABCMeta.__subclasscheck__(cls, type(instance)):
            return True
        for name in sorted(cls.__protocol_attrs__):
            found = _static_attribute(instance, name)
            if found is _prim.MISSING or (found is None and name not in cls.__non_callable_proto_members__):
                return False
        return True


def _static_attribute(instance: object, name: str) -> Any:
    """Find an attribute without running a descriptor or `__getattr__`."""
    if isinstance(instance, type):
        found = _prim.lookup(instance, name)
    else:
        own = _prim.instance_dict(instance)
        found = _prim.MISSING if own is None else _prim.table_get(own, name)
    return _prim.lookup(type(instance), name) if found is _prim.MISSING else found


def _init_subclass(cls: Any, *arguments: Any, **keywords: Any) -> None:
    super(_root, cls).__init_subclass__(*arguments, **keywords)
    if not cls.__dict__.get("_is_protocol", False):
        cls._is_protocol = _root in cls.__bases__
    if "__subclasshook__" not in cls.__dict__:
        cls.__subclasshook__ = classmethod(_has_members)
        _prim.set_slot(cls, "structural", True)


_root: Any = _prim.new_class(
    _ProtocolMeta,
    "Protocol",
    (Generic,),
    {
        "__module__": "typing",
        "__slots__": (),
        "__parameters__": (),
        "__init_subclass__": _init_subclass,
        "_is_protocol": True,
        "_is_runtime_protocol": False,
    },
)
Protocol = _root


def is_protocol(tp: Any, /) -> bool:
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp is not _root


def runtime_checkable(cls: Any) -> Any:
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    names = sorted(cls.__protocol_attrs__)
    cls.__non_callable_proto_members__ = {name for name in names if not callable(getattr(cls, name, None))}
    return cls


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)
