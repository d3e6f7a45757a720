"""icontract 2.7, which checks its contracts at run time. Messages do not list the values involved."""

from typing import Any

from _prim import note

from .._lazy import left_out
from ._functions import ensure, require, snapshot
from ._inheritance import DBC, DBCMeta
from ._invariants import InvariantCheckEvent, invariant
from .errors import ViolationError

__all__ = ["DBC", "DBCMeta", "InvariantCheckEvent", "ViolationError", "ensure", "invariant", "require", "snapshot"]


def __getattr__(name: str) -> Any:
    if name == "SLOW":
        note("assumption", "ICONTRACT_SLOW is not set, so the contracts that it enables are not checked")
        return False
    return left_out("icontract", name)
