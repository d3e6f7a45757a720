"""The views of an abstract mapping."""

from collections.abc import Iterator
from typing import Any

import _prim

from .basics import subscriptable
from .containers import Collection, Sized
from .sets import Set

__name__ = "collections.abc"


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = subscriptable
    _abc_known = {name: "builtins" for name in ("dict_keys", "dict_items", "dict_values")}

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


_plain_set: Any = classmethod(lambda cls, items: set(items))


class KeysView(MappingView, Set):
    __slots__ = ()
    _abc_known = {"dict_keys": "builtins"}
    _from_iterable = _plain_set

    def __contains__(self, key: object) -> bool:
        return key in self._mapping

    def __iter__(self) -> Iterator[Any]:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    __slots__ = ()
    _abc_known = {"dict_items": "builtins"}
    _from_iterable = _plain_set

    def __contains__(self, item: Any) -> bool:
        key, value = item
        try:
            stored = self._mapping[key]
        except KeyError:
            return False
        return _prim.same(stored, value)

    def __iter__(self) -> Iterator[Any]:
        return map(lambda key: (key, self._mapping[key]), self._mapping)


class ValuesView(MappingView, Collection):
    __slots__ = ()
    _abc_known = {"dict_values": "builtins"}

    def __contains__(self, value: object) -> bool:
        return value in ValuesView.__iter__(self)

    def __iter__(self) -> Iterator[Any]:
        return map(lambda key: self._mapping[key], self._mapping)
