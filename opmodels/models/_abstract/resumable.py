"""The abstract classes of generators, coroutines and asynchronous iterators."""

from abc import abstractmethod
from typing import Any, NoReturn

from .basics import Iterator, abstract, subscriptable

__name__ = "collections.abc"


def _raise(typ: Any, val: Any, tb: Any) -> NoReturn:
    if val is None and tb is None:
        raise typ
    error = typ() if val is None else val
    raise error if tb is None else error.with_traceback(tb)


def _close(resumable: Any, kind: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(kind + " ignored GeneratorExit")


@abstract(Iterator, matches=("__iter__", "__next__", "send", "throw", "close"))
class Generator:
    def __next__(self) -> Any:
        return self.send(None)

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        _raise(typ, val, tb)

    def close(self) -> None:
        _close(self, "generator")


@abstract(matches=("__await__",))
class Awaitable:
    __class_getitem__ = subscriptable

    @abstractmethod
    def __await__(self) -> Any:
        yield


@abstract(Awaitable, matches=("__await__", "send", "throw", "close"))
class Coroutine:
    send = Generator.send
    throw = Generator.throw

    def close(self) -> None:
        _close(self, "coroutine")


@abstract(matches=("__aiter__",))
class AsyncIterable:
    __class_getitem__ = subscriptable

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


@abstract(AsyncIterable, matches=("__aiter__", "__anext__"))
class AsyncIterator:
    def __aiter__(self) -> Any:
        return self

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration


@abstract(AsyncIterator, matches=("__aiter__", "__anext__", "asend", "athrow", "aclose"))
class AsyncGenerator:
    async def __anext__(self) -> Any:
        return await self.asend(None)

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        _raise(typ, val, tb)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")
