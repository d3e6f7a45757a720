"""Contracts as decorators. `verify contracts` proves them, and CPython checks them on each call.

A condition is a function that takes parameters by name, or an expression over those names.
"""

import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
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
in_condition = ContextVar("in_condition", default=False)


@contextmanager
def setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def describe(condition: Callable[..., object]) -> str:
    code = getattr(condition, "__code__", None)
    return f"the condition on line {code.co_firstlineno}" if code else "its condition"


class Clause:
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
        self.text = message or describe(condition)

    def check(self, names: Names, error: type[ContractError], blame: str) -> None:
        with setting(in_condition, True):
            if isinstance(self.condition, str):
                # As globals, the names are visible to the expression's comprehensions and lambdas too.
                holds = eval(self.code, self.scope | names)
            else:
                holds = self.condition(**{name: names[name] for name in self.wanted})
            if not holds:
                raise error(f"{blame}: {self.text}")

    def check_sparing(self, names: Names, spared: list[str], error: type[ContractError], blame: str) -> Names:
        """Check, and give the names again. An iterator among `spared` still has the items that the condition took."""
        iterators = [name for name in spared if name in self.wanted and _is_bare_iterator(names[name])]
        recordings = {name: _Recording(names[name]) for name in iterators}
        self.check(names | {name: recording.replay() for name, recording in recordings.items()}, error, blame)
        return names | {name: recording.replay() for name, recording in recordings.items() if recording.is_read}


def _is_bare_iterator(value: object) -> bool:
    """Tell an iterator that has nothing to offer but its items. A file has, and so may an object of the user's."""
    return isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools")


class _Recording:
    def __init__(self, source: Iterator[object]) -> None:
        self.source, self.is_read = source, False
        self.items: list[object] = []

    def replay(self) -> Iterator[object]:
        yield from self.items[:]
        self.is_read = True
        for item in self.source:
            self.items.append(item)
            yield item


def _around(function: F, before: Callable[[Names], Names], after: Callable[[Names, object], object]) -> F:
    """Wrap a function in checks that see its arguments by name. A coroutine is checked when it is awaited."""
    signature = inspect.signature(function)

    def enter(arguments: tuple[object, ...], keywords: Names) -> tuple[Names, Callable[[], Any]]:
        bound = signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        names = before(bound.arguments)
        replaced = {id(value): names[name] for name, value in bound.arguments.items()}
        arguments = tuple(replaced.get(id(value), value) for value in arguments)
        keywords = {name: replaced.get(id(value), value) for name, value in keywords.items()}
        return names, functools.partial(function, *arguments, **keywords)

    def checked(*arguments: object, **keywords: object) -> object:
        if in_condition.get():
            return function(*arguments, **keywords)
        names, call = enter(arguments, keywords)
        return after(names, call())

    async def awaited(*arguments: object, **keywords: object) -> object:
        if in_condition.get():
            return await function(*arguments, **keywords)
        names, call = enter(arguments, keywords)
        return after(names, await call())

    wrapper: Callable[..., object] = awaited if inspect.iscoroutinefunction(function) else checked
    return cast(F, functools.wraps(function)(wrapper))


def _on_function(decorate: Callable[[Any], Any]) -> Callable[[F], F]:
    """Let a decorator stand above `staticmethod`, `classmethod` or `property` too."""

    def apply(target: Any) -> Any:
        if isinstance(target, staticmethod | classmethod):
            return type(target)(decorate(target.__func__))
        return target.getter(decorate(target.fget)) if isinstance(target, property) else decorate(target)

    return apply


def _clause_of(function: Any, condition: Condition, message: str | None, *extra: str) -> Clause:
    scope = getattr(inspect.unwrap(function), "__globals__", {})
    return Clause(condition, [*inspect.signature(function).parameters, *extra], scope, message)


def requires(condition: Condition, message: str | None = None) -> Callable[[F], F]:
    """State what a caller must ensure about the arguments."""

    def decorate(function: F) -> F:
        clause, blame = _clause_of(function, condition, message), f"{function.__name__}() requires"

        def check(names: Names) -> Names:
            return clause.check_sparing(names, list(names), PreconditionError, blame)

        return _around(function, check, lambda names, result: result)

    return _on_function(decorate)


def ensures(condition: Condition, message: str | None = None) -> Callable[[F], F]:
    """State what holds on return. The condition may also take `result`, and `old`: a deep copy of the arguments."""

    def decorate(function: F) -> F:
        clause, blame = _clause_of(function, condition, message, "result", "old"), f"{function.__name__}() ensures"

        def remember(names: Names) -> Names:
            if "old" not in clause.wanted or "old" in names:
                return names
            return names | {"old": SimpleNamespace(**{name: copy.deepcopy(value) for name, value in names.items()})}

        def check(names: Names, result: object) -> object:
            return clause.check_sparing(names | {"result": result}, ["result"], PostconditionError, blame)["result"]

        return _around(function, remember, check)

    return _on_function(decorate)


def raises(*classes: type[BaseException]) -> Callable[[F], F]:
    """Name the exceptions that are part of the contract. Only `verify` reads this."""
    return lambda function: function


def assigns(*locations: str) -> Callable[[F], F]:
    """Name all that the function may change. Only `verify` checks this."""
    return lambda function: function


def pure(function: F) -> F:
    """State that the function changes nothing. Only `verify` checks this."""
    return function
