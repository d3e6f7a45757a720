"""The name under which CPython's own library imports `collections.abc`."""

import collections.abc
from typing import Any

from ._abstract.basics import defines
from ._lazy import left_out


def _check_methods(cls: type, *names: str) -> Any:
    return defines(cls, names)


def __getattr__(name: str) -> Any:
    return getattr(collections.abc, name) if name in collections.abc.__all__ else left_out("_collections_abc", name)
