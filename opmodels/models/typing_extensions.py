"""The backports of `typing`, nearly all of which are the standard objects on Python 3.13."""

import typing
from typing import Any

import _prim

from ._lazy import left_out


def __getattr__(name: str) -> Any:
    if name == "Buffer":
        return _prim.load_model("collections.abc").Buffer
    if name == "deprecated":
        return _prim.load_model("warnings").deprecated
    return getattr(typing, name) if name in typing.__all__ else left_out("typing_extensions", name)
