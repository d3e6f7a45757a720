"""Subscripted types, and the few forms that nearly every annotated program imports."""

from collections.abc import Callable as Function
from collections.abc import Iterator
from typing import Any, NoReturn

import _prim

from .arguments import alias_text, check_count, free_parameters, substitute, union_members
from .forms import Unpack
from .hints import ForwardRef

__name__ = "typing"


def as_type(value: Any) -> Any:
    """Read `None` and a quoted name as the types that they stand for."""
    if value is None:
        return _prim.type_of(None)
    if _prim.is_instance(value, str):
        return ForwardRef(value)
    return value


def one_type(value: Any, complaint: str) -> Any:
    if _prim.type_of(value) is tuple:
        raise TypeError(f"{complaint} Got {value!r}.")
    return as_type(value)


def as_tuple(subscript: Any) -> tuple[Any, ...]:
    return subscript if _prim.is_instance(subscript, tuple) else (subscript,)


def as_types(subscript: Any) -> tuple[Any, ...]:
    return _prim.to_tuple([as_type(item) for item in as_tuple(subscript)])


class Hint:
    """Anything that `|` can join into a union."""

    __slots__ = ()

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


class _SpecialForm(Hint):
    def __init__(self, name: str, subscript: Function[[Any, Any], Any] | None = None) -> None:
        self._name = self.__name__ = self.__qualname__ = name
        self._subscript = subscript

    def __getitem__(self, subscript: Any) -> Any:
        if self._subscript is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._subscript(self, subscript)

    def __repr__(self) -> str:
        return "typing." + self._name

    def __call__(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError(f"Cannot instantiate {self}")

    def __mro_entries__(self, bases: tuple[Any, ...]) -> NoReturn:
        raise TypeError(f"Cannot subclass {self}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")

    __iter__ = None


class _BaseGenericAlias(Hint):
    """Stands in for the class in `__origin__`."""

    __origin__: Any
    _name: Any

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        if self._name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type"):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        instance = self.__origin__(*arguments, **keywords)
        try:
            instance.__orig_class__ = self
        except Exception:
            pass
        return instance

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return _prim.load_model("_typing.generic").entries_for_alias(self, bases)

    def __getattr__(self, name: str) -> Any:
        if name == "__name__" or name == "__qualname__":
            return self._name or self.__origin__.__name__
        if name[:2] == "__" == name[-2:]:
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class _SpecialGenericAlias(_BaseGenericAlias):
    """A bare alias such as `List`. A library class is named by `(module, name)`, and loaded only when needed."""

    def __init__(self, name: str, home: Any, count: int = -1, defaults: tuple[Any, ...] = ()) -> None:
        self._name = name
        self._home = home
        self._count = count
        self._defaults = defaults

    @property
    def __origin__(self) -> Any:
        home = self._home
        return getattr(_prim.load_model(home[0]), home[1]) if _prim.type_of(home) is tuple else home

    def __getitem__(self, subscript: Any) -> Any:
        if self._name == "Callable":
            return _GenericAlias(self, _callable_arguments(subscript), "Callable")
        arguments = as_types(subscript)
        if self._count >= 0 and len(arguments) != self._count:
            check_count(self, len(arguments), self._count - len(self._defaults), self._count)
            arguments += as_types(self._defaults[len(arguments) - self._count :])
        return _GenericAlias(self, arguments, self._name)

    def __repr__(self) -> str:
        return "typing." + self._name

    def __subclasscheck__(self, cls: Any) -> bool:
        if _prim.is_instance(cls, _GenericAlias):
            return super().__subclasscheck__(cls)
        return issubclass(cls.__origin__ if _prim.is_instance(cls, _SpecialGenericAlias) else cls, self.__origin__)

    __iter__ = None


def _callable_arguments(subscript: Any) -> tuple[Any, ...]:
    if not _prim.is_instance(subscript, tuple) or len(subscript) != 2:
        raise TypeError("Callable must be used as Callable[[arg, ...], result].")
    parameters, result = subscript
    listed = _prim.to_tuple(parameters) if _prim.is_instance(parameters, (list, tuple)) else (parameters,)
    return as_types(listed) + (one_type(result, "Callable[args, result]: result must be a type."),)


class _GenericAlias(_BaseGenericAlias):
    """A class, a bare alias or a special form, with its arguments."""

    def __init__(self, head: Any, arguments: tuple[Any, ...], name: str | None = None) -> None:
        self._head = head
        self._name = name
        self.__args__ = arguments

    @property
    def __origin__(self) -> Any:
        head = self._head
        return head.__origin__ if _prim.type_of(head) is _SpecialGenericAlias else head

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return free_parameters(self.__args__)

    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return type(self)(self._head, arguments, self._name)

    def __getitem__(self, subscript: Any) -> Any:
        return self.copy_with(substitute(self, as_types(subscript)))

    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))

    def __eq__(self, other: Any) -> bool:
        if not _prim.is_instance(other, _GenericAlias):
            return NotImplemented
        return self.__origin__ == other.__origin__ and self.__args__ == other.__args__

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__args__))

    def __repr__(self) -> str:
        return alias_text(self._head, self._name, self.__args__)


class _UnionGenericAlias(_GenericAlias):
    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return Union[arguments]

    def __eq__(self, other: Any) -> bool:
        members = union_members(other)
        return NotImplemented if members is None else set(self.__args__) == set(members)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return issubclass(cls, self.__args__)


def _union(form: Any, subscript: Any) -> Any:
    members: list[Any] = []
    for item in as_tuple(subscript):
        if _prim.is_instance(item, type):
            nested = None
        else:
            item = one_type(item, "Union[arg, ...]: each arg must be a type.")
            nested = None if _prim.is_instance(item, type) else union_members(item)
        for member in nested or (item,):
            if member not in members:
                _prim.list_append(members, member)
    if not members:
        raise TypeError("Cannot take a Union of no types.")
    if len(members) == 1:
        return members[0]
    optional = len(members) == 2 and _prim.type_of(None) in members
    return _UnionGenericAlias(Union, _prim.to_tuple(members), "Optional" if optional else None)


def _optional(form: Any, subscript: Any) -> Any:
    return _union(form, (one_type(subscript, "typing.Optional requires a single type."), None))


Union: Any = _SpecialForm("Union", _union)
Optional = _SpecialForm("Optional", _optional)
List = _SpecialGenericAlias("List", list, 1)
Dict = _SpecialGenericAlias("Dict", dict, 2)
Set = _SpecialGenericAlias("Set", set, 1)
FrozenSet = _SpecialGenericAlias("FrozenSet", frozenset, 1)
Tuple = _SpecialGenericAlias("Tuple", tuple)
Type = _SpecialGenericAlias("Type", type, 1)
Callable = _SpecialGenericAlias("Callable", ("collections.abc", "Callable"))
