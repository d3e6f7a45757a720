"""The helpers that speak to a type checker and do almost nothing at run time."""

import sys
from collections.abc import Callable
from typing import Any, NoReturn

import _prim

from .aliases import Union

__name__ = "typing"

_overloads: dict[tuple[str, str], dict[int, Any]] = {}


def cast(typ: Any, val: Any) -> Any:
    return val


def assert_type(val: Any, typ: Any, /) -> Any:
    return val


def assert_never(arg: Any, /) -> NoReturn:
    raise AssertionError(_prim.lazy(_unreachable, repr(arg)))


def _unreachable(shown: str) -> str:
    return "Expected code to be unreachable, but got: " + (shown if len(shown) <= 100 else shown[:100] + "...")


def reveal_type(obj: Any, /) -> Any:
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


def _overload_dummy(*args: object, **kwds: object) -> NoReturn:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub "
        "module should always be followed by an implementation that is not @overload-ed."
    )


def _describe(func: Any) -> Any:
    plain = getattr(func, "__func__", func)
    return _prim.function_info(plain) if type(plain).__name__ == "function" else None


def overload(func: Any) -> Any:
    info = _describe(func)
    if info is not None:
        _overloads.setdefault((info["module"], info["qualname"]), {})[info["line"]] = func
    return _overload_dummy


def get_overloads(func: Any) -> list[Any]:
    plain = getattr(func, "__func__", func)
    return list(_overloads.get((plain.__module__, plain.__qualname__), {}).values())


def clear_overloads() -> None:
    _overloads.clear()


def _mark(target: Any, name: str) -> Any:
    try:
        setattr(target, name, True)
    except (AttributeError, TypeError):
        pass
    return target


def final(f: Any) -> Any:
    return _mark(f, "__final__")


def override(method: Any, /) -> Any:
    return _mark(method, "__override__")


def no_type_check(arg: Any) -> Any:
    if isinstance(arg, type):
        for name, member in list(vars(arg).items()):
            member = getattr(member, "__func__", member)
            if getattr(member, "__qualname__", None) == f"{arg.__qualname__}.{name}":
                no_type_check(member)
    return _mark(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Any) -> Any:
    @_prim.load_model("functools").wraps(decorator)
    def marking(*args: object, **kwds: object) -> Any:
        return no_type_check(decorator(*args, **kwds))

    return marking


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple[Any, ...] = (),
    **kwargs: object,
) -> Callable[[Any], Any]:
    def decorator(target: Any) -> Any:
        target.__dataclass_transform__ = dict(
            eq_default=eq_default,
            order_default=order_default,
            kw_only_default=kw_only_default,
            frozen_default=frozen_default,
            field_specifiers=field_specifiers,
            kwargs=kwargs,
        )
        return target

    return decorator


def calling_module() -> Any:
    """Name the module that called the model."""
    name = _prim.table_get(_prim.globals_of_caller(), "__name__")
    return "__main__" if name is _prim.MISSING else name


class NewType:
    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__ = name
        self.__name__ = name.rpartition(".")[2] if "." in name else name
        self.__supertype__ = tp
        self.__module__ = calling_module()

    def __call__(self, value: Any, /) -> Any:
        return value

    def __mro_entries__(self, bases: tuple[Any, ...]) -> NoReturn:
        raise TypeError("Cannot subclass an instance of NewType")

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]
