"""Futures, and the tasks that drive coroutines."""

from collections.abc import Generator
from contextvars import copy_context
from types import GenericAlias
from typing import Any

import _prim

from .._unmodelled import leave_out
from ._loop import get_event_loop, get_running_loop
from ._tasks import iscoroutine

__name__ = "asyncio"


class CancelledError(BaseException):
    pass


class InvalidStateError(Exception):
    pass


def _cancellation(message: Any) -> CancelledError:
    return CancelledError() if message is None else CancelledError(message)


class Future:
    _purpose: Any = "a future"
    """What waiting for it stands for: words, or an object with a `_description`."""

    def __init__(self, *, loop: Any = None) -> None:
        self._loop = get_event_loop() if loop is None else loop
        self._done = False
        self._cancelled = False
        self._result: Any = None
        self._error: Any = None
        self._callbacks: list[tuple[Any, Any]] = []

    def get_loop(self) -> Any:
        return self._loop

    def done(self) -> bool:
        return self._done

    def cancelled(self) -> bool:
        return self._cancelled

    def _settle(self, result: Any, error: Any, cancelled: bool = False) -> None:
        if self._done:
            raise InvalidStateError("invalid state")
        self._done, self._result, self._error, self._cancelled = True, result, error, cancelled
        for callback, context in self._callbacks:
            self._loop.call_soon(callback, self, context=context)
        self._callbacks = []

    def set_result(self, result: Any, /) -> None:
        self._settle(result, None)

    def set_exception(self, exception: Any, /) -> None:
        self._settle(None, exception() if isinstance(exception, type) else exception)

    def cancel(self, msg: Any = None) -> bool:
        if self._done:
            return False
        self._settle(None, _cancellation(msg), True)
        return True

    def exception(self) -> Any:
        if not self._done:
            raise InvalidStateError("Exception is not set.")
        if self._cancelled:
            raise self._error
        return self._error

    def result(self) -> Any:
        if not self._done:
            raise InvalidStateError("Result is not set.")
        if self._error is not None:
            raise self._error
        return self._result

    def add_done_callback(self, fn: Any, /, *, context: Any = None) -> None:
        context = copy_context() if context is None else context
        if self._done:
            self._loop.call_soon(fn, self, context=context)
        else:
            self._callbacks.append((fn, context))

    def remove_done_callback(self, fn: Any, /) -> int:
        before = len(self._callbacks)
        self._callbacks = [entry for entry in self._callbacks if entry[0] != fn]
        return before - len(self._callbacks)

    def __await__(self) -> Generator[Any, Any, Any]:
        if not self._done:
            # Only a replay words a deadlock.
            if not _prim.is_symbolic_run() and self._loop._current is not None:
                self._loop._current._place = _prim.caller_location()
            yield self
        return self.result()

    __iter__ = __await__

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


def release(future: Future, result: Any = None) -> None:
    """Give a future its result, unless it has been cancelled."""
    if not future.done():
        future.set_result(result)


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)


_tasks_made = 0


class Task(Future):
    _place = ("", 0, "")

    def __init__(self, coro: Any, *, loop: Any = None, name: Any = None, context: Any = None) -> None:
        global _tasks_made
        super().__init__(loop=loop)
        if not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        _tasks_made += name is None
        self._name = f"Task-{_tasks_made}" if name is None else str(name)
        self._coroutine = coro
        self._context = copy_context() if context is None else context
        self._awaited: Any = None
        self._pending_cancel: Any = None
        self._cancel_requests = 0
        self._loop._tasks.append(self)
        self._loop.call_soon(self._step, None, context=self._context)

    def get_name(self) -> str:
        return self._name

    def set_name(self, value: object, /) -> None:
        self._name = str(value)

    @property
    def _purpose(self) -> str:
        return self._name

    def get_coro(self) -> Any:
        return self._coroutine

    def get_context(self) -> Any:
        return self._context

    def cancel(self, msg: Any = None) -> bool:
        if self._done:
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._pending_cancel = _cancellation(msg)
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        if self._cancel_requests == 1:
            self._pending_cancel = None
        self._cancel_requests = max(self._cancel_requests - 1, 0)
        return self._cancel_requests

    def _wake(self, future: Future) -> None:
        self._step(future._error)

    def _step(self, thrown: Any) -> None:
        if self._pending_cancel is not None and not isinstance(thrown, CancelledError):
            thrown = self._pending_cancel
        self._pending_cancel = self._awaited = None
        self._loop._current = self
        try:
            finished, value = _prim.resume(self._coroutine, thrown, thrown is not None)
        except BaseException as error:
            self._settle(None, error, isinstance(error, CancelledError))
            if isinstance(error, (SystemExit, KeyboardInterrupt)):
                raise
            return
        finally:
            self._loop._current = None
        if finished:
            self._settle(value, self._pending_cancel, self._pending_cancel is not None)
        elif isinstance(value, Future) and value is not self and value._loop is self._loop:
            self._awaited = value
            value.add_done_callback(self._wake, context=self._context)
            if self._pending_cancel is not None and value.cancel():
                self._pending_cancel = None
        elif value is not None and not isinstance(value, Future):
            _prim.unsupported("a coroutine that waits for another kind of event loop")
        else:
            complaint = None if value is None else RuntimeError("Task got bad yield")
            self._loop.call_soon(self._step, complaint, context=self._context)


def current_task(loop: Any = None) -> Any:
    return (loop or get_running_loop())._current


def all_tasks(loop: Any = None) -> set[Task]:
    return {task for task in (loop or get_running_loop())._tasks if not task.done()}


def describe_waits(tasks: list[Task]) -> str:
    if _prim.is_symbolic_run():
        return ""
    sentences = []
    for task in [task for task in tasks if task._awaited is not None and not task.done()]:
        (file, line, _), purpose = task._place, task._awaited._purpose
        place = f" at {file.rpartition('/')[2]}:{line}" if line else ""
        what = purpose if isinstance(purpose, str) else purpose._description()
        sentences.append(f"{task._name} waits{place} for {what}")
    return "; ".join(sentences) or "nothing is left to run"


leave_out(Task, "get_stack print_stack")
