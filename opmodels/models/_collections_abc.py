"""The name under which CPython's own library imports `collections.abc`."""

import collections.abc
from typing import Any

import _prim

from ._abstract.basics import defines


def _check_methods(cls: type, *names: str) -> Any:
    return defines(cls, names)


def __getattr__(name: str) -> Any:
    if name[:2] != "__" and name not in collections.abc.__all__:
        _prim.unsupported("_collections_abc." + name)
    return getattr(collections.abc, name)
