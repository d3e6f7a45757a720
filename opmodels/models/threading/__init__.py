"""`threading`. A timeout may expire at any moment, since nothing says how fast the other threads are."""

from ._locks import Lock, RLock
from ._signals import Barrier, BoundedSemaphore, BrokenBarrierError, Condition, Event, Semaphore
from ._storage import local
from ._threads import (
    Thread,
    Timer,
    _register_atexit,
    active_count,
    current_thread,
    enumerate,
    get_ident,
    get_native_id,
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
