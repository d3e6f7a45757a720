"""The classes of `None`, `NotImplemented` and `...`."""

from typing import Any

from _prim import NOT_IMPLEMENTED

from .support import refuse_subclass

__all__ = ["Ellipsis", "NotImplemented"]


class NoneType:
    __slots__ = ()

    def __new__(cls) -> Any:
        return None

    def __init_subclass__(cls) -> None:
        refuse_subclass("NoneType")

    def __bool__(self) -> bool:
        return False

    def __hash__(self) -> int:
        return hash(None)

    def __repr__(self) -> str:
        return "None"


class NotImplementedType:
    __slots__ = ()

    def __new__(cls) -> Any:
        return NotImplemented

    def __init_subclass__(cls) -> None:
        refuse_subclass("NotImplementedType")

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "NotImplemented"


class ellipsis:
    __slots__ = ()

    def __new__(cls) -> Any:
        return ...

    def __init_subclass__(cls) -> None:
        refuse_subclass("ellipsis")

    def __repr__(self) -> str:
        return "Ellipsis"


Ellipsis = ...
NotImplemented: Any = NOT_IMPLEMENTED
