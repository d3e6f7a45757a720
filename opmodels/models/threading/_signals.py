"""Conditions, semaphores, events and barriers."""

from collections.abc import Callable
from typing import Any

from _prim import is_instance, unsupported
from _prim.threads import give, publish, use

from ._locks import RLock, lock, patience
from ._scheduling import wait


def _limit(timeout: float | None) -> float | None:
    return None if timeout is None else patience(True, timeout if timeout > 0 else 0)


class _Waiter:
    def __init__(self) -> None:
        self.is_notified = False

    def _description(self) -> str:
        return "a notification"


class Condition:
    __module__ = "threading"

    def __init__(self, lock: Any = None) -> None:
        self._lock = RLock() if lock is None else lock
        self.acquire = self._lock.acquire
        self.release = self._lock.release
        self._asleep: list[_Waiter] = []

    def __enter__(self) -> Any:
        return self._lock.__enter__()

    def __exit__(self, *exception: object) -> Any:
        return self._lock.__exit__(*exception)

    def _begin(self, action: str) -> None:
        if not is_instance(self._lock, (lock, RLock)):
            unsupported("a condition on a lock of another class")
        give(self._lock, "Condition." + action)
        if not self._lock._is_held():
            raise RuntimeError(f"cannot {action} on un-acquired lock")

    def _is_owned(self) -> bool:
        if not is_instance(self._lock, (lock, RLock)):
            unsupported("a condition on a lock of another class")
        inner: Any = self._lock
        return bool(inner._is_owned() if is_instance(inner, RLock) else inner.locked())

    def wait(self, timeout: float | None = None) -> bool:
        self._begin("wait")
        waiter = _Waiter()
        self._asleep.append(waiter)
        count = self._lock._let_go()
        is_notified = False
        try:
            is_notified = wait(waiter, "in Condition.wait", lambda it: it.is_notified, _limit(timeout))
        finally:
            self._lock._take_back("after Condition.wait", count)
            # Until now, a waiter whose time is up could still use up a notification.
            if waiter in self._asleep:
                self._asleep.remove(waiter)
        return is_notified

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        result = predicate()
        while not result:
            is_notified = self.wait(timeout)
            result = predicate()
            if not is_notified:
                break
        return result

    def notify(self, n: int = 1) -> None:
        self._begin("notify")
        while self._asleep and n > 0:
            waiter = self._asleep.pop(0)
            publish(waiter)
            waiter.is_notified = True
            n -= 1

    def notify_all(self) -> None:
        self.notify(1 << 30)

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
        if not wait(self, "Semaphore.acquire", lambda it: it._value != 0, timeout if blocking else 0):
            return False
        self._value -= 1
        return True

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        give(self, "Semaphore.release")
        self._check_room(n)
        self._value += n

    def _check_room(self, count: int) -> None:
        """It has no bound."""

    def _description(self) -> str:
        return "a semaphore"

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
        self._clearings = 0

    def is_set(self) -> bool:
        use(self, "Event.is_set")
        return self._flag

    def set(self) -> None:
        give(self, "Event.set")
        self._flag = True

    def clear(self) -> None:
        use(self, "Event.clear")
        self._clearings += self._flag
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        use(self, "Event.wait")
        if self._flag:
            return True
        # Whoever waits when it is set goes on, even if it has been cleared since.
        clearings = self._clearings
        return wait(self, "in Event.wait", lambda it: it._flag or it._clearings != clearings, _limit(timeout))

    def _description(self) -> str:
        return "an event"

    isSet = is_set


class BrokenBarrierError(RuntimeError):
    __module__ = "threading"


class Barrier:
    """Threads gather until there are enough, and the next ones are held back until those have all left."""

    __module__ = "threading"

    def __init__(self, parties: int, action: Any = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self._changed = Condition(lock())
        self._parties = parties
        self._action = action
        self._timeout = timeout
        self._phase = "gathering"
        self._inside = 0

    def wait(self, timeout: float | None = None) -> int:
        with self._changed:
            while self._phase == "leaving" or self._phase == "resetting":
                self._changed.wait()
            if self._phase == "broken":
                raise BrokenBarrierError
            index = self._inside
            self._inside += 1
            try:
                if self._inside == self._parties:
                    self._open()
                else:
                    self._stay(self._timeout if timeout is None else timeout)
            finally:
                self._inside -= 1
                if self._inside == 0 and (self._phase == "leaving" or self._phase == "resetting"):
                    self._enter_phase("gathering")
            return index

    def _open(self) -> None:
        try:
            if self._action:
                self._action()
        except BaseException:
            self._enter_phase("broken")
            raise
        self._enter_phase("leaving")

    def _stay(self, timeout: float | None) -> None:
        if not self._changed.wait_for(lambda: self._phase != "gathering", timeout):
            self._enter_phase("broken")
        if self._phase != "leaving":
            raise BrokenBarrierError

    def _enter_phase(self, phase: str) -> None:
        self._phase = phase
        self._changed.notify_all()

    def abort(self) -> None:
        with self._changed:
            self._enter_phase("broken")

    def reset(self) -> None:
        with self._changed:
            if self._inside == 0:
                self._enter_phase("gathering")
            else:
                self._enter_phase("leaving" if self._phase == "leaving" else "resetting")

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return self._inside if self._phase == "gathering" else 0

    @property
    def broken(self) -> bool:
        return self._phase == "broken"
