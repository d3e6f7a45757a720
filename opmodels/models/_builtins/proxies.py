"""`mappingproxy`, a view of a mapping that cannot change it."""

from typing import Any, NoReturn

from _prim import MISSING, is_instance, lookup, type_of

from .aliases import GenericAlias
from .support import type_name


class mappingproxy:
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Any) -> None:
        if lookup(type_of(mapping), "__getitem__") is MISSING or is_instance(mapping, (list, tuple)):
            raise TypeError(f"mappingproxy() argument must be a mapping, not {type_name(mapping)}")
        self._mapping = mapping

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self._mapping.get(key, default)

    def keys(self) -> Any:
        return self._mapping.keys()

    def values(self) -> Any:
        return self._mapping.values()

    def items(self) -> Any:
        return self._mapping.items()

    def copy(self) -> Any:
        return self._mapping.copy()

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __reversed__(self) -> Any:
        return self._mapping.__reversed__()

    def __contains__(self, key: Any, /) -> bool:
        return key in self._mapping

    def __getitem__(self, key: Any, /) -> Any:
        return self._mapping[key]

    def __or__(self, other: Any, /) -> Any:
        return self._mapping | (other._mapping if type_of(other) is mappingproxy else other)

    def __ror__(self, other: Any, /) -> Any:
        return other | self._mapping

    def __ior__(self, other: Any, /) -> NoReturn:
        raise TypeError("'|=' is not supported by mappingproxy; use '|' instead")

    def __eq__(self, other: Any, /) -> Any:
        return self._mapping == other

    def __ne__(self, other: Any, /) -> Any:
        return self._mapping != other

    def __hash__(self) -> int:
        return hash(self._mapping)

    def __str__(self) -> str:
        return str(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"
