"""The backports of `typing`, nearly all of which are the standard objects on Python 3.13."""

import typing
from typing import Any

import _prim


def __getattr__(name: str) -> Any:
    if name == "Buffer":
        return _prim.load_model("collections.abc").Buffer
    if name == "deprecated":
        return _prim.load_model("warnings").deprecated
    if name[:2] != "__" and name not in typing.__all__:
        _prim.unsupported("typing_extensions." + name)
    return getattr(typing, name)
