"""`defaultdict`."""

from typing import Any

import _prim

__name__ = "collections"


def item_or_missing(self: Any, key: Any, /) -> Any:
    """`dict.__getitem__` for a subclass. It stands in this module since it is one step of a thread."""
    value = _prim.table_get(_prim.exact(self), key)
    return self.__missing__(key) if value is _prim.MISSING else value


class defaultdict(dict[Any, Any]):
    __slots__ = ("default_factory",)

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = _prim.new_object(cls)
        _prim.set_slot(self, "default_factory", None)
        return self

    def __init__(self, factory: Any = None, /, *arguments: Any, **keywords: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        if arguments or keywords:
            dict.__init__(self, *arguments, **keywords)

    def __getitem__(self, key: Any, /) -> Any:
        value = _prim.table_get(_prim.exact(self), key)
        return self.__missing__(key) if value is _prim.MISSING else value

    def __missing__(self, key: Any, /) -> Any:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        value = self[key] = 0 if factory is int else [] if factory is list else factory()
        return value

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __reduce__(self) -> Any:
        return (
            type(self),
            () if self.default_factory is None else (self.default_factory,),
            None,
            None,
            iter(self.items()),
        )

    def __or__(self, other: Any, /) -> Any:
        return _joined(self, self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return _joined(self, other, self) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


def _joined(model: defaultdict, left: Any, right: Any) -> Any:
    result = type(model)(model.default_factory, left)
    dict.update(result, right)
    return result
