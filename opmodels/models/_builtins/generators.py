"""Generators and coroutines."""

from typing import Any

from _prim import MISSING, generator_state, get_slot, is_instance, is_subclass, resume, set_slot, type_of

from .accidents import with_address
from .aliases import GenericAlias
from .exceptions import refuse_made
from .stepping import itself
from .support import attribute, deprecate, refuse_instance, type_name, unmodelled

CREATED, SUSPENDED, RUNNING, FINISHED = 0, 1, 2, 3

marked_awaitable: list[object] = []
"""The generator functions that have passed through `types.coroutine`."""


def inherited_name(name: str) -> Any:
    def read(frame: Any) -> Any:
        own = get_slot(frame, name, None)
        return getattr(get_slot(frame, "function"), name) if own is None else own

    def write(frame: Any, text: Any = None) -> None:
        if not is_instance(text, str):
            raise TypeError(f"{name} must be set to a string object")
        set_slot(frame, name, text)

    return attribute(read, write, write)


def is_in(state: int) -> Any:
    return attribute(lambda frame: generator_state(frame) == state)


def is_marked_awaitable(value: Any) -> bool:
    """Tell a generator whose function `types.coroutine` has marked."""
    return type_of(value) is generator and get_slot(get_slot(value, "function"), "is awaitable") is True


def describe(frame: Any) -> str:
    return with_address(f"<{type_name(frame)} object {frame.__qualname__}", frame)


CODE = attribute(lambda frame: get_slot(frame, "function").__code__)
INTERNALS = unmodelled("the frame of a generator or a coroutine")


def run(frame: Any, value: Any, throw: bool) -> tuple[bool, Any]:
    """Resume a generator of any kind, after CPython's checks."""
    state = generator_state(frame)
    if state == RUNNING:
        raise ValueError(f"{_kind(frame)} already executing")
    if state == CREATED and not throw and value is not None:
        raise TypeError(f"can't send non-None value to a just-started {_kind(frame)}")
    if state == FINISHED and type_of(frame) is coroutine:
        raise RuntimeError("cannot reuse already awaited coroutine")
    return resume(frame, value, throw)


def _kind(frame: Any) -> str:
    return type_name(frame).replace("_", " ")


def _yielded(frame: Any, value: Any, throw: bool) -> Any:
    finished, result = run(frame, value, throw)
    if finished:
        raise StopIteration() if result is None else StopIteration(result)
    return result


def to_exception(thrown: Any, value: Any, frames: Any) -> Any:
    """Make one exception of the arguments of `throw`."""
    if is_instance(thrown, BaseException):
        if value is not None:
            raise TypeError("instance exception may not have a separate value")
        exception = thrown
    elif not is_instance(thrown, type) or not is_subclass(thrown, BaseException):
        raise TypeError(f"exceptions must be classes or instances deriving from BaseException, not {type_name(thrown)}")
    else:
        exception = value if is_instance(value, thrown) else _instantiate(thrown, value)
    return exception if frames is None else exception.with_traceback(frames)


def _instantiate(cls: Any, value: Any) -> Any:
    """Make the exception to throw. A failure to make it is thrown in its place."""
    try:
        exception = cls() if value is None else cls(*value) if is_instance(value, tuple) else cls(value)
        if not is_instance(exception, BaseException):
            refuse_made(cls, exception)
    except BaseException as failure:
        return failure
    return exception


def _send(frame: Any, value: Any, /) -> Any:
    return _yielded(frame, value, False)


def _throw(frame: Any, thrown: Any, value: Any = MISSING, frames: Any = None, /) -> Any:
    if value is MISSING:
        value = None
    else:
        deprecate("the (type, exc, tb) signature of throw() is deprecated, use the single-arg signature instead.")
    return _yielded(frame, to_exception(thrown, value, frames), True)


def _close(frame: Any) -> Any:
    if generator_state(frame) == FINISHED:
        return None
    try:
        finished, result = run(frame, GeneratorExit(), True)
    except GeneratorExit:
        return None
    if not finished:
        raise RuntimeError(f"{_kind(frame)} ignored GeneratorExit")
    return result


class generator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__, __qualname__ = inherited_name("__name__"), inherited_name("__qualname__")
    __iter__, __repr__, send, throw, close = itself, describe, _send, _throw, _close
    gi_running, gi_suspended, gi_code = is_in(RUNNING), is_in(SUSPENDED), CODE
    gi_frame = gi_yieldfrom = INTERNALS

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def __next__(self) -> Any:
        return _yielded(self, None, False)


class coroutine:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__, __qualname__ = inherited_name("__name__"), inherited_name("__qualname__")
    __repr__, send, throw, close = describe, _send, _throw, _close
    cr_running, cr_suspended, cr_code, cr_origin = is_in(RUNNING), is_in(SUSPENDED), CODE, None
    cr_frame = cr_await = INTERNALS

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def __await__(self) -> Any:
        return coroutine_wrapper(self)


class coroutine_wrapper:
    __slots__ = ("_coroutine",)
    __iter__ = itself

    def __init__(self, wrapped: Any) -> None:
        self._coroutine = wrapped

    def __next__(self) -> Any:
        return _send(self._coroutine, None)

    def send(self, value: Any, /) -> Any:
        return _send(self._coroutine, value)

    def throw(self, /, *thrown: Any) -> Any:
        return _throw(self._coroutine, *thrown)

    def close(self) -> Any:
        return _close(self._coroutine)
