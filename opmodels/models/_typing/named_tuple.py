"""`NamedTuple`, in its class and call forms."""

from typing import Any

import _prim

from ..collections._named_tuple import make_class
from .aliases import as_type
from .generic import Generic
from .markers import calling_module

__name__ = "typing"

# fmt: off
_RESERVED = (
    "__new__", "__init__", "__slots__", "__getnewargs__", "_fields", "_field_defaults", "_field_types", "_make",
    "_replace", "_asdict", "_source",
)
# fmt: on


def _annotated(name: str, types: dict[str, Any], defaults: tuple[Any, ...], module: str, bases: Any) -> Any:
    cls = make_class(name, _prim.to_tuple(types), defaults, module, bases)
    cls.__annotations__ = cls.__new__.__annotations__ = {field: as_type(types[field]) for field in types}
    return cls


class NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any]) -> Any:
        for base in bases:
            if base is not _marker and base is not Generic:
                raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in namespace:
            raise RuntimeError(f"__class__ not set defining {name!r}. Was __classcell__ propagated to type.__new__?")
        types = namespace.get("__annotations__", {})
        defaulted: list[str] = []
        for field in types:
            if field in namespace:
                defaulted.append(field)
            elif defaulted:
                plural = "s" if len(defaulted) > 1 else ""
                listed = ", ".join(defaulted)
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default field{plural} {listed}")
        defaults = _prim.to_tuple([namespace[field] for field in defaulted])
        real_bases = _prim.to_tuple([tuple if base is _marker else base for base in bases])
        cls = _annotated(name, types, defaults, namespace["__module__"], real_bases)
        for key, value in namespace.items():
            if key in _RESERVED:
                raise AttributeError("Cannot overwrite NamedTuple attribute " + key)
            if key not in types and key not in ("__module__", "__name__", "__annotations__"):
                setattr(cls, key, value)
                tell_name = _prim.special(value, "__set_name__")
                if tell_name is not _prim.MISSING:
                    tell_name(cls, key)
        if len(bases) > 1:
            cls.__class_getitem__ = Generic.__dict__["__class_getitem__"]
            cls.__init_subclass__()
        return cls


_marker = _prim.new_class(NamedTupleMeta, "NamedTuple", (object,), {"__module__": "typing"})


def NamedTuple(typename: str, fields: Any = None, /, **kwargs: Any) -> Any:
    if fields is not None and kwargs:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    pairs = list(kwargs.items() if fields is None else fields)
    types = dict(pairs)
    if len(types) != len(pairs):
        raise ValueError("Encountered duplicate field name")
    cls = _annotated(typename, types, (), calling_module(), (tuple,))
    cls.__orig_bases__ = (NamedTuple,)
    return cls


_prim.set_attribute(NamedTuple, "__mro_entries__", lambda bases: (_marker,))
