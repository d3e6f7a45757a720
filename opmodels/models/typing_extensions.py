"""The backports of `typing`, nearly all of which are the standard objects on Python 3.13."""

import typing
from typing import Any

import _prim

from ._lazy import left_out


class Sentinel:
    """Releases print one differently."""

    def __init__(self, name: str, /, *more: Any, **options: Any) -> None:
        if more or options:
            _prim.unsupported("a Sentinel with options")
        self._name = name

    def __repr__(self) -> str:
        return _prim.unknown_text("the text of a Sentinel")

    def __reduce_ex__(self, protocol: object) -> Any:
        _prim.unsupported("copying a Sentinel")

    def __or__(self, other: Any) -> Any:
        return typing.Union[self, other]  # noqa: UP007

    def __ror__(self, other: Any) -> Any:
        return typing.Union[other, self]  # noqa: UP007


def __getattr__(name: str) -> Any:
    if name == "Buffer":
        return _prim.load_model("collections.abc").Buffer
    if name == "deprecated":
        return _prim.load_model("warnings").deprecated
    return getattr(typing, name) if name in typing.__all__ else left_out("typing_extensions", name)
