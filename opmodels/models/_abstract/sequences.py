"""`Sequence` and `MutableSequence`."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterator
from typing import Any

import _prim

from .._builtins.support import deprecate
from .basics import abstract
from .containers import Collection, Reversible

__name__ = "collections.abc"

_BYTE_STRING = "'collections.abc.ByteString' is deprecated and slated for removal in Python 3.14"
_MUTABLE = {"list": "builtins", "bytearray": "builtins", "deque": "collections", "array": "array"}


def _walk(sequence: Any, index: int) -> Iterator[tuple[int, Any]]:
    """Yield each index from a start with its item, until the sequence refuses one."""
    while True:
        try:
            item = sequence[index]
        except IndexError:
            return
        yield index, item
        index += 1


@abstract(Reversible, Collection)
class Sequence:
    _abc_pattern = "sequence"
    _abc_known = {**_MUTABLE, **Reversible._abc_known, "range": "builtins"}

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Iterator[Any]:
        return (item for _, item in _walk(self, 0))

    def __reversed__(self: Any) -> Iterator[Any]:
        size = len(self)
        for offset in range(size):
            yield self[size - 1 - offset]

    def __contains__(self, value: object) -> bool:
        for item in self:
            if _prim.same(item, value):
                return True
        return False

    def index(self: Any, value: object, start: int = 0, stop: int | None = None) -> int:
        if start is not None and start < 0:
            start = max(start + len(self), 0)
        if stop is not None and stop < 0:
            stop += len(self)
        if stop is None or start < stop:
            for index, item in _walk(self, start):
                if _prim.same(item, value):
                    return index
                if index + 1 == stop:
                    break
        raise ValueError

    def count(self, value: object) -> int:
        total = 0
        for item in self:
            total += _prim.same(item, value)
        return total


@abstract(Sequence)
class MutableSequence:
    _abc_known = _MUTABLE

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self: Any, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self: Any, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self: Any, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self: Any, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while True:
            try:
                self.pop()
            except IndexError:
                return

    def reverse(self: Any) -> None:
        last = len(self) - 1
        for low in range((last + 1) // 2):
            self[low], self[last - low] = self[last - low], self[low]


class _DeprecateByteStringMeta(ABCMeta):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        if name != "ByteString":
            deprecate(_BYTE_STRING)
        return super().__new__(mcls, name, bases, namespace, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        deprecate(_BYTE_STRING)
        return super().__instancecheck__(instance)


@abstract(Sequence, metaclass=_DeprecateByteStringMeta)
class ByteString:
    _abc_known = {"bytes": "builtins", "bytearray": "builtins"}


@abstract(matches=("__buffer__",))
class Buffer:
    _abc_known = {**ByteString._abc_known, "memoryview": "builtins", "array": "array"}

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError
