"""`UserList` and `UserString`, most of whose methods hand over to the wrapped `data`."""

import operator
from collections.abc import MutableSequence, Sequence
from typing import Any

__name__ = "collections"


def _data(value: Any, wrapper: type) -> Any:
    return value.data if isinstance(value, wrapper) else value  # type: ignore[attr-defined]


def _forward(cls: type, names: str, rewrap: bool = False, unwrap: bool = False) -> None:
    """Give a class methods that call those of its data. `rewrap` wraps a result, and `unwrap` opens arguments."""

    def method_for(name: str) -> Any:
        def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
            if unwrap:
                arguments = tuple([_data(argument, cls) for argument in arguments])
            result = getattr(self.data, name)(*arguments, **keywords)
            return type(self)(result) if rewrap else result

        method.__name__ = name
        return method

    for name in names.split():
        setattr(cls, name, method_for(name))


def _forward_comparisons(cls: type) -> None:
    def method_for(compare: Any) -> Any:
        return lambda self, other: compare(self.data, _data(other, cls))

    for name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
        setattr(cls, name, method_for(getattr(operator, name)))


class UserList(MutableSequence[Any]):
    __hash__: Any = None

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_data(initlist, UserList))

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + list(_data(other, UserList)))

    def __radd__(self, other: Any) -> Any:
        return type(self)(list(_data(other, UserList)) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data += list(_data(other, UserList))
        return self

    def __imul__(self, n: int) -> Any:
        self.data *= n
        return self

    def copy(self) -> Any:
        return type(self)(self)

    def __copy__(self) -> Any:
        result = type(self).__new__(type(self))
        vars(result).update(vars(self), data=self.data[:])
        return result


_forward_comparisons(UserList)
_forward(UserList, "__contains__ __repr__ append clear count index pop remove reverse sort")
_forward(UserList, "extend", unwrap=True)
_forward(UserList, "__mul__ __rmul__", rewrap=True)


class UserString(Sequence[Any]):
    maketrans = staticmethod(str.maketrans)

    def __init__(self, seq: object) -> None:
        self.data = seq if isinstance(seq, str) else str(seq)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __add__(self, other: object) -> Any:
        return type(self)(self.data + str(other))

    def __radd__(self, other: object) -> Any:
        return type(self)(str(other) + self.data)

    def __rmod__(self, template: object) -> Any:
        return type(self)(str(template) % self)

    def __getnewargs__(self) -> tuple[str]:
        return (self.data,)


_forward_comparisons(UserString)
_forward(
    UserString,
    "__hash__ __repr__ __str__ encode endswith format format_map index isalnum isalpha isascii isdecimal isdigit "
    "isidentifier islower isnumeric isprintable isspace istitle isupper join partition rindex rpartition rsplit "
    "split splitlines startswith",
)
_forward(UserString, "__contains__ count find rfind", unwrap=True)
_forward(UserString, "removeprefix removesuffix replace", rewrap=True, unwrap=True)
_forward(
    UserString,
    "__mod__ __mul__ __rmul__ capitalize casefold center expandtabs ljust lower lstrip rjust rstrip strip swapcase "
    "title translate upper zfill",
    rewrap=True,
)
