"""Futures, and ways to wait for several."""

import builtins
from collections import namedtuple
from collections.abc import Iterator
from types import GenericAlias
from typing import Any

from _prim import draw_int, unsupported
from _prim.threads import give, insist, observe, quietly, use

from ...threading._scheduling import at_exit, before_calling, stuck
from ...threading._scheduling import wait as wait_until

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"
_ORDER = "the order in which futures end"

TimeoutError = builtins.TimeoutError


class Error(Exception):
    pass


class CancelledError(Error):
    pass


class InvalidStateError(Error):
    pass


class BrokenExecutor(RuntimeError):
    pass


def _is_done(future: Any) -> Any:
    return future._is_done


def _is_announced(future: Any) -> Any:
    return future._is_announced


class Future:
    def __init__(self) -> None:
        self._is_running = self._is_done = self._is_cancelled = False
        self._is_announced = False
        """Whether `wait` and `as_completed` count it. One that is cancelled must first have had its turn."""
        self._result: Any = None
        self._exception: Any = None
        self._callbacks: list[Any] = []
        self._watchers: list[_Watcher] = []

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def _description(self) -> str:
        return "a future"

    def _call_back(self, callbacks: list[Any]) -> None:
        for callback in callbacks.copy():
            before_calling(callback)
            try:
                callback(self)
            except Exception:
                # CPython logs it, and carries on.
                pass

    def _announce(self) -> None:
        self._is_announced = True
        # A watcher comes only at a point of its own, and sees there whether this has happened.
        for watcher in quietly(self._watchers.copy):
            give(watcher, "in Future.set_result")
            watcher.ended.append(self)

    def cancel(self) -> bool:
        give(self, "Future.cancel")
        if self._is_running or self._is_done:
            return self._is_cancelled
        self._is_done = self._is_cancelled = True
        self._call_back(self._callbacks)
        return True

    def cancelled(self) -> bool:
        use(self, "Future.cancelled")
        return self._is_cancelled

    def running(self) -> bool:
        use(self, "Future.running")
        return self._is_running and not self._is_done

    def done(self) -> bool:
        use(self, "Future.done")
        return self._is_done

    def add_done_callback(self, fn: Any) -> None:
        use(self, "Future.add_done_callback")
        if self._is_done:
            self._call_back([fn])
        else:
            self._callbacks.append(fn)

    def _await(self, label: str, timeout: float | None) -> None:
        if timeout is None:
            observe(self, label, _is_done)
            if not self._is_done:
                stuck(self)
        elif not wait_until(self, label, _is_done, timeout):
            raise TimeoutError
        if self._is_cancelled:
            raise CancelledError

    def result(self, timeout: float | None = None) -> Any:
        self._await("Future.result", timeout)
        if self._exception is not None:
            raise self._exception
        return self._result

    def exception(self, timeout: float | None = None) -> Any:
        self._await("Future.exception", timeout)
        return self._exception

    def set_running_or_notify_cancel(self) -> bool:
        give(self, "Future.set_running_or_notify_cancel")
        if self._is_running or self._is_announced:
            raise RuntimeError("Future in unexpected state")
        if self._is_cancelled:
            self._announce()
            return False
        self._is_running = True
        return True

    def _settle(self, label: str, result: Any, exception: Any) -> None:
        give(self, label)
        if self._is_done:
            raise InvalidStateError("the future is done")
        self._is_done, self._result, self._exception = True, result, exception
        self._announce()
        self._call_back(self._callbacks)

    def set_result(self, result: Any) -> None:
        self._settle("Future.set_result", result, None)

    def set_exception(self, exception: Any) -> None:
        self._settle("Future.set_exception", None, exception)


class _Watcher:
    """Hears of futures in the order in which they end."""

    def __init__(self, futures: list[Future], label: str) -> None:
        self.ended: list[Future] = []
        insist(_ORDER)
        use(self, label)
        # Observing those that have ended makes the answer a part of this thread's history.
        self.earlier = quietly(lambda: [future for future in futures if future._is_announced])
        for future in futures:
            if future not in self.earlier:
                quietly(future._watchers.append, self)
        for future in self.earlier:
            observe(future, "in " + label, _is_announced)

    def _description(self) -> str:
        return "one of several futures"


def _distinct(futures: Any) -> list[Future]:
    return list(dict.fromkeys(futures))


def as_completed(fs: Any, timeout: float | None = None) -> Iterator[Future]:
    futures = _distinct(fs)
    watcher = _Watcher(futures, "as_completed")
    earlier = watcher.earlier
    for _ in futures:
        if earlier:
            # CPython takes these from a set.
            yield earlier.pop(draw_int(0, len(futures) - 1) % len(earlier))
        elif wait_until(watcher, "in as_completed", lambda it: it.ended, timeout):
            yield watcher.ended.pop(0)
        else:
            raise TimeoutError("some futures unfinished")


DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")


def wait(fs: Any, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    futures = _distinct(fs)
    if return_when == ALL_COMPLETED and timeout is None:
        for future in futures:
            observe(future, "wait" if future is futures[0] else "in wait", _is_announced)
            if not future._is_announced:
                stuck(future)
        return DoneAndNotDoneFutures(set(futures), set())
    watcher = _Watcher(futures, "wait")

    def is_enough(watcher: _Watcher) -> bool:
        done = watcher.earlier + watcher.ended
        if return_when == FIRST_EXCEPTION and any([future._exception is not None for future in done]):
            return True
        return len(done) == len(futures) or (return_when == FIRST_COMPLETED and len(done) > 0)

    if not is_enough(watcher):
        if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
            raise ValueError(f"Invalid return condition: {return_when!r}")
        wait_until(watcher, "in wait", is_enough, timeout)
    done = set(watcher.earlier + watcher.ended)
    return DoneAndNotDoneFutures(done, set(futures) - done)


class _Results:
    def __init__(self, futures: list[Future]) -> None:
        self.left = futures
        self.has_begun = False

    def check(self) -> None:
        """CPython cancels what is left when the iterator's last reference goes, and the engine does not track that."""
        if self.has_begun and self.left:
            unsupported("leaving the results of Executor.map half read")

    def each(self, timeout: float | None) -> Iterator[Any]:
        self.has_begun = True
        try:
            while self.left:
                result = self.left[0].result(timeout)
                del self.left[0]
                yield result
        finally:
            left, self.left = self.left, []
            for future in left:
                future.cancel()


class Executor:
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError

    def map(self, fn: Any, *iterables: Any, timeout: float | None = None, chunksize: int = 1) -> Iterator[Any]:
        results = _Results([self.submit(fn, *arguments) for arguments in zip(*iterables, strict=False)])
        quietly(at_exit.append, results.check)
        return results.each(timeout)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, exc_type: Any, exc_val: Any, exc_tb: Any) -> Any:
        self.shutdown(wait=True)
        return False
