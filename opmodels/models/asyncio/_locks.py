"""Locks, events, conditions and semaphores. Waiters are served in the order they came."""

from typing import Any

import _prim

from ._futures import CancelledError, Future, current_task, release

__name__ = "asyncio"


class Waiters:
    def __init__(self, purpose: Any) -> None:
        self.purpose = purpose
        self.futures: list[Future] = []

    async def wait(self, pass_on: Any = None) -> None:
        """Wait to be woken. If a cancellation comes after the waking, call `pass_on`."""
        future = Future()
        future._purpose = self.purpose
        self.futures.append(future)
        try:
            await future
        except CancelledError:
            if pass_on is not None and not future.cancelled():
                pass_on()
            raise
        finally:
            self.futures.remove(future)

    def wake_one(self) -> bool:
        for future in self.futures:
            if not future.done():
                release(future)
                return True
        return False


class Event:
    def __init__(self) -> None:
        self._set = False
        self._waiters = Waiters("an event")

    def is_set(self) -> bool:
        return self._set

    def set(self) -> None:
        self._set = True
        for future in self._waiters.futures:
            release(future)

    def clear(self) -> None:
        self._set = False

    async def wait(self) -> bool:
        if not self._set:
            await self._waiters.wait()
        return True


class _Acquirable:
    acquire: Any
    release: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: object) -> None:
        self.release()


def _anyone_in(waiters: Waiters) -> bool:
    return any([not future.cancelled() for future in waiters.futures])


class Lock(_Acquirable):
    _taker: Any = None, ("", 0, "")

    def __init__(self) -> None:
        self._held = False
        self._waiters = Waiters(self)

    def locked(self) -> bool:
        return self._held

    async def acquire(self) -> bool:
        if self._held or _anyone_in(self._waiters):
            await self._waiters.wait(lambda: self._held or self._waiters.wake_one())
        self._held = True
        if not _prim.is_symbolic_run():
            self._taker = current_task(), _prim.caller_location()
        return True

    def _description(self) -> str:
        task, (file, line, _) = self._taker
        return f"a lock that {task._name} took at {file.rpartition('/')[2]}:{line}" if task and line else "a lock"

    def release(self) -> None:
        if not self._held:
            raise RuntimeError("Lock is not acquired.")
        self._held = False
        self._waiters.wake_one()


class Condition(_Acquirable):
    def __init__(self, lock: Any = None) -> None:
        self._lock = Lock() if lock is None else lock
        self.locked, self.acquire, self.release = self._lock.locked, self._lock.acquire, self._lock.release
        self._waiters = Waiters("a notification")

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        try:
            try:
                await self._waiters.wait()
            finally:
                await self._take_back()
        except BaseException:
            # It may have been notified, and then another must be.
            self._waiters.wake_one()
            raise
        return True

    async def _take_back(self) -> None:
        """A cancellation has to wait until the lock is held."""
        cancellation = None
        while True:
            try:
                await self.acquire()
                break
            except CancelledError as error:
                cancellation = error
        if cancellation is not None:
            raise cancellation

    async def wait_for(self, predicate: Any) -> Any:
        result = predicate()
        while not result:
            await self.wait()
            result = predicate()
        return result

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._waiters.wake_one():
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._waiters.futures))


class Semaphore(_Acquirable):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = self._initial = value
        self._waiters = Waiters("a semaphore")

    def locked(self) -> bool:
        return self._value == 0 or _anyone_in(self._waiters)

    async def acquire(self) -> bool:
        if not self.locked():
            self._value -= 1
            return True
        try:
            await self._waiters.wait(lambda: Semaphore.release(self))
        finally:
            while self._value > 0 and self._waiters.wake_one():
                self._value -= 1
        return True

    def release(self) -> None:
        # A waiter that is woken takes the permit at once.
        self._value += not self._waiters.wake_one()


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()
