"""Locks and what is built on them. With one thread, a wait that does not end at once ends only by its timeout."""

from collections.abc import Callable
from typing import Any

from _prim import is_instance, to_index, unsupported

from .. import time
from . import TIMEOUT_MAX
from ._threads import current_thread


def wait(timeout: float | None, what: str) -> bool:
    """Wait for what only another thread could bring about, and tell whether it came."""
    if timeout is None:
        unsupported(f"waiting for {what}, which only another thread could end")
    if timeout > 0:
        time.sleep(timeout)
    return False


def _patience(blocking: Any, timeout: Any) -> float | None:
    """Check the arguments of a lock's `acquire`, and give the time that it may take."""
    seconds: float = timeout if is_instance(timeout, float) else to_index(timeout)
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if not -TIMEOUT_MAX - 1 < seconds < TIMEOUT_MAX + 1:
        raise OverflowError("timestamp out of range for platform time_t")
    if seconds == -1:
        return None if blocking else 0
    if not blocking:
        raise ValueError("can't specify a timeout for a non-blocking call")
    if seconds < 0:
        raise ValueError("timeout value must be a non-negative number")
    return seconds


class lock:
    __module__ = "_thread"
    __slots__ = ("__weakref__", "_is_held")

    def __init__(self) -> None:
        self._is_held = False

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        patience = _patience(blocking, timeout)
        if self._is_held:
            return wait(patience, "a lock that is held")
        self._is_held = True
        return True

    def release(self) -> None:
        if not self._is_held:
            raise RuntimeError("release unlocked lock")
        self._is_held = False

    def locked(self) -> bool:
        return self._is_held

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"cannot pickle '_thread.{type(self).__name__}' object")

    __enter__ = acquire_lock = acquire
    release_lock = release
    locked_lock = _is_owned = locked
    _at_fork_reinit = __init__


Lock = lock


class RLock:
    __module__ = "_thread"

    def __init__(self) -> None:
        self._owner: Any = None
        self._count = 0

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        patience = _patience(blocking, timeout)
        if self._count and self._owner is not current_thread():
            return wait(patience, "a lock that is held")
        self._owner = current_thread()
        self._count += 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1

    def _is_owned(self) -> bool:
        return self._count > 0 and self._owner is current_thread()

    def __exit__(self, *exception: object) -> None:
        self.release()

    __enter__ = acquire
    __reduce_ex__ = lock.__reduce_ex__
    _at_fork_reinit = __init__


class Condition:
    __module__ = "threading"

    def __init__(self, lock: Any = None) -> None:
        self._lock = RLock() if lock is None else lock
        self.acquire = self._lock.acquire
        self.release = self._lock.release

    def __enter__(self) -> Any:
        return self._lock.__enter__()

    def __exit__(self, *exception: object) -> Any:
        return self._lock.__exit__(*exception)

    def _check_owned(self, action: str) -> None:
        if not is_instance(self._lock, (lock, RLock)):
            unsupported("a condition on a lock of another class")
        if not self._lock._is_owned():
            raise RuntimeError(f"cannot {action} on un-acquired lock")

    def wait(self, timeout: float | None = None) -> bool:
        self._check_owned("wait")
        return wait(timeout, "a condition")

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        result = predicate()
        if result:
            return result
        self.wait(timeout)
        return predicate()

    def notify(self, n: int = 1) -> None:
        self._check_owned("notify")

    def notify_all(self) -> None:
        self._check_owned("notify")

    notifyAll = notify_all


class Semaphore:
    __module__ = "threading"

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        if self._value == 0:
            return wait(timeout if blocking else 0, "a semaphore")
        self._value -= 1
        return True

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        self._check_room(n)
        self._value += n

    def _check_room(self, count: int) -> None:
        """It has no bound."""

    def __exit__(self, *exception: object) -> None:
        self.release()

    __enter__ = acquire


class BoundedSemaphore(Semaphore):
    __module__ = "threading"

    def __init__(self, value: int = 1) -> None:
        Semaphore.__init__(self, value)
        self._initial_value = value

    def _check_room(self, count: int) -> None:
        if self._value + count > self._initial_value:
            raise ValueError("Semaphore released too many times")


class Event:
    __module__ = "threading"

    def __init__(self) -> None:
        self._flag = False

    def is_set(self) -> bool:
        return self._flag

    def set(self) -> None:
        self._flag = True

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        return self._flag or wait(timeout, "an event")

    isSet = is_set


class BrokenBarrierError(RuntimeError):
    __module__ = "threading"


class Barrier:
    __module__ = "threading"
    n_waiting = 0

    def __init__(self, parties: int, action: Any = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self.parties = parties
        self.broken = False

    def wait(self, timeout: float | None = None) -> int:
        unsupported("waiting at a barrier")

    def abort(self) -> None:
        self.broken = True

    def reset(self) -> None:
        self.broken = False
