"""The attributes that the iterators of models share."""

from typing import Any

from _prim import advance


def itself(self: Any) -> Any:
    return self


def next_item(self: Any) -> Any:
    return advance(self)
