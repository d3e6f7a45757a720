"""Queues between tasks."""

import heapq
from types import GenericAlias
from typing import Any

from .._unmodelled import leave_out
from ._locks import Event, Waiters

__name__ = "asyncio"


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self._queue: list[Any] = []
        self._getters = Waiters("an item of a queue")
        self._putters = Waiters("room in a queue")
        self._unfinished = 0
        self._finished = Event()
        self._finished._waiters.purpose = "the tasks of a queue to be done"

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.pop(0)

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self.maxsize <= self.qsize()

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._put(item)
        self._unfinished += 1
        self._finished.clear()
        self._getters.wake_one()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueEmpty
        item = self._get()
        self._putters.wake_one()
        return item

    async def put(self, item: Any) -> None:
        while self.full():
            await self._putters.wait(lambda: self.full() or self._putters.wake_one())
        self.put_nowait(item)

    async def get(self) -> Any:
        while self.empty():
            await self._getters.wait(lambda: self.empty() or self._getters.wake_one())
        return self.get_nowait()

    def task_done(self) -> None:
        if self._unfinished == 0:
            raise ValueError("task_done() called too many times")
        self._unfinished -= 1
        if self._unfinished == 0:
            self._finished.set()

    async def join(self) -> None:
        if self._unfinished:
            await self._finished.wait()

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


leave_out(Queue, "shutdown")


class LifoQueue(Queue):
    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: Any) -> None:
        heapq.heappush(self._queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self._queue)
