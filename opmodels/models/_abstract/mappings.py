"""`Mapping` and `MutableMapping`."""

from abc import abstractmethod
from typing import Any

import _prim

from ..collections._updating import update_mapping
from .basics import abstract
from .containers import Collection
from .views import ItemsView, KeysView, ValuesView

__name__ = "collections.abc"


@abstract(Collection)
class Mapping:
    _abc_pattern = "mapping"
    _abc_known = {"dict": "builtins", "mappingproxy": "builtins"}
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _prim.MISSING) is not _prim.MISSING

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def __eq__(self, other: Any) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


@abstract(Mapping)
class MutableMapping:
    _abc_known = {"dict": "builtins"}

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self: Any, key: Any, default: Any = _prim.MISSING) -> Any:
        try:
            value = self[key]
        except KeyError:
            if default is _prim.MISSING:
                raise
            return default
        del self[key]
        return value

    def popitem(self: Any) -> tuple[Any, Any]:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        while True:
            try:
                self.popitem()
            except KeyError:
                return

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        update_mapping(self, other, kwds)

    def setdefault(self: Any, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _prim.MISSING)
        if value is _prim.MISSING:
            value = self[key] = default
        return value
