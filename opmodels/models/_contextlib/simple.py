"""The small ready-made context managers."""

import sys
from typing import Any

import _prim

from .._abstract.basics import subscriptable

__name__ = "contextlib"


class _Manager:
    def __class_getitem__(cls, item: Any) -> Any:
        return subscriptable.__func__(cls, item)


class suppress(_Manager):
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, exctype: Any, excinst: Any, exctb: Any) -> bool | None:
        if exctype is None:
            return None
        if issubclass(exctype, self._exceptions):
            return True
        if not hasattr(exctype, "subgroup") or not issubclass(exctype, BaseExceptionGroup):
            return False
        rest = excinst.split(self._exceptions)[1]
        if rest is not None:
            raise rest
        return True


class nullcontext(_Manager):
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *excinfo: object) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *excinfo: object) -> None:
        pass


class closing(_Manager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: object) -> None:
        self.thing.close()


class aclosing(_Manager):
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: object) -> None:
        await self.thing.aclose()


class redirect_stdout(_Manager):
    _stream = "stdout"

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced: list[Any] = []

    def __enter__(self) -> Any:
        self._replaced.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *exc_info: object) -> None:
        setattr(sys, self._stream, self._replaced.pop())


class redirect_stderr(redirect_stdout):
    _stream = "stderr"


class chdir(_Manager):
    def __init__(self, path: Any) -> None:
        self.path = path

    def __enter__(self) -> None:
        _prim.blocked("contextlib.chdir")

    def __exit__(self, *exc_info: object) -> None:
        _prim.blocked("contextlib.chdir")
