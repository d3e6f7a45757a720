"""Timeouts and task groups, which cancel the task that they are in."""

from typing import Any

from ._futures import CancelledError, Future, current_task, release
from ._loop import get_running_loop
from ._tasks import create_task, ensure_future

__name__ = "asyncio"


class Timeout:
    def __init__(self, when: float | None) -> None:
        self._when = when
        self._timer: Any = None
        self._expired = False

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._expired

    def reschedule(self, when: float | None) -> None:
        loop = get_running_loop()
        if self._timer is not None:
            self._timer.cancel()
        self._when = when
        if when is not None:
            self._timer = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _expire(self) -> None:
        self._expired = True
        self._task.cancel()

    async def __aenter__(self) -> Any:
        self._task = current_task()
        self._earlier_requests = self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self._expired and self._task.uncancel() <= self._earlier_requests and isinstance(error, CancelledError):
            raise TimeoutError from error


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


def timeout(delay: float | None) -> Timeout:
    return Timeout(None if delay is None else get_running_loop().time() + delay)


async def wait_for(fut: Any, timeout: float | None) -> Any:
    if timeout is None or timeout > 0:
        async with Timeout(None if timeout is None else get_running_loop().time() + timeout):
            return await fut
    future = ensure_future(fut)
    if future.done():
        return future.result()
    settled = Future()
    future.add_done_callback(lambda _: release(settled))
    future.cancel()
    await settled
    if future.cancelled():
        raise TimeoutError from future._error
    return future.result()


class TaskGroup:
    def __init__(self) -> None:
        self._parent: Any = None
        self._running: list[Any] = []
        self._errors: list[BaseException] = []
        self._all_done: Any = None
        self._leaving = self._aborted = self._cancelled_parent = False

    async def __aenter__(self) -> Any:
        if self._parent is not None:
            raise RuntimeError("TaskGroup has already been entered")
        self._parent = current_task()
        return self

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        if self._parent is None or self._aborted or (self._leaving and not self._running):
            coro.close()
            raise RuntimeError("TaskGroup is not active")
        task = create_task(coro, name=name, context=context)
        self._running.append(task)
        task.add_done_callback(self._collect)
        return task

    def _abort(self) -> None:
        if not self._aborted:
            self._aborted = True
            for task in self._running:
                task.cancel()

    def _collect(self, task: Any) -> None:
        self._running.remove(task)
        if self._all_done is not None and not self._running:
            release(self._all_done)
        if task._error is not None and not task.cancelled():
            self._errors.append(task._error)
            if not self._aborted:
                self._abort()
                self._cancelled_parent = True
                self._parent.cancel()

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._leaving = True
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._running:
            self._all_done = Future()
            self._all_done._purpose = "the tasks of its group"
            try:
                await self._all_done
            except CancelledError as interruption:
                cancellation = cancellation if self._aborted else interruption
                self._abort()
        if isinstance(error, (SystemExit, KeyboardInterrupt)):
            return
        if self._cancelled_parent and self._parent.uncancel() == 0:
            cancellation = None
        if cancellation is not None and not self._errors:
            raise cancellation
        if error is not None and not isinstance(error, CancelledError):
            self._errors.append(error)
        if self._errors:
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", self._errors) from None
