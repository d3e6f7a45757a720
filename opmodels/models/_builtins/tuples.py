"""`tuple`."""

from typing import Any

from _prim import MISSING, box, exact, hash_of, is_instance, iterate, to_tuple

from .aliases import GenericAlias
from .display import describe_items, enclose
from .sequences import count_of, find_between, get_item, repetitions
from .support import check_new, type_name

__all__ = ["tuple"]


class tuple:
    def __new__(cls, items: Any = (), /) -> Any:
        check_new(tuple, cls)
        return box(cls, to_tuple(items))

    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, item)

    def count(self, value: Any, /) -> int:
        return count_of(self, value)

    def index(self, value: Any, start: Any = MISSING, stop: Any = MISSING, /) -> int:
        position = find_between(self, value, start, stop)
        if position < 0:
            raise ValueError("tuple.index(x): x not in tuple")
        return position

    def __len__(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return iterate(self)

    def __contains__(self, value: Any, /) -> bool:
        return value in self

    def __getitem__(self, key: Any, /) -> Any:
        return get_item(self, key, "tuple")

    def __add__(self, other: Any, /) -> Any:
        if not is_instance(other, tuple):
            raise TypeError(f'can only concatenate tuple (not "{type_name(other)}") to tuple')
        return self + exact(other)

    def __mul__(self, count: Any, /) -> Any:
        return self * repetitions(count)

    __rmul__ = __mul__

    def __eq__(self, other: Any, /) -> Any:
        return self == exact(other) if is_instance(other, tuple) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return self != exact(other) if is_instance(other, tuple) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return self < exact(other) if is_instance(other, tuple) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return self <= exact(other) if is_instance(other, tuple) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return self > exact(other) if is_instance(other, tuple) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return self >= exact(other) if is_instance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash_of(self)

    def __repr__(self) -> str:
        return enclose("(", describe_items(self), ",)" if len(self) == 1 else ")")

    def __getnewargs__(self) -> Any:
        return (self,)
