"""Starting tasks, and waiting for them."""

from collections.abc import Generator
from typing import Any

import _prim

from ._bridges import wrap_future
from ._futures import CancelledError, Future, release
from ._loop import AbstractEventLoop, get_event_loop, get_running_loop, of_thread

__name__ = "asyncio"


def iscoroutine(obj: object) -> bool:
    return type(obj).__name__ == "coroutine" and type(obj).__module__ == "builtins"


def run(main: Any, *, debug: bool | None = None) -> Any:
    if of_thread().running is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    if not iscoroutine(main):
        raise ValueError(f"a coroutine was expected, got {main!r}")
    loop = AbstractEventLoop()
    try:
        return loop.run_until_complete(loop.create_task(main))
    finally:
        _wind_down(loop)


def _wind_down(loop: Any) -> None:
    left = [task for task in loop._tasks if not task.done()]
    if len(left) > 1:
        _prim.note("order", "asyncio.run cancels unfinished tasks in the order they were made")
    for task in left:
        task.cancel()
    if left:
        loop.run_until_complete(_Gathering(tuple(left), True, loop))
    if loop._pool is not None:
        # The loop goes on meanwhile, since work in the pool may need it.
        loop.run_until_complete(_drain(loop._pool))
    loop.close()
    of_thread().chosen = None


async def _drain(pool: Any) -> None:
    for task in pool._tasks:
        if not task.future.done():
            await gather(wrap_future(task.future), return_exceptions=True)
    pool.shutdown()


def create_task(coro: Any, *, name: Any = None, context: Any = None) -> Any:
    return get_running_loop().create_task(coro, name=name, context=context)


async def _awaiting(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    if isinstance(coro_or_future, Future):
        return coro_or_future
    if not hasattr(coro_or_future, "__await__"):
        raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
    loop = get_event_loop() if loop is None else loop
    return loop.create_task(coro_or_future if iscoroutine(coro_or_future) else _awaiting(coro_or_future))


class _NextTurn:
    def __await__(self) -> Generator[None]:
        yield


async def sleep(delay: float, result: Any = None) -> Any:
    if delay <= 0:
        await _NextTurn()
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    alarm = get_running_loop().create_future()
    timer = alarm.get_loop().call_later(delay, release, alarm, result)
    try:
        return await alarm
    finally:
        timer.cancel()


class _Gathering(Future):
    _purpose = "other tasks"

    def __init__(self, awaitables: tuple[Any, ...], keep_errors: bool, loop: Any = None) -> None:
        super().__init__(loop=loop)
        started: dict[Any, Any] = {}
        for awaitable in awaitables:
            if awaitable not in started:
                started[awaitable] = ensure_future(awaitable, loop=self._loop)
                started[awaitable].add_done_callback(self._count)
        self._children = [started[awaitable] for awaitable in awaitables]
        self._remaining = len(started)
        self._keep_errors = keep_errors
        self._cancel_asked = False
        if not started:
            self.set_result([])

    def _count(self, child: Future) -> None:
        self._remaining -= 1
        if self.done():
            return
        if child._error is not None and not self._keep_errors:
            self.set_exception(child._error)
        elif self._remaining == 0 and self._cancel_asked:
            self.set_exception(CancelledError())
        elif self._remaining == 0:
            self.set_result([each._result if each._error is None else each._error for each in self._children])

    def cancel(self, msg: Any = None) -> bool:
        reached = not self.done() and any([child.cancel(msg) for child in self._children])
        self._cancel_asked |= reached
        return reached


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Any:
    loops = [future._loop for future in coros_or_futures if isinstance(future, Future)]
    return _Gathering(coros_or_futures, return_exceptions, loops[0] if loops else None)


def shield(arg: Any) -> Any:
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = Future()

    def pass_on(inner: Future) -> None:
        if not outer.done():
            outer._settle(inner._result, inner._error, inner._cancelled)

    inner.add_done_callback(pass_on)
    return outer
