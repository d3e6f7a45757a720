"""Type variables and `type` aliases. The parts that PEP 695 evaluates lazily are kept as functions."""

from collections.abc import Callable, Iterator
from types import GenericAlias
from typing import Any, NoReturn

import _prim

from .aliases import Hint, as_tuple, as_type, one_type
from .forms import Unpack
from .markers import calling_module

__name__ = "typing"


class NoDefaultType:
    def __repr__(self) -> str:
        return "typing.NoDefault"


NoDefault: Any = NoDefaultType()


def _force(holder: object, name: str) -> Any:
    """Read a slot, first filling it from its function if that has not run yet."""
    compute = _prim.get_slot(holder, "lazy_" + name, None)
    if compute is not None:
        _prim.set_slot(holder, name, compute())
        _prim.set_slot(holder, "lazy_" + name, None)
    return _prim.get_slot(holder, name)


class _Parameter(Hint):
    __covariant__ = __contravariant__ = __infer_variance__ = False

    def __init__(self, name: str, *, default: Any = NoDefault) -> None:
        if not _prim.is_instance(name, str):
            raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
        self.__name__ = name
        self.__module__ = calling_module()
        _prim.set_slot(self, "default", default)

    def _vary(self, bound: Any, covariant: bool, contravariant: bool, infer_variance: bool) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        self.__covariant__ = not not covariant
        self.__contravariant__ = not not contravariant
        self.__infer_variance__ = not not infer_variance
        _prim.set_slot(self, "bound", None if bound is None else one_type(bound, "Bound must be a type."))

    @property
    def __default__(self) -> Any:
        return _force(self, "default")

    @property
    def __bound__(self) -> Any:
        return _force(self, "bound")

    def has_default(self) -> bool:
        pending = _prim.get_slot(self, "lazy_default", None) is not None
        return pending or _prim.get_slot(self, "default") is not NoDefault

    def __typing_subst__(self, argument: Any) -> Any:
        return as_type(argument)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> NoReturn:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")

    def __repr__(self) -> str:
        if self.__infer_variance__:
            return self.__name__
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class TypeVar(_Parameter):
    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        _Parameter.__init__(self, name, default=default)
        self._vary(bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        _prim.set_slot(self, "constraints", constraints)

    @property
    def __constraints__(self) -> Any:
        return _force(self, "constraints")


class ParamSpecArgs:
    _suffix = ".args"

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __eq__(self, other: Any) -> bool:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        return self.__origin__.__name__ + self._suffix


class ParamSpecKwargs:
    _suffix = ".kwargs"
    __init__ = ParamSpecArgs.__init__
    __eq__ = ParamSpecArgs.__eq__  # type: ignore[assignment]
    __repr__ = ParamSpecArgs.__repr__  # type: ignore[assignment]


class ParamSpec(_Parameter):
    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        _Parameter.__init__(self, name, default=default)
        self._vary(bound, covariant, contravariant, infer_variance)

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)


class TypeVarTuple(_Parameter):
    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))

    def __repr__(self) -> str:
        return self.__name__


class TypeAliasType:
    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        self.__name__ = name
        self.__type_params__ = type_params
        self.__module__ = calling_module()
        _prim.set_slot(self, "value", value)

    @property
    def __value__(self) -> Any:
        return _force(self, "value")

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return unpacked(self.__type_params__)

    def __getitem__(self, subscript: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        origin: Any = self
        return GenericAlias(origin, as_tuple(subscript))

    __or__ = Hint.__or__
    __ror__ = Hint.__ror__

    def __repr__(self) -> str:
        return self.__name__


def unpacked(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    return _prim.to_tuple([Unpack[item] if _prim.type_of(item) is TypeVarTuple else item for item in parameters])


def _deferring(holder: Any, **parts: Callable[[], Any] | None) -> Any:
    for name in parts:
        _prim.set_slot(holder, "lazy_" + name, parts[name])
    return holder


def type_var(name: str, bound: Any, constraints: Any, default: Any) -> Any:
    return _deferring(TypeVar(name, infer_variance=True), bound=bound, constraints=constraints, default=default)


def param_spec(name: str, default: Any) -> Any:
    return _deferring(ParamSpec(name, infer_variance=True), default=default)


def type_var_tuple(name: str, default: Any) -> Any:
    return _deferring(TypeVarTuple(name), default=default)


def type_alias(name: str, parameters: tuple[Any, ...], value: Callable[[], Any]) -> Any:
    return _deferring(TypeAliasType(name, None, type_params=parameters), value=value)


AnyStr = TypeVar("AnyStr", bytes, str)
