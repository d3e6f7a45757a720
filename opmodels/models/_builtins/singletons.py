"""The classes of `None`, `NotImplemented` and `...`."""

from typing import Any

from _prim import NOT_IMPLEMENTED

from .hashing import compute_hash
from .support import deprecate

__all__ = ["Ellipsis", "NotImplemented"]


class NoneType:
    __slots__ = ()

    def __new__(cls) -> Any:
        return None

    def __bool__(self) -> bool:
        return False

    def __hash__(self) -> int:
        return compute_hash(None)

    def __repr__(self) -> str:
        return "None"


class NotImplementedType:
    __slots__ = ()

    def __new__(cls) -> Any:
        return NotImplemented

    def __bool__(self) -> bool:
        deprecate("NotImplemented should not be used in a boolean context")
        return True

    def __repr__(self) -> str:
        return "NotImplemented"


class ellipsis:
    __slots__ = ()

    def __new__(cls) -> Any:
        return ...

    def __repr__(self) -> str:
        return "Ellipsis"


Ellipsis = ...
NotImplemented: Any = NOT_IMPLEMENTED
