"""The event loop: a queue of callbacks that are ready, a heap of timers, and an inbox for other threads."""

import heapq
from contextvars import copy_context
from typing import Any

import _prim
from _prim.threads import are_running, give, insist, matters, own, use

from .._unmodelled import leave_out
from ..threading._scheduling import deadlock
from ._bridges import wrap_future
from ._futures import Future, Task, describe_waits
from ._tasks import ensure_future

__name__ = "asyncio"

_CALLS_IN = "when other threads call into an event loop"


class _OfThread:
    def __init__(self) -> None:
        self.running: Any = None
        self.chosen: Any = _prim.MISSING


_of_main_thread = _OfThread()


def of_thread() -> Any:
    return _of_main_thread if own() is None else own().kept("asyncio", _OfThread)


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


class _Inbox:
    def __init__(self, loop: Any) -> None:
        self.loop = loop
        self.handles: list[Handle] = []

    def _description(self) -> str:
        return f"its event loop, in which {describe_waits(self.loop._tasks)}"


class AbstractEventLoop:
    def __init__(self) -> None:
        self._ready: list[Handle] = []
        self._timers: list[tuple[float, int, Handle]] = []
        self._timers_made = 0
        self._now = 0.0
        self._tasks: list[Any] = []
        self._current: Any = None
        self._inbox = _Inbox(self)
        self._pool: Any = None
        self._is_running = self._is_stopping = self._is_closed = False

    def __getattr__(self, name: str) -> Any:
        if name[:2] == "__":
            raise AttributeError(name)
        _prim.unsupported("the event loop's " + name)

    def time(self) -> float:
        _prim.note("assumption", "asyncio's clock moves only while every task waits, and its timers are exact")
        return self._now

    def is_running(self) -> bool:
        return self._is_running

    def is_closed(self) -> bool:
        return self._is_closed

    def _check_open(self) -> None:
        if self._is_closed:
            raise RuntimeError("Event loop is closed")

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        self._check_open()
        if are_running() and self._is_running and of_thread().running is not self:
            _prim.unsupported("using an event loop from another thread, other than by call_soon_threadsafe")
        handle = Handle(callback, args, context)
        self._ready.append(handle)
        return handle

    def call_soon_threadsafe(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        if not are_running() or of_thread().running is self:
            return self.call_soon(callback, *args, context=context)
        insist(_CALLS_IN)
        give(self._inbox, "call_soon_threadsafe")
        self._check_open()
        self._inbox.handles.append(Handle(callback, args, context))
        return self._inbox.handles[-1]

    def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        self._check_open()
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

    def set_default_executor(self, executor: Any) -> None:
        if not isinstance(executor, _prim.load_model("concurrent.futures").ThreadPoolExecutor):
            raise TypeError("executor must be ThreadPoolExecutor instance")
        self._pool = executor

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:
        self._check_open()
        if executor is None and self._pool is None:
            self._pool = _prim.load_model("concurrent.futures").ThreadPoolExecutor(thread_name_prefix="asyncio")
        return wrap_future((self._pool if executor is None else executor).submit(func, *args), loop=self)

    def _take_inbox(self) -> None:
        """Wait, if nothing is ready, until another thread calls in or the next timer is due."""
        if self._ready or self._is_stopping or (self._timers and self._timers[0][0] <= self._now):
            if not matters(_CALLS_IN):
                return
            use(self._inbox, "select")
        else:
            timeout = self._timers[0][0] - self._now if self._timers else None
            use(self._inbox, "select", lambda inbox: inbox.handles, timeout)
            if self._inbox.handles and self._timers:
                _prim.note("assumption", "no time passes on asyncio's clock until the next timer or thread is done")
        self._ready += self._inbox.handles
        self._inbox.handles.clear()

    def _turn(self) -> None:
        timers = self._timers
        while timers and timers[0][2]._cancelled:
            heapq.heappop(timers)
        if are_running():
            self._take_inbox()
        if not self._ready and not self._is_stopping:
            if not timers:
                deadlock(describe_waits(self._tasks), True)
            self._now = max(self._now, timers[0][0])
        while timers and timers[0][0] <= self._now:
            self._ready.append(heapq.heappop(timers)[2])
        batch, self._ready = self._ready, []
        for handle in batch:
            if not handle._cancelled:
                handle._run()

    def _check_idle(self) -> None:
        self._check_open()
        if self._is_running:
            raise RuntimeError("This event loop is already running")
        if of_thread().running is not None:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def run_forever(self) -> None:
        self._check_idle()
        self._is_running, of_thread().running = True, self
        try:
            self._turn()
            while not self._is_stopping:
                self._turn()
        finally:
            self._is_running = self._is_stopping = False
            of_thread().running = None

    def run_until_complete(self, future: Any) -> Any:
        self._check_idle()
        future = ensure_future(future, loop=self)

        def stop(_: Any) -> None:
            self.stop()

        future.add_done_callback(stop)
        try:
            self.run_forever()
        finally:
            future.remove_done_callback(stop)
        if not future.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return future.result()

    def stop(self) -> None:
        self._is_stopping = True

    def close(self) -> None:
        if self._is_running:
            raise RuntimeError("Cannot close a running event loop")
        if matters(_CALLS_IN):
            use(self._inbox, "close")
        self._is_closed = True
        if self._pool is not None:
            self._pool.shutdown(wait=False)


def new_event_loop() -> Any:
    return AbstractEventLoop()


def set_event_loop(loop: Any) -> None:
    if own() is not None:
        own().worker()
    of_thread().chosen = loop


def get_running_loop() -> Any:
    loop = of_thread().running
    if loop is None:
        raise RuntimeError("no running event loop")
    return loop


def get_event_loop() -> Any:
    state = of_thread()
    if state.running is not None:
        return state.running
    if state.chosen is _prim.MISSING and own() is None:
        state.chosen = new_event_loop()
    if state.chosen is _prim.MISSING or state.chosen is None:
        raise RuntimeError("There is no current event loop in this thread.")
    return state.chosen


leave_out(Handle, "get_context")
