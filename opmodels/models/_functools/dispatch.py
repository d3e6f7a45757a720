"""`singledispatch` and `singledispatchmethod`."""

from functools import update_wrapper
from types import MappingProxyType
from typing import Any, get_type_hints

import _prim

from .._typing.arguments import union_members

__name__ = "functools"


def _classes(hint: Any) -> Any:
    """Return the classes that a class or a union of classes names, or `None`."""
    members = (hint,) if isinstance(hint, type) else union_members(hint)
    return members if members and all([isinstance(member, type) for member in members]) else None


def _most_specific(cls: type, registry: dict[Any, Any]) -> Any:
    nearest = [base for base in cls.__mro__ if base in registry][0]
    virtual = [other for other in registry if other not in cls.__mro__ and issubclass(cls, other)]
    # An abstract class ranks just below the class that brings it in, so only above those that do not imply it.
    virtual = [other for other in virtual if not issubclass(nearest, other)]
    best = [
        other for other in virtual if not any([rival is not other and issubclass(rival, other) for rival in virtual])
    ]
    if not best or nearest is cls:
        return nearest
    if len(best) == 1 and issubclass(best[0], nearest):
        return best[0]
    _prim.unsupported("single dispatch among unrelated abstract classes")


def singledispatch(func: Any) -> Any:
    registry: dict[Any, Any] = {object: func}

    def dispatch(cls: type) -> Any:
        return _prim.each(lambda cls: registry[cls if cls in registry else _most_specific(cls, registry)], cls)

    def register(cls: Any, func: Any = None) -> Any:
        classes = _classes(cls)
        if classes is not None and func is None:
            return lambda func: register(cls, func)
        if classes is None:
            plain = cls.__func__ if isinstance(cls, (classmethod, staticmethod)) else cls
            if func is not None or not getattr(plain, "__annotations__", None):
                advice = "Use either `@register(some_class)` or plain `@register` on an annotated function."
                raise TypeError(f"Invalid first argument to `register()`: {cls!r}. {advice}")
            func = cls
            name, hint = list(get_type_hints(plain).items())[0]
            classes = _classes(hint)
            if classes is None:
                fault = "not all arguments are classes" if union_members(hint) else "is not a class"
                raise TypeError(f"Invalid annotation for {name!r}. {hint!r} {fault}.")
        for member in classes:
            registry[member] = func
        return func

    def wrapper(*args: Any, **kw: Any) -> Any:
        return _choose(dispatch, func, args)(*args, **kw)

    vars(wrapper).update(register=register, dispatch=dispatch, registry=MappingProxyType(registry))
    return update_wrapper(wrapper, func)


def _choose(dispatch: Any, default: Any, arguments: tuple[Any, ...]) -> Any:
    if not arguments:
        raise TypeError(
            f"{getattr(default, '__name__', 'singledispatch function')} requires at least 1 positional argument"
        )
    return dispatch(arguments[0].__class__)


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.dispatcher = singledispatch(func)
        self.func = func

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        def method(*args: Any, **kwargs: Any) -> Any:
            return _choose(self.dispatcher.dispatch, self.func, args).__get__(obj, cls)(*args, **kwargs)

        vars(method)["register"] = self.register
        return update_wrapper(method, self.func)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)
