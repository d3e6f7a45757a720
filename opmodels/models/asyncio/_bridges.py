"""Work that passes between an event loop and other threads."""

from concurrent import futures
from contextvars import copy_context
from typing import Any

import _prim

from ._futures import CancelledError, Future, InvalidStateError
from ._loop import get_event_loop, get_running_loop
from ._tasks import ensure_future, iscoroutine

__name__ = "asyncio"


async def to_thread(func: Any, /, *args: Any, **kwargs: Any) -> Any:
    context = copy_context()
    return await get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))


def _converted(error: Any) -> Any:
    if isinstance(error, StopIteration):
        _prim.unsupported("a StopIteration from another thread")
    if type(error) is futures.CancelledError:
        return CancelledError(*error.args)
    return InvalidStateError(*error.args) if type(error) is futures.InvalidStateError else error


def wrap_future(future: Any, *, loop: Any = None) -> Any:
    if isinstance(future, Future):
        return future
    is_concurrent = isinstance(future, futures.Future)
    assert is_concurrent, "concurrent.futures.Future is expected"
    loop = get_event_loop() if loop is None else loop
    outer = loop.create_future()
    outer._purpose = "work in another thread"

    def copy_outcome() -> None:
        if outer.cancelled():
            return
        if future._is_cancelled:
            outer.cancel()
        elif future._exception is not None:
            outer.set_exception(_converted(future._exception))
        else:
            outer.set_result(future._result)

    outer.add_done_callback(lambda _: outer.cancelled() and future.cancel())
    future.add_done_callback(lambda _: loop.call_soon_threadsafe(copy_outcome))
    return outer


def run_coroutine_threadsafe(coro: Any, loop: Any) -> Any:
    if not iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    outer: Any = futures.Future()

    def copy_outcome(task: Any) -> None:
        if task.cancelled():
            outer.cancel()
        if not outer.set_running_or_notify_cancel():
            return
        if task._error is not None:
            outer.set_exception(task._error)
        else:
            outer.set_result(task._result)

    def begin() -> None:
        task = ensure_future(coro, loop=loop)
        outer.add_done_callback(lambda _: outer._is_cancelled and loop.call_soon_threadsafe(task.cancel))
        task.add_done_callback(copy_outcome)

    loop.call_soon_threadsafe(begin)
    return outer
