"""`threading` for a program that has one thread. Starting another is unsupported, and so is waiting for one."""

from ._locks import Barrier, BoundedSemaphore, BrokenBarrierError, Condition, Event, Lock, RLock, Semaphore
from ._threads import (
    Thread,
    Timer,
    _register_atexit,
    active_count,
    current_thread,
    enumerate,
    get_ident,
    get_native_id,
    local,
    main_thread,
)

__all__ = [
    "Barrier",
    "BoundedSemaphore",
    "BrokenBarrierError",
    "Condition",
    "Event",
    "Lock",
    "RLock",
    "Semaphore",
    "Thread",
    "Timer",
    "_register_atexit",
    "active_count",
    "current_thread",
    "enumerate",
    "get_ident",
    "get_native_id",
    "local",
    "main_thread",
]

ThreadError = RuntimeError
TIMEOUT_MAX = 9223372036.0
