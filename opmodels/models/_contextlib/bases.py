"""The abstract context managers."""

from abc import abstractmethod
from typing import Any

from .._abstract.basics import abstract, subscriptable

__name__ = "contextlib"


@abstract(matches=("__enter__", "__exit__"))
class AbstractContextManager:
    __class_getitem__ = subscriptable

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None


@abstract(matches=("__aenter__", "__aexit__"))
class AbstractAsyncContextManager:
    __class_getitem__ = subscriptable

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None
