"""Class invariants, which CPython checks around each public method."""

import functools
import inspect
import sys
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from .contracts import Clause, Condition, InvariantError, describe, in_condition, setting

C = TypeVar("C", bound=type)
Inside = Callable[[], AbstractContextManager[None]]

# The ids of the objects that are inside one of their methods, and so may be between two valid states.
_busy: ContextVar[tuple[int, ...]] = ContextVar("busy", default=())

# Checking around these would get in the way of the check itself.
_UNCHECKED = {"__new__", "__repr__", "__getattribute__", "__getattr__", "__setattr__", "__delattr__", "__post_init__"}
_CONSTRUCTORS = ("__init__", "__setstate__")


def invariant(condition: Condition, message: str | None = None) -> Callable[[C], C]:
    """State what holds of `self` after `__init__`, and before and after each outermost call of a public method.

    It holds in subclasses too, and wherever a generator method yields.
    """

    def decorate(cls: Any) -> Any:
        scope = getattr(sys.modules.get(cls.__module__), "__dict__", {})
        if isinstance(condition, str):
            clause = Clause(condition, ["self"], scope, message)
        else:
            # The object is passed by position, so the parameter may have any name.
            clause = Clause(lambda self: condition(self), ["self"], scope, message or describe(condition))
        if not hasattr(cls, "__verifypy_invariants__"):
            _pass_on(cls)
        cls.__verifypy_invariants__ = (*vars(cls).get("__verifypy_invariants__", ()), clause)
        if cls.__init__ is object.__init__:
            cls.__init__ = _forwarding_constructor(cls)
        _guard(cls, is_finished=True)
        return cls

    return decorate


def _forwarding_constructor(cls: Any) -> Any:
    def __init__(self: Any, /, *arguments: object, **keywords: object) -> None:
        following = super(cls, type(self)).__init__
        # `object.__init__` minds arguments that were meant for `__new__` only once it is overridden.
        if following is not object.__init__ or type(self).__new__ is object.__new__:
            following(self, *arguments, **keywords)

    return __init__


def _pass_on(cls: Any) -> None:
    written = vars(cls).get("__init_subclass__")

    def __init_subclass__(heir: Any, /, **keywords: object) -> None:
        if written is None:
            super(cls, heir).__init_subclass__(**keywords)
        else:
            written.__func__(heir, **keywords)
        _guard(heir, is_finished=False)

    cls.__init_subclass__ = classmethod(__init_subclass__)


def _guard(cls: Any, is_finished: bool) -> None:
    """Until its decorators have run, a class gets no special method that `dataclass` would then leave alone."""
    members = {name: member for base in cls.__mro__[-2::-1] for name, member in vars(base).items()}
    for name, member in members.items():
        is_special = name.startswith("__") and name.endswith("__") and (is_finished or name in vars(cls))
        if name in _UNCHECKED or (name.startswith("_") and not is_special):
            continue
        if type(member) is property:
            parts: Any = (member.fget, member.fset, member.fdel)
            if any(map(_needs_guard, parts)):
                getter, setter, deleter = (_guarded(part, name) if _needs_guard(part) else part for part in parts)
                setattr(cls, name, property(getter, setter, deleter, member.__doc__))
        elif _needs_guard(member):
            setattr(cls, name, _guarded(member, name))


def _needs_guard(member: object) -> bool:
    return inspect.isfunction(member) and getattr(member, "__verifypy_guard__", None) is not member


def _check(instance: object, moment: str) -> None:
    blame = f"the invariant of {type(instance).__name__} is broken {moment}"
    for base in reversed(type(instance).__mro__):
        for clause in vars(base).get("__verifypy_invariants__", ()):
            clause.check({"self": instance}, InvariantError, blame)


@contextmanager
def _inside(instance: object, name: str) -> Iterator[None]:
    """Stand around a method's body, or one step of it. Only the outermost method of an object is checked."""
    if in_condition.get() or id(instance) in _busy.get():
        yield
        return
    if name not in _CONSTRUCTORS:
        _check(instance, f"before {name}()")
    with setting(_busy, (*_busy.get(), id(instance))):
        yield
    _check(instance, f"after {name}()")


def _guarded(method: Any, name: str) -> Any:
    written = inspect.unwrap(method)

    def plain(self: object, /, *arguments: object, **keywords: object) -> object:
        with _inside(self, name):
            result = method(self, *arguments, **keywords)
        if inspect.isgeneratorfunction(written) and inspect.isgenerator(result):
            return _steps(result, lambda: _inside(self, name))
        if inspect.isasyncgenfunction(written) and inspect.isasyncgen(result):
            return _async_steps(result, lambda: _inside(self, name))
        return result

    async def awaited(self: object, /, *arguments: object, **keywords: object) -> object:
        with _inside(self, name):
            return await method(self, *arguments, **keywords)

    wrapper: Any = awaited if inspect.iscoroutinefunction(method) else plain
    functools.update_wrapper(wrapper, method).__verifypy_guard__ = wrapper  # type: ignore[attr-defined]
    return wrapper


def _steps(generator: Generator[Any, Any, Any], inside: Inside) -> Generator[Any, Any, Any]:
    resume: Callable[[Any], Any] = generator.send
    sent = None
    while True:
        with inside():
            try:
                item = resume(sent)
            except StopIteration as stop:
                return stop.value
        try:
            resume, sent = generator.send, (yield item)
        except GeneratorExit:
            generator.close()
            raise
        except BaseException as error:
            resume, sent = generator.throw, error


async def _async_steps(generator: Any, inside: Inside) -> AsyncIterator[Any]:
    step = generator.asend(None)
    while True:
        with inside():
            try:
                item = await step
            except StopAsyncIteration:
                return
        try:
            step = generator.asend((yield item))
        except BaseException as error:
            step = generator.athrow(error)
