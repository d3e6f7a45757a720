"""The attributes that the iterators of models share."""

from typing import Any

from _prim import advance

from .support import unmodelled

INNER_STATE = unmodelled("the inner state of an iterator")


def itself(self: Any) -> Any:
    return self


def next_item(self: Any) -> Any:
    return advance(self)
