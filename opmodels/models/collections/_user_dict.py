"""`UserDict`."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import _prim

__name__ = "collections"


def _data(value: Any) -> Any:
    return value.data if isinstance(value, UserDict) else value


class UserDict(MutableMapping[Any, Any]):
    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        for source in (dict, kwargs or None):
            if source is not None:
                self.update(source)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        fallback = _prim.special(self, "__missing__")
        if fallback is _prim.MISSING:
            raise KeyError(key)
        return fallback(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        return type(self)(self.data | _data(other)) if isinstance(other, (UserDict, dict)) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(_data(other) | self.data) if isinstance(other, (UserDict, dict)) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= _data(other)
        return self

    def __copy__(self) -> Any:
        result = type(self).__new__(type(self))
        vars(result).update(vars(self), data=self.data.copy())
        return result

    def copy(self) -> Any:
        result = UserDict.__copy__(self)
        if type(self) is not UserDict:
            result.data = {}
            result.update(self)
        return result
