"""`Lock` and `RLock`. Any thread that waits for one may be the next to get it."""

from typing import Any

from _prim import MISSING, caller_location, is_instance, is_symbolic_run, to_index
from _prim.threads import give, own, use

from . import TIMEOUT_MAX
from ._scheduling import wait


def patience(blocking: Any, timeout: Any) -> float | None:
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


def _is_free(this: Any) -> bool:
    return this._holder is MISSING


def _is_one_thread(first: Any, second: Any) -> bool:
    """Two tasks of a pool are, if they have one worker."""
    if first is second or first is None or second is None:
        return first is second
    return first.thread is not None and first.thread is second.thread


def _taken_here() -> str:
    """Only a replay words a deadlock. Places would keep the states of a symbolic run from being alike."""
    if is_symbolic_run():
        return ""
    file, line, _ = caller_location()
    return f" taken at {file.rpartition('/')[2]}:{line}" if line else ""


class lock:
    __module__ = "_thread"
    __slots__ = ("__weakref__", "_holder", "_place")

    def __init__(self) -> None:
        self._holder: Any = MISSING
        self._place = ""

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        return self._take("acquire", patience(blocking, timeout))

    def _take(self, label: str, timeout: float | None) -> bool:
        if not wait(self, label, _is_free, timeout):
            return False
        self._holder, self._place = own(), _taken_here()
        return True

    def release(self) -> None:
        give(self, "release")
        if self._holder is MISSING:
            raise RuntimeError("release unlocked lock")
        self._holder, self._place = MISSING, ""

    def locked(self) -> bool:
        use(self, "locked")
        return self._holder is not MISSING

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError(f"cannot pickle '_thread.{type(self).__name__}' object")

    def _description(self) -> str:
        return "a lock" + self._place

    # What a `Condition` needs, after an operation on the lock.

    def _is_held(self) -> bool:
        return self._holder is not MISSING

    def _let_go(self) -> int:
        self._holder, self._place = MISSING, ""
        return 1

    def _take_back(self, label: str, count: int) -> None:
        self._take(label, None)

    __enter__ = acquire_lock = acquire
    release_lock = release
    locked_lock = locked
    _at_fork_reinit = __init__


Lock = lock


class RLock:
    __module__ = "_thread"

    def __init__(self) -> None:
        self._holder: Any = MISSING
        self._place = ""
        self._count = 0

    def acquire(self, blocking: Any = True, timeout: Any = -1) -> bool:
        return self._take("acquire", patience(blocking, timeout))

    def _take(self, label: str, timeout: float | None) -> bool:
        me = own()
        if not wait(self, label, lambda this: this._holder is MISSING or _is_one_thread(this._holder, me), timeout):
            return False
        if self._count == 0:
            self._holder, self._place = me, _taken_here()
            if me is not None:
                me.locks_owned += 1
        self._count += 1
        return True

    def release(self) -> None:
        give(self, "release")
        if not self._is_held():
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1
        if self._count == 0:
            self._let_go()

    def _is_owned(self) -> bool:
        use(self, "_is_owned")
        return self._is_held()

    def __exit__(self, *exception: object) -> None:
        self.release()

    def _is_held(self) -> bool:
        return self._holder is not MISSING and _is_one_thread(self._holder, own())

    def _let_go(self) -> int:
        if self._holder is not None:
            self._holder.locks_owned -= 1
        count, self._count, self._holder, self._place = self._count, 0, MISSING, ""
        return count

    def _take_back(self, label: str, count: int) -> None:
        self._take(label, None)
        self._count = count

    __enter__ = acquire
    __reduce_ex__ = lock.__reduce_ex__
    _description = lock._description
    _at_fork_reinit = __init__
