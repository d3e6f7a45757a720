"""The event loop: a queue of callbacks that are ready, and a heap of timers."""

import heapq
from contextvars import copy_context
from typing import Any

import _prim

from .._unmodelled import leave_out
from ._futures import Future, Task

__name__ = "asyncio"

running: list[Any] = []


class Handle:
    def __init__(self, callback: Any, arguments: tuple[Any, ...], context: Any) -> None:
        self._callback = callback
        self._arguments = arguments
        self._context = copy_context() if context is None else context
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    def cancelled(self) -> bool:
        return self._cancelled

    def _run(self) -> None:
        try:
            self._context.run(self._callback, *self._arguments)
        except (SystemExit, KeyboardInterrupt):
            raise
        except BaseException:
            # CPython logs what a callback raises, and carries on.
            pass


class TimerHandle(Handle):
    _when: float

    def when(self) -> float:
        return self._when


class AbstractEventLoop:
    def __init__(self) -> None:
        self._ready: list[Handle] = []
        self._timers: list[tuple[float, int, Handle]] = []
        self._timers_made = 0
        self._now = 0.0
        self._tasks: list[Any] = []
        self._current: Any = None

    def __getattr__(self, name: str) -> Any:
        if name[:2] == "__":
            raise AttributeError(name)
        _prim.unsupported("the event loop's " + name)

    def time(self) -> float:
        _prim.note("assumption", "asyncio's clock moves only while every task waits, and its timers are exact")
        return self._now

    def is_running(self) -> bool:
        return self in running

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        handle = Handle(callback, args, context)
        self._ready.append(handle)
        return handle

    def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        handle = TimerHandle(callback, args, context)
        handle._when = when
        self._timers_made += 1
        heapq.heappush(self._timers, (when, self._timers_made, handle))
        return handle

    def call_later(self, delay: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def create_future(self) -> Any:
        return Future(loop=self)

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        return Task(coro, loop=self, name=name, context=context)

    def _turn(self) -> None:
        timers = self._timers
        if not self._ready:
            if not timers:
                _prim.limit("every asyncio task is waiting, so the program never ends")
            self._now = max(self._now, timers[0][0])
        while timers and timers[0][0] <= self._now:
            self._ready.append(heapq.heappop(timers)[2])
        batch, self._ready = self._ready, []
        for handle in batch:
            if not handle._cancelled:
                handle._run()

    def _run_until(self, future: Any) -> None:
        # As in CPython, the loop stops a turn after the future is done.
        stopped: list[Any] = []
        future.add_done_callback(stopped.append)
        while not stopped:
            self._turn()


def get_running_loop() -> Any:
    if not running:
        raise RuntimeError("no running event loop")
    return running[0]


def get_event_loop() -> Any:
    if not running:
        _prim.unsupported("an event loop outside asyncio.run")
    return running[0]


leave_out(Handle, "get_context")
