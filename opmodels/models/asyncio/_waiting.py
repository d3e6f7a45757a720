"""Waiting for some of several futures."""

from typing import Any

import _prim

from ._futures import Future, release
from ._loop import get_event_loop, get_running_loop
from ._queues import Queue
from ._tasks import ensure_future, iscoroutine

__name__ = "asyncio"

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


def _distinct(awaitables: Any) -> list[Any]:
    if isinstance(awaitables, Future) or iscoroutine(awaitables):
        raise TypeError(f"expect a list of futures, not {type(awaitables).__name__}")
    return list(dict.fromkeys(awaitables))


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    futures = _distinct(fs)
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any([iscoroutine(future) for future in futures]):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    loop = get_running_loop()
    enough = loop.create_future()
    enough._purpose = "other tasks"
    timer = None if timeout is None else loop.call_later(timeout, release, enough)
    left = len(futures)

    def count(future: Any) -> None:
        nonlocal left
        left -= 1
        has_failed = return_when == FIRST_EXCEPTION and not future.cancelled() and future.exception() is not None
        if left == 0 or return_when == FIRST_COMPLETED or has_failed:
            release(enough)

    for future in futures:
        future.add_done_callback(count)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
        for future in futures:
            future.remove_done_callback(count)
    return {future for future in futures if future.done()}, {future for future in futures if not future.done()}


class _AsCompleted:
    def __init__(self, awaitables: list[Any], timeout: float | None) -> None:
        self._ended = Queue()
        self._pending: list[Any] = []
        self._left = len(awaitables)
        # CPython takes them from a set, so coroutines start in any order.
        for left in range(len(awaitables), 0, -1):
            index = _prim.draw_int(0, left - 1)
            self._pending.append(ensure_future(awaitables.pop(index)))
            self._pending[-1].add_done_callback(self._collect)
        has_timer = self._pending and timeout is not None
        self._timer = get_event_loop().call_later(timeout, self._expire) if has_timer else None

    def _collect(self, future: Any) -> None:
        if self._pending:
            self._pending.remove(future)
            self._ended.put_nowait(future)
            if not self._pending and self._timer is not None:
                self._timer.cancel()

    def _expire(self) -> None:
        for future in self._pending:
            future.remove_done_callback(self._collect)
            self._ended.put_nowait(None)
        self._pending = []

    async def _next(self, gives_result: bool) -> Any:
        future = await self._ended.get()
        if future is None:
            raise TimeoutError
        return future.result() if gives_result else future

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        if not self._left:
            raise StopIteration
        self._left -= 1
        return self._next(True)

    async def __anext__(self) -> Any:
        if not self._left:
            raise StopAsyncIteration
        self._left -= 1
        return await self._next(False)

    __aiter__ = __iter__


def as_completed(fs: Any, *, timeout: float | None = None) -> Any:
    return _AsCompleted(_distinct(fs), timeout)
