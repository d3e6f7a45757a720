"""The base classes of finders and loaders."""

# ruff: noqa: B024, B027

from abc import ABCMeta
from typing import Any

from _prim import unsupported


class MetaPathFinder(metaclass=ABCMeta):
    def invalidate_caches(self) -> None:
        """A subclass may have caches."""


class PathEntryFinder(metaclass=ABCMeta):
    invalidate_caches = MetaPathFinder.invalidate_caches


class Loader(metaclass=ABCMeta):
    def create_module(self, spec: Any) -> Any:
        return None

    def load_module(self, fullname: str) -> Any:
        unsupported("Loader.load_module")
