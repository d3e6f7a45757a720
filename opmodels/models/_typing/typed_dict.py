"""`TypedDict`: a class that describes keys, and makes a plain dict when called."""

from typing import Any, NoReturn

import _prim

from .aliases import _GenericAlias, as_type
from .generic import Generic
from .markers import calling_module

__name__ = "typing"


def _qualifiers(hint: Any) -> list[str]:
    found = []
    while _prim.is_instance(hint, _GenericAlias) and hint._name in ("Annotated", "Required", "NotRequired", "ReadOnly"):
        found.append(hint._name)
        hint = hint.__args__[0]
    return found


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], total: bool = True) -> Any:
        hints: dict[str, Any] = {}
        required: dict[str, bool] = {}
        readonly: dict[str, bool] = {}
        real_bases: tuple[Any, ...] = (dict,)
        for base in bases:
            if base is _marker:
                continue
            if not is_typeddict(base) and base is not Generic:
                raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
            if len(base.__mro__) > 3 or base is Generic:
                real_bases = (Generic, dict)
            for key, hint in getattr(base, "__annotations__", {}).items():
                hints[key] = hint
                required[key] = key in base.__required_keys__
                readonly[key] = key in base.__readonly_keys__
        for key, hint in namespace.get("__annotations__", {}).items():
            hints[key] = as_type(hint)
            marks = _qualifiers(hint)
            required[key] = "Required" in marks or (total and "NotRequired" not in marks)
            readonly[key] = "ReadOnly" in marks

        cls: Any = type.__new__(_TypedDictMeta, name, real_bases, namespace)
        cls.__annotations__ = hints
        cls.__total__ = total
        cls.__required_keys__ = frozenset([key for key in hints if required[key]])
        cls.__optional_keys__ = frozenset([key for key in hints if not required[key]])
        cls.__readonly_keys__ = frozenset([key for key in hints if readonly[key]])
        cls.__mutable_keys__ = frozenset([key for key in hints if not readonly[key]])
        return cls

    def __call__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        return dict(*arguments, **keywords)

    def __subclasscheck__(cls, other: object) -> NoReturn:
        raise TypeError("TypedDict does not support instance and class checks")

    def __instancecheck__(cls, other: object) -> bool:
        return cls.__subclasscheck__(other)


_marker = _prim.new_class(_TypedDictMeta, "TypedDict", (object,), {"__module__": "typing"})


def TypedDict(typename: str, fields: Any = None, /, *, total: bool = True) -> Any:
    namespace = {"__annotations__": dict(fields or ()), "__module__": calling_module(), "__orig_bases__": (TypedDict,)}
    return _TypedDictMeta(typename, (), namespace, total=total)


_prim.set_attribute(TypedDict, "__mro_entries__", lambda bases: (_marker,))


def is_typeddict(tp: object) -> bool:
    return _prim.is_instance(tp, _TypedDictMeta)
