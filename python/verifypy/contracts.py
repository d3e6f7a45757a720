"""Contracts as decorators. `verify contracts` proves them, and CPython checks them on each call.

A condition is a function that takes parameters by name, or an expression over those names.
"""

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)
Condition = Callable[..., object] | str
Names = dict[str, Any]


class ContractError(AssertionError):
    """A contract is broken."""


class PreconditionError(ContractError):
    """The caller broke a `requires`."""


class PostconditionError(ContractError):
    """The function broke an `ensures`."""


class InvariantError(ContractError):
    """An object breaks its class's `invariant`."""


class FrameError(ContractError):
    """A function changed what its `assigns` does not name. Only `verify` detects this."""


# A condition may call the function that it describes, so nothing is checked while one is evaluated.
_in_condition = ContextVar("in_condition", default=False)
# The ids of the objects that are inside one of their methods, and so may be between two valid states.
_busy: ContextVar[tuple[int, ...]] = ContextVar("busy", default=())

# Checking around these would get in the way of the check itself.
_UNCHECKED = {"__new__", "__repr__", "__getattribute__", "__getattr__", "__setattr__", "__delattr__", "__post_init__"}


@contextmanager
def _setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _describe(condition: Callable[..., object]) -> str:
    code = getattr(condition, "__code__", None)
    return f"the condition on line {code.co_firstlineno}" if code else "its condition"


class _Clause:
    """One condition, with the names that it reads."""

    def __init__(self, condition: Condition, known: list[str], scope: Names, message: str | None) -> None:
        self.condition, self.scope = condition, scope
        if isinstance(condition, str):
            self.code = compile(f"({condition}\n)", "<contract>", "eval")
            self.wanted = [name for name in known if name in condition]
            self.text = message or condition
            return
        parameters = inspect.signature(condition).parameters.values()
        for parameter in parameters:
            is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            if parameter.name not in known and parameter.default is parameter.empty and not is_variadic:
                raise TypeError(f"a condition takes `{parameter.name}`, which is none of: {', '.join(known)}")
        self.wanted = [parameter.name for parameter in parameters if parameter.name in known]
        self.text = message or _describe(condition)

    def check(self, names: Names, error: type[ContractError], blame: str) -> None:
        with _setting(_in_condition, True):
            if isinstance(self.condition, str):
                # As globals, the names are visible to the expression's comprehensions and lambdas too.
                holds = eval(self.code, self.scope | names)
            else:
                holds = self.condition(**{name: names[name] for name in self.wanted})
            if not holds:
                raise error(f"{blame}: {self.text}")


def _around(function: F, before: Callable[[Names], None], after: Callable[[Names, object], None]) -> F:
    """Wrap a function in checks that see its arguments by name. A coroutine is checked when it is awaited."""
    signature = inspect.signature(function)

    def enter(arguments: tuple[object, ...], keywords: Names) -> Names:
        bound = signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        before(bound.arguments)
        return bound.arguments

    def checked(*arguments: object, **keywords: object) -> object:
        if _in_condition.get():
            return function(*arguments, **keywords)
        names = enter(arguments, keywords)
        result = function(*arguments, **keywords)
        after(names, result)
        return result

    async def awaited(*arguments: object, **keywords: object) -> object:
        names = enter(arguments, keywords)
        result = await function(*arguments, **keywords)
        after(names, result)
        return result

    wrapper: Callable[..., object] = awaited if inspect.iscoroutinefunction(function) else checked
    return cast(F, functools.wraps(function)(wrapper))


def _on_function(decorate: Callable[[Any], Any]) -> Callable[[F], F]:
    """Let a decorator stand above `staticmethod`, `classmethod` or `property` too."""

    def apply(target: Any) -> Any:
        if isinstance(target, staticmethod | classmethod):
            return type(target)(decorate(target.__func__))
        return target.getter(decorate(target.fget)) if isinstance(target, property) else decorate(target)

    return apply


def _clause_of(function: Any, condition: Condition, message: str | None, *extra: str) -> _Clause:
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    return _Clause(condition, [*inspect.signature(function).parameters, *extra], scope, message)


def requires(condition: Condition, message: str | None = None) -> Callable[[F], F]:
    """State what a caller must ensure about the arguments."""

    def decorate(function: F) -> F:
        clause, blame = _clause_of(function, condition, message), f"{function.__name__}() requires"
        return _around(function, lambda names: clause.check(names, PreconditionError, blame), lambda *_: None)

    return _on_function(decorate)


def ensures(condition: Condition, message: str | None = None) -> Callable[[F], F]:
    """State what holds on return. The condition may also take `result`, and `old`: a deep copy of the arguments."""

    def decorate(function: F) -> F:
        clause, blame = _clause_of(function, condition, message, "result", "old"), f"{function.__name__}() ensures"

        def remember(names: Names) -> None:
            if "old" in clause.wanted and "old" not in names:
                names["old"] = SimpleNamespace(**{name: copy.deepcopy(value) for name, value in names.items()})

        def check(names: Names, result: object) -> None:
            clause.check(names | {"result": result}, PostconditionError, blame)

        return _around(function, remember, check)

    return _on_function(decorate)


def invariant(condition: Condition, message: str | None = None) -> Callable[[C], C]:
    """State what holds of `self` after `__init__`, and before and after each outermost call of a public method."""

    def decorate(cls: C) -> C:
        scope = getattr(sys.modules.get(cls.__module__), "__dict__", {})
        if isinstance(condition, str):
            clause = _Clause(condition, ["self"], scope, message)
        else:
            # The object is passed by position, so the parameter may have any name.
            clause = _Clause(lambda self: condition(self), ["self"], scope, message or _describe(condition))
        cls.__invariants__ = (*vars(cls).get("__invariants__", ()), clause)  # type: ignore[attr-defined]
        _guard_methods(cls)
        return cls

    return decorate


def _guard_methods(cls: Any) -> None:
    for name in {name for base in cls.__mro__[:-1] for name in vars(base)} - _UNCHECKED:
        if name.startswith("_") and not (name.startswith("__") and name.endswith("__")):
            continue
        member = next(vars(base)[name] for base in cls.__mro__ if name in vars(base))
        if type(member) is property:
            getter, setter, deleter = (
                part and _guarded(part, name) for part in (member.fget, member.fset, member.fdel)
            )
            setattr(cls, name, property(getter, setter, deleter, member.__doc__))
        elif inspect.isfunction(member):
            setattr(cls, name, _guarded(member, name))
    if cls.__init__ is object.__init__:
        cls.__init__ = _guarded(lambda self, *arguments, **keywords: None, "__init__")


def _check_invariants(instance: object, moment: str) -> None:
    blame = f"the invariant of {type(instance).__name__} is broken {moment}"
    for base in reversed(type(instance).__mro__):
        for clause in vars(base).get("__invariants__", ()):
            clause.check({"self": instance}, InvariantError, blame)


def _guarded(method: Any, name: str) -> Any:
    @functools.wraps(method)
    def guarded(self: object, /, *arguments: object, **keywords: object) -> object:
        if _in_condition.get() or id(self) in _busy.get():
            return method(self, *arguments, **keywords)
        if name != "__init__":
            _check_invariants(self, f"before {name}()")
        with _setting(_busy, (*_busy.get(), id(self))):
            result = method(self, *arguments, **keywords)
        _check_invariants(self, f"after {name}()")
        return result

    return guarded


def raises(*classes: type[BaseException]) -> Callable[[F], F]:
    """Name the exceptions that are part of the contract. Only `verify` reads this."""
    return lambda function: function


def assigns(*locations: str) -> Callable[[F], F]:
    """Name all that the function may change. Only `verify` checks this."""
    return lambda function: function


def pure(function: F) -> F:
    """State that the function changes nothing. Only `verify` checks this."""
    return function
