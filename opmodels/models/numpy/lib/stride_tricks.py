"""`numpy.lib.stride_tricks`."""

from typing import Any

from ..._lazy import left_out
from .. import _shapes


def __getattr__(name: str) -> Any:
    return _shapes.sliding_window_view if name == "sliding_window_view" else left_out("numpy.lib.stride_tricks", name)
