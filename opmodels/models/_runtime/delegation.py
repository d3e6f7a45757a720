"""`yield from`, and the part of `await` that works like it (PEP 380)."""

from typing import Any

from _prim import MISSING, advance, get_attribute, is_instance, iterate, type_of, unsupported

from .._builtins.generators import coroutine, generator, marked_awaitable, run


def delegate_for(iterable: Any) -> Any:
    if type_of(iterable) is coroutine:
        if marked_awaitable:
            unsupported("`yield from` a coroutine, in a program that uses types.coroutine")
        raise TypeError("cannot 'yield from' a coroutine object in a non-coroutine generator")
    return iterate(iterable)


def resume_delegate(delegate: Any, received: Any, is_thrown: bool) -> tuple[bool, Any]:
    """Pass on what was sent or thrown. Give `(True, returned)` or `(False, yielded)`."""
    if is_thrown and is_instance(received, GeneratorExit):
        close = get_attribute(delegate, "close", MISSING)
        if close is not MISSING:
            close()
        raise received
    if is_instance(delegate, (generator, coroutine)):
        return run(delegate, received, is_thrown)
    throw = get_attribute(delegate, "throw", MISSING) if is_thrown else None
    if throw is MISSING:
        raise received
    try:
        if is_thrown:
            return False, throw(received)  # type: ignore[misc]
        return False, advance(delegate) if received is None else delegate.send(received)
    except StopIteration as stop:
        return True, stop.value
