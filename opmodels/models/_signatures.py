"""Binds arguments to parameters for the functions that CPython generates from source, such as a dataclass's."""

from typing import Any, NoReturn

import _prim


class Parameters:
    """The parameters of a method after its receiver. The first `positional` of them can be passed by position."""

    def __init__(self, title: str, names: tuple[str, ...], positional: int, defaults: dict[str, Any]) -> None:
        self.title = title
        self.names = names
        self.positional = positional
        self.defaults = defaults

    def bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
        """Return one value for each parameter."""
        names, given = self.names, len(arguments)
        for name in keywords:
            if name not in names:
                raise TypeError(f"{self.title}() got an unexpected keyword argument '{name}'")
            if name in names[: self.positional][:given]:
                raise TypeError(f"{self.title}() got multiple values for argument '{name}'")
        if given > self.positional:
            self._too_many(given)
        values: list[Any] = []
        for index in range(len(names)):
            value = arguments[index] if index < given else _prim.table_get(keywords, names[index])
            if value is _prim.MISSING:
                value = _prim.table_get(self.defaults, names[index])
                if value is _prim.MISSING:
                    self._too_few(index, keywords)
            _prim.list_append(values, value)
        return values

    def _too_many(self, given: int) -> NoReturn:
        most = self.positional + 1
        least = most - len([name for name in self.names[: self.positional] if name in self.defaults])
        wanted = f"{most}" if least == most else f"from {least} to {most}"
        plural = "" if most == 1 else "s"
        raise TypeError(f"{self.title}() takes {wanted} positional argument{plural} but {given + 1} were given")

    def _too_few(self, first: int, keywords: dict[str, Any]) -> NoReturn:
        by_position = first < self.positional
        group = self.names[first : self.positional] if by_position else self.names[first:]
        missing = [repr(name) for name in group if name not in keywords and name not in self.defaults]
        count = len(missing)
        listed = " and ".join(missing) if count < 3 else ", ".join(missing[:-1]) + ", and " + missing[-1]
        kind = "positional" if by_position else "keyword-only"
        raise TypeError(f"{self.title}() missing {count} required {kind} argument{'s' * (count > 1)}: {listed}")

    def describe(self, function: Any, receiver: str, annotations: dict[str, Any]) -> None:
        """Make `function(receiver, /, *arguments, **keywords)` look as if it declared these parameters."""
        _prim.set_slot(function, "parameters", (receiver, self))
        function.__qualname__ = self.title
        function.__annotations__ = annotations
