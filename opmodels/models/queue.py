"""Queues between threads. Each method is one step, and any thread that waits may be the next to be served."""

from collections import deque
from heapq import heappop, heappush
from types import GenericAlias
from typing import Any

import _prim
from _prim.threads import give, publish, use

from .threading._scheduling import wait

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


class ShutDown(Exception):
    pass


def _patience(block: bool, timeout: float | None) -> float | None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    if block and timeout is not None and not timeout < 1e9:
        _prim.unsupported("a wait on a queue with a timeout of this size")
    return timeout if block else 0


def _lock(queue: object) -> Any:
    _prim.unsupported("the locks of a queue")


class Queue:
    """Subclasses choose the order by overriding `_init`, `_qsize`, `_put` and `_get`, as in CPython."""

    mutex = not_empty = not_full = all_tasks_done = property(_lock)

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self._init(maxsize)
        self.unfinished_tasks = 0
        self.is_shutdown = False

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _description(self) -> str:
        if not self._qsize():
            return "an item of a queue, or for its tasks to be done" if self.unfinished_tasks else "an item of a queue"
        return "room in a queue, or for its tasks to be done" if self.maxsize > 0 else "the tasks of a queue to be done"

    def qsize(self) -> int:
        use(self, "Queue.qsize")
        return self._qsize()

    def empty(self) -> bool:
        use(self, "Queue.empty")
        return not self._qsize()

    def full(self) -> bool:
        use(self, "Queue.full")
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        has_room = True
        if self.maxsize > 0:
            is_ready = lambda it: it.is_shutdown or it._qsize() < it.maxsize  # noqa: E731
            has_room = wait(self, "Queue.put", is_ready, _patience(block, timeout))
        else:
            give(self, "Queue.put")
        if self.is_shutdown:
            raise ShutDown
        if not has_room:
            raise Full
        self._locked(self._put, item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if not wait(self, "Queue.get", lambda it: it.is_shutdown or it._qsize(), _patience(block, timeout)):
            raise Empty
        if not self._qsize():
            raise ShutDown
        return self._locked(self._get)

    def _locked(self, action: Any, *arguments: Any) -> Any:
        """The program's code may run in there, as to compare items. What it does is in order with other calls."""
        try:
            return action(*arguments)
        finally:
            publish(self)

    def put_nowait(self, item: Any) -> None:
        return self.put(item, block=False)

    def get_nowait(self) -> Any:
        return self.get(block=False)

    def task_done(self) -> None:
        give(self, "Queue.task_done")
        if self.unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        wait(self, "Queue.join", lambda it: not it.unfinished_tasks, None)

    def shutdown(self, immediate: bool = False) -> None:
        give(self, "Queue.shutdown")
        self.is_shutdown = True
        while immediate and self._qsize():
            self._get()
            self.unfinished_tasks = max(0, self.unfinished_tasks - 1)


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)


class SimpleQueue:
    __module__ = "_queue"
    __slots__ = ("_queue",)

    def __init__(self) -> None:
        self._queue = Queue()

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._queue.put(item)

    def put_nowait(self, item: Any) -> None:
        self._queue.put(item)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        return self._queue.get(block, timeout)

    def get_nowait(self) -> Any:
        return self._queue.get(False)

    def qsize(self) -> int:
        return self._queue.qsize()

    def empty(self) -> bool:
        return self._queue.empty()
