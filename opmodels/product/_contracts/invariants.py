"""Checks class invariants: after the constructor, and before and after each public method, in subclasses too."""

from collections.abc import Callable, Generator
from typing import Any

from _prim import get_slot, identity, instance_dict, lookup, set_slot, subclasses, type_of

from ...models.contextvars import ContextVar
from .base import promises
from .clauses import Clause, own
from .shapes import imitate, is_function, kind_of, written_function

# Checking around these would get in the way of the check itself.
_EXEMPT = ("__new__", "__repr__", "__getattribute__", "__getattr__", "__setattr__", "__delattr__", "__post_init__")
_SLOTS = (".invariants", ".library invariants")
_CONSTRUCTORS = ("__init__", "__setstate__")

_busy: Any = ContextVar("busy", default=())
"""The objects that are inside one of their methods, and so may be between two valid states."""


def invariants_of(cls: Any) -> list[Clause]:
    return [clause for base in cls.__mro__[::-1] for clause in get_slot(base, ".invariants", ())]


def has_invariant(cls: Any) -> bool:
    """Count those of icontract and deal too. Their slot holds a function that tells why a method is not checked."""
    return any([get_slot(base, slot, None) is not None for base in cls.__mro__ for slot in _SLOTS])


def is_checked(name: str) -> bool:
    return name not in _EXEMPT and (not name.startswith("_") or (name.startswith("__") and name.endswith("__")))


def add_invariant(cls: Any, clause: Clause) -> None:
    if not invariants_of(cls):
        _pass_on(cls)
    set_slot(cls, ".invariants", (*get_slot(cls, ".invariants", ()), clause))
    if lookup(cls, "__init__") is lookup(object, "__init__"):
        cls.__init__ = _forwarding_constructor(cls)
    guard_methods(cls)


def _forwarding_constructor(cls: Any) -> Any:
    def __init__(self: Any, /, *arguments: Any, **keywords: Any) -> None:
        following = super(cls, self).__init__
        # `object.__init__` minds arguments that were meant for `__new__` only once it is overridden.
        if following.__func__ is not object.__init__ or type_of(self).__new__ is object.__new__:
            following(*arguments, **keywords)

    return __init__


def _pass_on(cls: Any) -> None:
    written = instance_dict(cls).get("__init_subclass__")

    def __init_subclass__(heir: Any, /, **keywords: Any) -> None:
        if written is None:
            super(cls, heir).__init_subclass__(**keywords)
        else:
            written.__func__(heir, **keywords)
        _guard(heir, is_finished=False)

    cls.__init_subclass__ = classmethod(__init_subclass__)


def guard_methods(cls: Any) -> None:
    """Wrap the methods and properties of a class and of its subclasses, inherited ones too."""
    _guard(cls, is_finished=True)
    for heir in subclasses(cls):
        guard_methods(heir)


def _guard(cls: Any, is_finished: bool) -> None:
    """Until its decorators have run, a class gets no special method that `dataclass` would then leave alone."""
    for name in {name: None for base in cls.__mro__[:-1] for name in instance_dict(base) if is_checked(name)}:
        if not is_finished and name.startswith("_") and name not in instance_dict(cls):
            continue
        member = lookup(cls, name)
        if type_of(member) is property:
            parts = (member.fget, member.fset, member.fdel)
            if any([_needs_guard(part) for part in parts]):
                guarded = [_guarded(part, name) if _needs_guard(part) else part for part in parts]
                setattr(cls, name, property(guarded[0], guarded[1], guarded[2], member.__doc__))
        elif _needs_guard(member):
            setattr(cls, name, _guarded(member, name))


def _needs_guard(member: Any) -> bool:
    return is_function(member) and not get_slot(member, ".guards_invariant", False)


def check(instance: Any, moment: str) -> None:
    with promises:
        for clause in invariants_of(type_of(instance)):
            clause.check({"self": instance}, f"the invariant of {type_of(instance).__name__} is broken {moment}")


class _Inside:
    """Stands around a method's body, or one step of it. Only the outermost method of an object is checked."""

    def __init__(self, instance: Any, name: str) -> None:
        self.instance = instance
        self.name = name

    def __enter__(self) -> None:
        self.outer = _busy.get()
        self.is_outermost = not own.is_evaluating and identity(self.instance) not in self.outer
        if self.is_outermost:
            if self.name not in _CONSTRUCTORS:
                check(self.instance, f"before {self.name}()")
            _busy.set((*self.outer, identity(self.instance)))

    def __exit__(self, cls: Any, error: object, traceback: object) -> None:
        if self.is_outermost:
            _busy.set(self.outer)
            if cls is None:
                check(self.instance, f"after {self.name}()")


def _guarded(method: Any, name: str) -> Any:
    kind = kind_of(written_function(method))

    def plain(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        with _Inside(self, name):
            result = method(self, *arguments, **keywords)
        if kind in _STEPPERS and type_of(result).__name__ == kind:
            return _STEPPERS[kind](result, _Inside(self, name))
        return result

    async def awaiting(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        with _Inside(self, name):
            return await method(self, *arguments, **keywords)

    guarded = imitate(awaiting if kind_of(method) == "coroutine" else plain, method)
    set_slot(guarded, ".guards_invariant", True)
    set_slot(guarded, ".transparent", True)
    return guarded


class _Steps:
    """Runs a generator. Its caller sees the object at each `yield`, so the invariant must hold there."""

    def __init__(self, generator: Any, inside: _Inside) -> None:
        self.generator = generator
        self.inside = inside

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: Any) -> Any:
        return self._step(self.generator.send, value)

    def throw(self, error: BaseException) -> Any:
        return self._step(self.generator.throw, error)

    def close(self) -> None:
        self.generator.close()

    def _step(self, resume: Callable[[Any], Any], value: Any) -> Any:
        with self.inside:
            try:
                return resume(value)
            except StopIteration as stop:
                end = stop
        raise end


def _steps(generator: Any, inside: _Inside) -> Generator[Any, Any, Any]:
    return (yield from _Steps(generator, inside))


async def _async_steps(generator: Any, inside: _Inside) -> Any:
    step = generator.asend(None)
    while True:
        with inside:
            try:
                item = await step
            except StopAsyncIteration:
                return
        try:
            step = generator.asend((yield item))
        except BaseException as error:
            step = generator.athrow(error)


_STEPPERS: dict[str, Any] = {"generator": _steps, "async_generator": _async_steps}
