"""Exit handlers. What one raises does not change the exit status, so a proof need not run them."""

from typing import Any

import _prim

from ..product._harness.draws import IS_LIVE


def register(func: Any, /, *args: Any, **kwargs: Any) -> Any:
    if not callable(func):
        raise TypeError("the first argument must be callable")
    if IS_LIVE:
        _prim.unsupported("running exit handlers")
    _prim.note("assumption", "exit handlers are not checked")
    return func


def unregister(func: Any, /) -> None:
    pass
