"""`ExitStack` and `AsyncExitStack`."""

from typing import Any

import _prim

from .simple import _Manager

__name__ = "contextlib"


class _Unwinding:
    """The exception in flight while the exits run."""

    def __init__(self, details: tuple[Any, ...]) -> None:
        self.details = details
        self.received = details[1]
        self.outer = _prim.current_exception()
        self.replaced = False

    def suppress(self) -> None:
        self.details = (None, None, None)
        self.replaced = False

    def replace(self, error: BaseException) -> None:
        # As with nested `with` statements, the error's context is the one that its exit was handling.
        link, handled = error, self.details[1]
        while link.__context__ is not None and link.__context__ is not handled:
            if link.__context__ is self.outer:
                link.__context__ = handled
                break
            link = link.__context__
        self.details = (type(error), error, error.__traceback__)
        self.replaced = True

    def finish(self) -> bool:
        error = self.details[1]
        if not self.replaced:
            return self.received is not None and error is None
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


def _protocol(manager: Any, enter: str, leave: str, kind: str) -> tuple[Any, Any]:
    methods = _prim.special(manager, enter), _prim.special(manager, leave)
    if methods[0] is _prim.MISSING or methods[1] is _prim.MISSING:
        name = f"{type(manager).__module__}.{type(manager).__qualname__}"
        raise TypeError(f"'{name}' object does not support the {kind} protocol")
    return methods


class _BaseExitStack(_Manager):
    def __init__(self) -> None:
        # Each exit comes with whether its result must be awaited.
        self._exits: list[tuple[Any, bool]] = []

    def pop_all(self) -> Any:
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def _push(self, exit: Any, method: str) -> Any:
        bound = _prim.special(exit, method)
        self._exits.append((exit if bound is _prim.MISSING else bound, method == "__aexit__"))
        return exit

    def push(self, exit: Any) -> Any:
        return self._push(exit, "__exit__")

    def enter_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__enter__", "__exit__", "context manager")
        result = enter()
        self._exits.append((leave, False))
        return result

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        def leave(*details: object) -> None:
            callback(*args, **kwds)

        self._exits.append((leave, False))
        return callback


class ExitStack(_BaseExitStack):
    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exc_details: Any) -> bool:
        unwinding = _Unwinding(exc_details)
        while self._exits:
            try:
                if self._exits.pop()[0](*unwinding.details):
                    unwinding.suppress()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_BaseExitStack):
    async def enter_async_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        result = await enter()
        self._exits.append((leave, True))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        return self._push(exit, "__aexit__")

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        async def leave(*details: object) -> None:
            await callback(*args, **kwds)

        self._exits.append((leave, True))
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *exc_details: Any) -> bool:
        unwinding = _Unwinding(exc_details)
        while self._exits:
            leave, awaited = self._exits.pop()
            try:
                result = leave(*unwinding.details)
                if await result if awaited else result:
                    unwinding.suppress()
            except BaseException as error:
                unwinding.replace(error)
        return unwinding.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
