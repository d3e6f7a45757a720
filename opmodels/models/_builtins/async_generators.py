"""Asynchronous generators, `aiter` and `anext`."""

from typing import Any, NoReturn

from _prim import MISSING, generator_state, get_slot, lookup, set_slot, special, type_of

from .aliases import GenericAlias
from .generators import CODE, FINISHED, INTERNALS, SUSPENDED, describe, inherited_name, is_in, run, to_exception
from .stepping import itself
from .support import attribute, refuse_instance, type_name

__all__ = ["aiter", "anext"]


class Yielded:
    """What an asynchronous generator's own `yield` sends out, as opposed to what passes through an `await`."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value


class async_generator:
    __slots__ = ()
    __new__: Any = refuse_instance
    __name__, __qualname__ = inherited_name("__name__"), inherited_name("__qualname__")
    __aiter__, __repr__ = itself, describe
    ag_running = attribute(lambda self: get_slot(self, "busy", False))
    ag_suspended, ag_code = is_in(SUSPENDED), CODE
    ag_frame = ag_await = INTERNALS

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def __anext__(self) -> Any:
        return async_generator_asend(self, "asend", None)

    def asend(self, value: Any, /) -> Any:
        return async_generator_asend(self, "asend", value)

    def athrow(self, thrown: Any, value: Any = None, frames: Any = None, /) -> Any:
        return async_generator_asend(self, "athrow", to_exception(thrown, value, frames))

    def aclose(self) -> Any:
        return async_generator_asend(self, "aclose", GeneratorExit())


class async_generator_asend:
    """Drives an asynchronous generator to its next `yield`, for `asend`, `athrow` or `aclose`."""

    __slots__ = ("_argument", "_frame", "_method", "_spent", "_started")
    __await__ = __iter__ = itself

    def __init__(self, frame: Any, method: str, argument: Any) -> None:
        self._frame = frame
        self._method = method
        self._argument = argument
        self._started = self._spent = False

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: Any, /) -> Any:
        if self._started or self._spent:
            return self._drive(value, False)
        if self._method == "asend":
            return self._drive(self._argument if value is None else value, False)
        if generator_state(self._frame) == FINISHED:
            self._spent = True
            raise StopIteration
        if value is not None:
            raise RuntimeError("can't send non-None value to a just-started coroutine")
        return self._drive(self._argument, True)

    def throw(self, thrown: Any, value: Any = None, frames: Any = None, /) -> Any:
        return self._drive(to_exception(thrown, value, frames), True)

    def close(self) -> None:
        if self._spent:
            return
        try:
            self._drive(GeneratorExit(), True)
        except (StopIteration, StopAsyncIteration, GeneratorExit):
            return
        raise RuntimeError("coroutine ignored GeneratorExit")

    def _drive(self, value: Any, throw: bool) -> Any:
        self._begin()
        was_finished = generator_state(self._frame) == FINISHED
        try:
            finished, result = run(self._frame, value, throw)
        except BaseException as error:
            self._end()
            if self._method == "aclose" and isinstance(error, GeneratorExit):
                raise StopIteration from None
            if isinstance(error, StopAsyncIteration) and not was_finished:
                raise RuntimeError("async generator raised StopAsyncIteration") from error
            raise
        if not finished and type_of(result) is not Yielded:
            return result
        self._end()
        self._conclude(finished, result)

    def _begin(self) -> None:
        if self._spent:
            methods = "__anext__()/asend()" if self._method == "asend" else "aclose()/athrow()"
            raise RuntimeError(f"cannot reuse already awaited {methods}")
        if not self._started and get_slot(self._frame, "busy", False):
            self._spent = True
            prefix = "" if self._method == "asend" else self._method + "(): "
            raise RuntimeError(prefix + "asynchronous generator is already running")
        self._started = True
        set_slot(self._frame, "busy", True)

    def _end(self) -> None:
        self._spent = True
        set_slot(self._frame, "busy", False)

    def _conclude(self, finished: bool, result: Any) -> NoReturn:
        if self._method == "aclose":
            raise StopIteration() if finished else RuntimeError("async generator ignored GeneratorExit")
        if finished:
            raise StopAsyncIteration
        raise StopIteration() if result.value is None else StopIteration(result.value)


def aiter(source: Any, /) -> Any:
    start = special(source, "__aiter__")
    if start is MISSING:
        raise TypeError(f"'{type_name(source)}' object is not an async iterable")
    iterator = start()
    if lookup(type_of(iterator), "__anext__") is MISSING:
        raise TypeError(f"aiter() returned not an async iterator of type '{type_name(iterator)}'")
    return iterator


def anext(iterator: Any, default: Any = MISSING, /) -> Any:
    fetch = special(iterator, "__anext__")
    if fetch is MISSING:
        raise TypeError(f"'{type_name(iterator)}' object is not an async iterator")
    return fetch() if default is MISSING else _or_default(fetch(), default)


async def _or_default(pending: Any, default: Any) -> Any:
    try:
        return await pending
    except StopAsyncIteration:
        return default
