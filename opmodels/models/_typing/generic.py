"""`Generic`, and what a subscripted type becomes in a list of bases."""

from typing import Any

import _prim

from .aliases import _BaseGenericAlias, _GenericAlias, _SpecialForm, as_types
from .arguments import free_parameters, match_parameters
from .parameters import unpacked

__name__ = "typing"


def _declares(cls: Any) -> bool:
    """Tell whether subscripting a class declares parameters, which holds for `Generic` and `Protocol`."""
    return cls is Generic or (getattr(cls, "__name__", None) == "Protocol" and cls.__module__ == "typing")


class Generic:
    __slots__ = ()
    _is_protocol = False

    def __class_getitem__(cls, subscript: Any) -> Any:
        arguments = as_types(subscript)
        if not _declares(cls):
            shares = match_parameters(cls, arguments)
            return _GenericAlias(cls, _prim.to_tuple([item for share in shares for item in share]))
        if not arguments:
            raise TypeError(f"Parameter list to {cls.__name__}[...] cannot be empty")
        for argument in arguments:
            if not hasattr(argument, "__typing_subst__") and getattr(argument, "_name", None) != "Unpack":
                wanted = "type variables or parameter specification variables"
                raise TypeError(f"Parameters to {cls.__name__}[...] must all be {wanted}.")
        if len(free_parameters(arguments)) != len(arguments):
            raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
        return _GenericAlias(cls, arguments)

    def __init_subclass__(cls: Any, *arguments: Any, **keywords: Any) -> None:
        super().__init_subclass__(*arguments, **keywords)
        written = _prim.table_get(_prim.instance_dict(cls), "__orig_bases__")
        if written is _prim.MISSING:
            written = cls.__bases__
        if Generic in written and cls.__name__ != "Protocol" and type(cls).__name__ != "_TypedDictMeta":
            raise TypeError("Cannot inherit from plain Generic")
        used = free_parameters(written)
        declared = [base for base in written if _prim.is_instance(base, _GenericAlias) and base._head is Generic]
        if len(declared) > 1:
            raise TypeError("Cannot inherit from Generic[...] multiple times.")
        if declared:
            if len(declared[0].__parameters__) != len(used):
                raise TypeError(f"Some type variables are not listed in {declared[0]}")
            used = declared[0].__parameters__
        cls.__parameters__ = used


def generic_base(parameters: tuple[Any, ...]) -> Any:
    """Make the base that PEP 695 adds to `class C[T]`."""
    return _GenericAlias(Generic, unpacked(parameters))


def entries_for_alias(alias: Any, bases: tuple[Any, ...]) -> tuple[Any, ...]:
    """Replace an alias among some bases by classes, so that `Generic` comes in once and as late as it can."""
    origin = alias.__origin__
    if _prim.is_instance(origin, _SpecialForm):
        raise TypeError(f"Cannot subclass {alias!r}")
    later = bases[[base is alias for base in bases].index(True) + 1 :]
    aliases_follow = any([_prim.is_instance(base, _BaseGenericAlias) for base in later])
    if origin is Generic:
        return () if aliases_follow or any([_declares(base) for base in bases]) else (Generic,)
    if alias._name is None:
        return (origin,)
    entries = () if origin in bases else (origin,)
    classes = [base if isinstance(base, type) else getattr(base, "__origin__", None) for base in later]
    if aliases_follow or any([isinstance(cls, type) and issubclass(cls, Generic) for cls in classes]):
        return entries
    return (*entries, Generic)
