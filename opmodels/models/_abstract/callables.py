"""What subscripting `collections.abc.Callable` gives."""

from types import GenericAlias
from typing import Any

from .._typing.arguments import alias_text, substitute

__name__ = "collections.abc"


class CallableAlias(GenericAlias):
    _name = "Callable"

    def __getitem__(self, subscript: Any) -> Any:
        origin: Any = self.__origin__
        return CallableAlias(origin, substitute(self, subscript if isinstance(subscript, tuple) else (subscript,)))

    def __repr__(self) -> str:
        return "collections.abc." + alias_text(None, "Callable", self.__args__).removeprefix("typing.")
