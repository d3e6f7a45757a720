"""Tasks on event loops, scheduled in CPython's order. Sockets and processes are unsupported.

Time is virtual: it passes only when every task is waiting, which a result that depends on it lists as an assumption.
"""

import builtins
from typing import Any

import _prim

from .._lazy import left_out

_PARTS: dict[str, tuple[str, ...]] = {
    "asyncio._loop": (
        *("get_running_loop", "get_event_loop", "new_event_loop", "set_event_loop"),
        *("AbstractEventLoop", "Handle", "TimerHandle"),
    ),
    "asyncio._futures": (
        *("Future", "Task", "CancelledError", "InvalidStateError"),
        *("current_task", "all_tasks", "isfuture"),
    ),
    "asyncio._tasks": ("run", "sleep", "create_task", "ensure_future", "gather", "iscoroutine", "shield"),
    "asyncio._waiting": ("wait", "as_completed", "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"),
    "asyncio._bridges": ("to_thread", "wrap_future", "run_coroutine_threadsafe"),
    "asyncio._scopes": ("wait_for", "timeout", "timeout_at", "Timeout", "TaskGroup"),
    "asyncio._locks": ("Lock", "Event", "Condition", "Semaphore", "BoundedSemaphore"),
    "asyncio._queues": ("Queue", "LifoQueue", "PriorityQueue", "QueueEmpty", "QueueFull"),
    "inspect": ("iscoroutinefunction",),
}

TimeoutError = builtins.TimeoutError


def __getattr__(name: str) -> Any:
    for part in _PARTS:
        if name in _PARTS[part]:
            return _prim.get_attribute(_prim.load_model(part), name)
    return left_out("asyncio", name)
