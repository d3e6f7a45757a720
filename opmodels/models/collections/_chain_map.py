"""`ChainMap`."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from .._recursion import guarded_repr

__name__ = "collections"


def _not_in_first(key: object) -> KeyError:
    return KeyError(f"Key not found in the first mapping: {key!r}")


class ChainMap(MutableMapping[Any, Any]):
    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) if maps else [{}]

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __contains__(self, key: object) -> bool:
        for layer in self.maps:
            if key in layer:
                return True
        return False

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len({key: None for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        if key not in self.maps[0]:
            raise _not_in_first(key)
        del self.maps[0][key]

    def pop(self, key: Any, *args: Any) -> Any:
        if not args and key not in self.maps[0]:
            raise _not_in_first(key)
        return self.maps[0].pop(key, *args)

    def popitem(self) -> tuple[Any, Any]:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> Any:
        first, *rest = self.maps
        return type(self)(first.copy(), *rest)

    __copy__ = copy

    def new_child(self, m: Any = None, **kwargs: Any) -> Any:
        if m is not None and kwargs:
            m.update(kwargs)
        return type(self)(kwargs if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        return type(self)({key: layer[key] for layer in (other, *self.maps[::-1]) for key in layer})

    def __repr__(self) -> str:
        return guarded_repr(self, lambda self: f"{type(self).__name__}({repr(list(self.maps))[1:-1]})")
