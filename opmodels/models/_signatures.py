"""Describes the parameters of the functions that CPython generates from source, such as a dataclass's."""

from typing import Any

import _prim


class Parameters:
    """The parameters of a method after its receiver. The first `positional` of them can be passed by position."""

    def __init__(self, title: str, names: tuple[str, ...], positional: int, defaults: dict[str, Any]) -> None:
        self.title = title
        self.names = names
        self.positional = positional
        self.defaults = defaults

    def describe(self, function: Any, receiver: str, annotations: dict[str, Any]) -> None:
        """Make a model's function look like one of Python source that declares these parameters."""
        _prim.set_slot(function, "parameters", (receiver, self))
        function.__qualname__ = self.title
        function.__annotations__ = annotations
