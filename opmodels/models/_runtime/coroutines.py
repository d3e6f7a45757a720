"""`await` and `async for`."""

from typing import Any

from _prim import MISSING, generator_state, lookup, special, type_of

from .._builtins.generators import SUSPENDED, coroutine, is_marked_awaitable
from .._builtins.support import type_name


def awaited(value: Any) -> Any:
    """Give what an `await` delegates to."""
    if type_of(value) is coroutine:
        if generator_state(value) == SUSPENDED:
            raise RuntimeError("coroutine is being awaited already")
        return value
    if is_marked_awaitable(value):
        return value
    start = special(value, "__await__")
    if start is MISSING:
        raise TypeError(f"object {type_name(value)} can't be used in 'await' expression")
    iterator = start()
    if type_of(iterator) is coroutine or is_marked_awaitable(iterator):
        raise TypeError("__await__() returned a coroutine")
    if lookup(type_of(iterator), "__next__") is MISSING:
        raise TypeError(f"__await__() returned non-iterator of type '{type_name(iterator)}'")
    return iterator


def async_iterator(iterable: Any) -> Any:
    start = special(iterable, "__aiter__")
    if start is MISSING:
        raise TypeError(f"'async for' requires an object with __aiter__ method, got {type_name(iterable)}")
    iterator = start()
    if lookup(type_of(iterator), "__anext__") is MISSING:
        name = type_name(iterator)
        raise TypeError(f"'async for' received an object from __aiter__ that does not implement __anext__: {name}")
    return iterator


def async_next(iterator: Any) -> Any:
    pending = special(iterator, "__anext__")()
    if type_of(pending) is coroutine or is_marked_awaitable(pending):
        return pending
    try:
        return _Started(awaited(pending))
    except Exception as error:
        raise TypeError(f"'async for' received an invalid object from __anext__: {type_name(pending)}") from error


class _Started:
    """An awaitable whose `__await__` has been called already."""

    __slots__ = ("iterator",)

    def __init__(self, iterator: Any) -> None:
        self.iterator = iterator

    def __await__(self) -> Any:
        return self.iterator
