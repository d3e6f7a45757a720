"""`Set` and `MutableSet`."""

from abc import abstractmethod
from typing import Any

from .basics import Iterable, abstract
from .containers import Collection

__name__ = "collections.abc"

_SETS = ("set", "frozenset", "dict_keys", "dict_items")


def _within(inner: Any, outer: Any) -> bool:
    return len(inner) <= len(outer) and all(item in outer for item in inner)


def _as_set(model: Any, other: Any) -> Any:
    """Return the other operand as a set, or `None` when it is not even iterable."""
    if isinstance(other, Set):
        return other
    return model._from_iterable(other) if isinstance(other, Iterable) else None


@abstract(Collection)
class Set:
    _abc_known = {name: "builtins" for name in _SETS}

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        return cls(it)

    def __le__(self: Any, other: Any) -> bool:
        return _within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self: Any, other: Any) -> bool:
        return _within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self: Any, other: Any) -> bool:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented  # type: ignore[arg-type]

    def __gt__(self: Any, other: Any) -> bool:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented  # type: ignore[arg-type]

    def __eq__(self: Any, other: Any) -> bool:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented  # type: ignore[arg-type]

    def isdisjoint(self: Any, other: Any) -> bool:
        return not any(item in self for item in other)

    def __and__(self: Any, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self: Any, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for part in (self, other) for item in part)

    def __sub__(self: Any, other: Any) -> Any:
        other = _as_set(self, other)
        return NotImplemented if other is None else self._from_iterable(item for item in self if item not in other)

    def __rsub__(self: Any, other: Any) -> Any:
        other = _as_set(self, other)
        return NotImplemented if other is None else self._from_iterable(item for item in other if item not in self)

    def __xor__(self: Any, other: Any) -> Any:
        other = _as_set(self, other)
        return NotImplemented if other is None else (self - other) | (other - self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def _hash(self: Any) -> int:
        return hash(frozenset(self))


@abstract(Set)
class MutableSet:
    _abc_known = {"set": "builtins"}

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self: Any, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self: Any) -> Any:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        while True:
            try:
                self.pop()
            except KeyError:
                return

    def __ior__(self, it: Any) -> Any:
        for item in it:
            self.add(item)
        return self

    def __iand__(self: Any, it: Any) -> Any:
        return MutableSet.__isub__(self, self - it)

    def __isub__(self: Any, it: Any) -> Any:
        for item in list(it) if it is self else it:
            self.discard(item)
        return self

    def __ixor__(self: Any, it: Any) -> Any:
        for item in list(it) if it is self else it if isinstance(it, Set) else self._from_iterable(it):  # type: ignore[union-attr]
            (self.discard if item in self else self.add)(item)
        return self
