"""Context managers made from generators, and those that double as decorators."""

from functools import wraps
from typing import Any

from _prim import set_slot

__name__ = "contextlib"


class ContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        def inner(*args: Any, **kwds: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwds)

        return inner


class AsyncContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        async def inner(*args: Any, **kwds: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwds)

        return inner


class _FromGenerator:
    def __init__(self, func: Any, args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self.func = func
        self.args = args
        self.kwds = kwds

    def _recreate_cm(self) -> Any:
        return type(self)(self.func, self.args, self.kwds)

    def _use(self) -> None:
        """Allow only one entry. The second fails with `AttributeError`, as in CPython."""
        del self.args, self.kwds, self.func


def _came_back(raised: BaseException, thrown: BaseException) -> bool:
    """Tell whether a generator let an exception through, perhaps turned into the `RuntimeError` of PEP 479."""
    if raised is thrown:
        return True
    return (
        isinstance(raised, RuntimeError)
        and isinstance(thrown, (StopIteration, StopAsyncIteration))
        and raised.__cause__ is thrown
    )


class _GeneratorContextManager(_FromGenerator, ContextDecorator):
    def __enter__(self) -> Any:
        self._use()
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None

    def __exit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is not None and value is None:
            value = typ()
        try:
            if typ is None:
                next(self.gen)
            else:
                self.gen.throw(value)
        except BaseException as raised:
            if typ is not None and _came_back(raised, value):
                return False
            if isinstance(raised, StopIteration):
                return typ is not None
            raise
        self.gen.close()
        raise RuntimeError("generator didn't stop" + ("" if typ is None else " after throw()"))


class _AsyncGeneratorContextManager(_FromGenerator, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        self._use()
        try:
            return await anext(self.gen)
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is not None and value is None:
            value = typ()
        try:
            await (anext(self.gen) if typ is None else self.gen.athrow(value))
        except BaseException as raised:
            if typ is not None and _came_back(raised, value):
                return False
            if isinstance(raised, StopAsyncIteration):
                return typ is not None
            raise
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop" + ("" if typ is None else " after athrow()"))


def contextmanager(func: Any) -> Any:
    helper = wraps(func)(lambda *args, **kwds: _GeneratorContextManager(func, args, kwds))
    set_slot(helper, ".manages", func)  # The harness then enters and leaves what a call gives.
    return helper


def asynccontextmanager(func: Any) -> Any:
    return wraps(func)(lambda *args, **kwds: _AsyncGeneratorContextManager(func, args, kwds))
