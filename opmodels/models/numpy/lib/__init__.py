"""`numpy.lib`, of which only `stride_tricks` is modelled."""

from typing import Any

from _prim import load_model

from ..._lazy import left_out


def __getattr__(name: str) -> Any:
    return load_model("numpy.lib.stride_tricks") if name == "stride_tricks" else left_out("numpy.lib", name)
