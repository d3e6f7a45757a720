"""`deque`.

The items are those of a list from `head` on. A short deque, or one whose length is symbolic, keeps `head` at 0 and
shifts the list, so that every position stays concrete. A long concrete one moves `head`, to be as fast as CPython's.
`symex/src/shortcuts/deques.rs` works on the same store.
"""

from types import GenericAlias
from typing import Any

import _prim

from .._builtins.support import refuse_placeholder
from .._recursion import guarded_repr

__name__ = "collections"

_LONG = 32


class _Store:
    __slots__ = ("items", "head", "limit", "changes")

    def __init__(self) -> None:
        self.items: list[Any] = []
        self.head = 0
        self.limit: Any = None
        self.changes = 0

    def flat(self) -> list[Any]:
        """Return the live list, holding exactly the items."""
        if self.head:
            _prim.list_replace(self.items, self.items[self.head :])
            self.head = 0
        return self.items

    def is_long(self) -> bool:
        size = len(self.items)
        return _prim.is_concrete(size) and _prim.is_concrete(self.head) and size - self.head > _LONG

    def push(self, item: Any) -> None:
        self.changes += 1
        _prim.list_append(self.items, item)
        if self.limit is not None and len(self.items) - self.head > self.limit:
            self.drop_first()

    def push_first(self, item: Any) -> None:
        self.changes += 1
        items = self.items
        if self.is_long():
            if not self.head:
                self.head = len(items)
                _prim.list_replace(items, [None] * len(items) + items)
            self.head -= 1
            items[self.head] = item
        else:
            _prim.list_replace(items, [item] + self.flat())
        if self.limit is not None and len(items) - self.head > self.limit:
            _prim.list_truncate(items, len(items) - 1)

    def drop_first(self) -> None:
        if self.is_long() and self.head < 4 * (len(self.items) - self.head):
            self.head += 1
        else:
            _prim.list_replace(self.items, self.items[self.head + 1 :])
            self.head = 0

    def replace(self, items: list[Any]) -> None:
        self.changes += 1
        if self.limit is not None and len(items) > self.limit:
            items = items[len(items) - self.limit :]
        _prim.list_replace(self.items, items)
        self.head = 0

    def place(self, index: Any) -> int:
        """Check an index, and return its place in the list."""
        if _prim.type_of(index) is not int:
            if _prim.lookup(_prim.type_of(index), "__index__") is _prim.MISSING:
                raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
            index = _prim.to_index(index)
        size = len(self.items) - self.head
        if not -size <= index < size:
            raise IndexError("deque index out of range")
        return index if index < 0 else index + self.head

    def unchanged_by(self, search: Any, value: Any) -> Any:
        changes = self.changes
        result = search(self.flat()[:], value)
        if self.changes != changes and result is not True:
            raise RuntimeError("deque mutated during iteration")
        return result

    def find(self, value: Any, start: int, stop: int, complaint: type[Exception]) -> int:
        changes = self.changes
        items = self.flat()[:]
        for index in range(len(items)):
            if start <= index < stop and _prim.same(items[index], value):
                return index
            if self.changes != changes:
                raise complaint("deque mutated during iteration")
        raise ValueError(_absent(value))


class _NoStore:
    """What a method finds when it is called on something other than a deque."""

    def __getattr__(self, name: str) -> Any:
        raise TypeError("descriptor for 'collections.deque' objects doesn't apply to this object")


_NO_STORE = _NoStore()


def _absent(value: Any) -> str:
    if _prim.type_of(value) in (int, float, str):
        return _prim.lazy(lambda value: f"{value!r} is not in deque", value)
    return f"{value!r} is not in deque"


class _deque_iterator:
    __slots__ = ("_store", "_changes", "_size", "_position", "_backward")

    def __init__(self, queue: Any, /) -> None:
        store = _store(queue)
        self._backward = _prim.type_of(self) is _deque_reverse_iterator
        self._store = store
        self._changes = store.changes
        self._size = len(store.items) - store.head
        self._position = 0

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return _prim.advance(self)

    def __step__(self) -> Any:
        store, position = self._store, self._position
        self._position = position + 1
        # Only the reverse iterator notices its end before it notices a change.
        if store.changes != self._changes and not (self._backward and position >= self._size):
            raise RuntimeError("deque mutated during iteration")
        if position >= self._size:
            return _prim.DONE
        return store.items[-1 - position if self._backward else store.head + position]

    def __length_hint__(self) -> int:
        return max(self._size - self._position, 0)


class _deque_reverse_iterator(_deque_iterator):
    __slots__ = ()


def _store(queue: Any) -> _Store:
    return _prim.get_slot(queue, "store", _NO_STORE)


def _items(queue: Any) -> list[Any]:
    return _store(queue).flat()


class deque:
    __slots__ = ("__weakref__",)
    __hash__: Any = None
    _abc_pattern = "sequence"

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = _prim.new_object(cls)
        _prim.set_slot(self, "store", _Store())
        return self

    def __init__(self, iterable: Any = (), maxlen: Any = None) -> None:
        if maxlen is not None:
            if not _prim.is_instance(maxlen, int):
                refuse_placeholder(maxlen)
                raise TypeError("an integer is required")
            maxlen = _size(maxlen)
            if maxlen < 0:
                raise ValueError("maxlen must be non-negative")
        store = _store(self)
        store.limit = maxlen
        store.replace([])
        if _prim.type_of(iterable) in (list, tuple):
            store.replace(_prim.to_list(iterable))
        else:
            deque.extend(self, iterable)

    @property
    def maxlen(self) -> int | None:
        return _store(self).limit

    def __len__(self) -> int:
        store = _prim.get_slot(self, "store", _NO_STORE)
        return len(store.items) - store.head

    def append(self, item: Any, /) -> None:
        _prim.get_slot(self, "store", _NO_STORE).push(item)

    def appendleft(self, item: Any, /) -> None:
        _prim.get_slot(self, "store", _NO_STORE).push_first(item)

    def pop(self) -> Any:
        store = _prim.get_slot(self, "store", _NO_STORE)
        items = store.items
        if len(items) <= store.head:
            raise IndexError("pop from an empty deque")
        item = items[-1]
        store.changes += 1
        _prim.list_truncate(items, len(items) - 1)
        return item

    def popleft(self) -> Any:
        store = _prim.get_slot(self, "store", _NO_STORE)
        if len(store.items) <= store.head:
            raise IndexError("pop from an empty deque")
        item = store.items[store.head]
        store.changes += 1
        store.drop_first()
        return item

    def extend(self, iterable: Any, /) -> None:
        store = _store(self)
        for item in store.flat()[:] if iterable is self else iterable:
            store.push(item)

    def extendleft(self, iterable: Any, /) -> None:
        store = _store(self)
        for item in store.flat()[:] if iterable is self else iterable:
            store.push_first(item)

    def insert(self, index: Any, value: Any, /) -> None:
        index = _size(index)
        store = _store(self)
        if len(store.flat()) == store.limit:
            raise IndexError("deque already at its maximum size")
        store.changes += 1
        store.items.insert(index, value)

    def clear(self) -> None:
        if _items(self):
            _store(self).replace([])

    def rotate(self, n: Any = 1, /) -> None:
        n = _size(n)
        items = _items(self)
        if len(items) > 1:
            cut = -n if _prim.is_concrete(n) and -2 <= n <= 2 else -n % len(items)
            _store(self).replace(items[cut:] + items[:cut])

    def reverse(self) -> None:
        _store(self).replace(_items(self)[::-1])

    def count(self, value: Any, /) -> int:
        return _store(self).unchanged_by(list.count, value)

    def __contains__(self, value: Any, /) -> bool:
        return _store(self).unchanged_by(list.__contains__, value)

    def index(self, value: Any, start: Any = 0, stop: Any = _prim.MISSING, /) -> int:
        size = len(_items(self))
        start = _prim.to_index(start)
        stop = size if stop is _prim.MISSING else _prim.to_index(stop)
        start = start + size if start < 0 else start
        return _store(self).find(value, start, stop + size if stop < 0 else stop, RuntimeError)

    def remove(self, value: Any, /) -> None:
        deque.__delitem__(self, _store(self).find(value, 0, len(_items(self)), IndexError))

    def __getitem__(self, index: Any, /) -> Any:
        store = _prim.get_slot(self, "store", _NO_STORE)
        return store.items[store.place(index)]

    def __setitem__(self, index: Any, value: Any, /) -> None:
        store = _store(self)
        store.items[store.place(index)] = value

    def __delitem__(self, index: Any, /) -> None:
        store = _store(self)
        del store.items[store.place(index)]
        store.changes += 1

    def __iter__(self) -> Any:
        return _deque_iterator(self)

    def __reversed__(self) -> Any:
        return _deque_reverse_iterator(self)

    def copy(self) -> Any:
        limit = _store(self).limit
        source = _items(self) if type(self) is deque else self
        return type(self)(source) if limit is None else type(self)(source, limit)

    __copy__ = copy

    def __add__(self, other: Any, /) -> Any:
        if not isinstance(other, deque):
            raise TypeError(f'can only concatenate deque (not "{type(other).__name__}") to deque')
        return deque.__iadd__(deque.copy(self), other)

    def __iadd__(self, other: Any, /) -> Any:
        deque.extend(self, other)
        return self

    def __mul__(self, count: Any, /) -> Any:
        return deque.__imul__(deque.copy(self), count)

    __rmul__ = __mul__

    def __imul__(self, count: Any, /) -> Any:
        store = _store(self)
        count = _size(count)
        store.replace(store.flat() * (count if store.limit is None else min(count, store.limit)))
        return self

    def __eq__(self, other: Any, /) -> bool:
        return _items(self) == _items(other) if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: Any, /) -> bool:
        return _items(self) < _items(other) if isinstance(other, deque) else NotImplemented

    def __le__(self, other: Any, /) -> bool:
        return _items(self) <= _items(other) if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: Any, /) -> bool:
        return _items(self) > _items(other) if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: Any, /) -> bool:
        return _items(self) >= _items(other) if isinstance(other, deque) else NotImplemented

    def __reduce__(self) -> Any:
        limit = _store(self).limit
        return type(self), () if limit is None else ((), limit), self.__getstate__(), iter(self)

    def __repr__(self) -> str:
        return guarded_repr(self, _describe, "[...]")

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


def _describe(queue: Any) -> str:
    limit = _store(queue).limit
    return f"{type(queue).__name__}({list(queue)!r}{'' if limit is None else f', maxlen={limit}'})"


def _size(value: Any) -> int:
    number = _prim.to_index(value)
    if not -(2**63) <= number < 2**63:
        raise OverflowError("Python int too large to convert to C ssize_t")
    return number
