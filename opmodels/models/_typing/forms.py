"""The special forms other than `Union` and `Optional`."""

from typing import Any

import _prim

from .aliases import _GenericAlias, _SpecialForm, as_tuple, as_types, one_type
from .arguments import type_text

__name__ = "typing"


class _LiteralGenericAlias(_GenericAlias):
    def _key(self) -> frozenset[Any]:
        return frozenset([(value, type(value)) for value in self.__args__])

    def __eq__(self, other: Any) -> bool:
        return self._key() == other._key() if _prim.is_instance(other, _LiteralGenericAlias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())


def _literal(form: Any, subscript: Any) -> Any:
    # A value is paired with its class, since `0` and `False` are different literals.
    seen: list[tuple[type, Any]] = []
    for item in as_tuple(subscript):
        for value in item.__args__ if _prim.is_instance(item, _LiteralGenericAlias) else (item,):
            if (_prim.type_of(value), value) not in seen:
                _prim.list_append(seen, (_prim.type_of(value), value))
    return _LiteralGenericAlias(form, _prim.to_tuple([value for _, value in seen]))


class _AnnotatedAlias(_GenericAlias):
    def __init__(self, inner: Any, metadata: tuple[Any, ...]) -> None:
        if _prim.is_instance(inner, _AnnotatedAlias):
            inner, metadata = inner.__origin__, inner.__metadata__ + metadata
        super().__init__(inner, (inner,), "Annotated")
        self.__metadata__ = metadata

    @property
    def __origin__(self) -> Any:
        return self._head

    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return _AnnotatedAlias(arguments[0], self.__metadata__)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self._head,)

    def __eq__(self, other: Any) -> bool:
        if not _prim.is_instance(other, _AnnotatedAlias):
            return NotImplemented
        return (self._head, self.__metadata__) == (other._head, other.__metadata__)

    def __hash__(self) -> int:
        return hash((self._head, self.__metadata__))

    def __repr__(self) -> str:
        return f"typing.Annotated[{type_text(self._head)}, {', '.join(map(repr, self.__metadata__))}]"


def _annotated(form: Any, subscript: Any) -> Any:
    items = as_tuple(subscript)
    if len(items) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    return _AnnotatedAlias(one_type(items[0], "Annotated[t, ...]: t must be a type."), items[1:])


def _wrapper(form: Any, subscript: Any) -> Any:
    inner = one_type(subscript, "typing." + form._name + " accepts only single type.")
    return _GenericAlias(form, (inner,), form._name)


def _concatenate(form: Any, subscript: Any) -> Any:
    items = as_types(subscript)
    if not items:
        raise TypeError("Cannot take a Concatenate of no types.")
    if items[-1] is not ... and type(items[-1]).__name__ != "ParamSpec":
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    return _GenericAlias(form, items, "Concatenate")


Literal = _SpecialForm("Literal", _literal)
Annotated = _SpecialForm("Annotated", _annotated)
Concatenate = _SpecialForm("Concatenate", _concatenate)
ClassVar = _SpecialForm("ClassVar", _wrapper)
Final = _SpecialForm("Final", _wrapper)
NotRequired = _SpecialForm("NotRequired", _wrapper)
ReadOnly = _SpecialForm("ReadOnly", _wrapper)
Required = _SpecialForm("Required", _wrapper)
TypeGuard = _SpecialForm("TypeGuard", _wrapper)
TypeIs = _SpecialForm("TypeIs", _wrapper)
Unpack = _SpecialForm("Unpack", _wrapper)
LiteralString = _SpecialForm("LiteralString")
Never = _SpecialForm("Never")
NoReturn = _SpecialForm("NoReturn")
Self = _SpecialForm("Self")
TypeAlias = _SpecialForm("TypeAlias")
