"""`OrderedDict`: a dict whose own table is reordered."""

from typing import Any

import _prim

from .._recursion import guarded_repr
from ._updating import update_mapping

__name__ = "collections"


def _moves(ordered: object) -> int:
    """Count the removals and moves so far. With the length, that tells an iterator of any change."""
    return _prim.get_slot(ordered, "moves", 0)


def _take(ordered: object, key: Any) -> Any:
    value = _prim.table_pop(_prim.exact(ordered), key)
    _prim.set_slot(ordered, "moves", _moves(ordered) + (value is not _prim.MISSING))
    return value


def _end_entry(ordered: object, last: bool) -> Any:
    table = _prim.exact(ordered)
    size = _prim.capacity(table)
    for position in range(size - 1, -1, -1) if last else range(size):
        entry = _prim.table_entry(table, position)
        if entry is not _prim.SKIP and entry is not _prim.DONE:
            return entry
    raise KeyError("dictionary is empty")


class odict_iterator:
    """Yields one part of each entry, or both. Like CPython's, it misses a change made at the last entry."""

    def __init__(self, ordered: Any, part: int | None, backward: bool) -> None:
        self._ordered = ordered
        self._part = part
        self._moves = _moves(ordered)
        self._size = self._remaining = len(_prim.exact(ordered))
        self._steps = _prim.capacity(_prim.exact(ordered))
        self._position = self._steps - 1 if backward else 0
        self._direction = -1 if backward else 1

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return _prim.advance(self)

    def __step__(self) -> Any:
        table, position = _prim.exact(self._ordered), self._position
        self._position = position + self._direction
        if not 0 <= position < self._steps:
            return _prim.DONE
        if _moves(self._ordered) != self._moves or len(table) != self._size:
            if self._remaining == 0:
                return _prim.DONE
            raise RuntimeError("OrderedDict mutated during iteration")
        entry = _prim.table_entry(table, position)
        if entry is _prim.SKIP or entry is _prim.DONE:
            return _prim.SKIP
        self._remaining -= 1
        return entry if self._part is None else entry[self._part]


def _view_class(name: str, plain: Any, part: int | None) -> Any:
    def __iter__(self: Any) -> Any:
        return odict_iterator(_prim.get_slot(self, "ordered"), part, False)

    def __reversed__(self: Any) -> Any:
        return odict_iterator(_prim.get_slot(self, "ordered"), part, True)

    def __repr__(self: Any) -> str:
        return f"{name}({list(self)!r})"

    methods = {"__iter__": __iter__, "__reversed__": __reversed__, "__repr__": __repr__}
    return _prim.new_class(type, name, (type(plain),), {"__module__": "builtins", "__slots__": (), **methods})


def _view(cls: Any, plain: Any, ordered: Any) -> Any:
    """Make a view that iterates in this module's way, and is otherwise the plain dict's."""
    view = _prim.new_object(cls)
    for name in _prim.slot_names(plain):
        _prim.set_slot(view, name, _prim.get_slot(plain, name))
    _prim.set_slot(view, "ordered", ordered)
    return view


_keys = _view_class("odict_keys", {}.keys(), 0)
_values = _view_class("odict_values", {}.values(), 1)
_items = _view_class("odict_items", {}.items(), None)


class OrderedDict(dict[Any, Any]):
    def __init__(self, other: Any = (), /, **keywords: Any) -> None:
        update_mapping(self, other, keywords)

    def update(self, other: Any = (), /, **keywords: Any) -> None:  # type: ignore[override]
        update_mapping(self, other, keywords)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:  # type: ignore[override]
        ordered = cls()
        for key in iterable:
            ordered[key] = value
        return ordered

    def __delitem__(self, key: Any, /) -> None:
        OrderedDict.pop(self, key)

    def pop(self, key: Any, default: Any = _prim.MISSING) -> Any:
        value = _take(self, key)
        if value is not _prim.MISSING:
            return value
        if default is _prim.MISSING:
            raise KeyError(key)
        return default

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        entry = _end_entry(self, last)
        _take(self, entry[0])
        return entry

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def clear(self) -> None:
        _prim.table_clear(_prim.exact(self))
        _prim.set_slot(self, "moves", _moves(self) + 1)

    def move_to_end(self, key: Any, last: bool = True) -> None:
        table = _prim.exact(self)
        if key not in table:
            raise KeyError(key)
        # Moving the entry that is already there is no change to an iterator.
        if _prim.same(_end_entry(self, last)[0], key):
            return
        if _prim.type_of(key) not in (int, str):
            key = [stored for stored in table if _prim.same(stored, key)][0]
        value = _take(self, key)
        if last:
            table[key] = value
        else:
            _prim.table_replace(table, {key: value, **table})

    def __iter__(self) -> Any:
        return odict_iterator(self, 0, False)

    def __reversed__(self) -> Any:
        return odict_iterator(self, 0, True)

    def keys(self) -> Any:
        return _view(_keys, dict.keys(self), self)

    def values(self) -> Any:
        return _view(_values, dict.values(self), self)

    def items(self) -> Any:
        return _view(_items, dict.items(self), self)

    def copy(self) -> Any:
        result = type(self)()
        if type(self) is OrderedDict:
            _prim.table_replace(_prim.exact(result), _prim.exact(self))
        else:
            update_mapping(result, self, {})
        return result

    def __eq__(self, other: Any, /) -> bool:
        if not _prim.is_instance(other, dict):
            return NotImplemented
        mine, theirs = _prim.exact(self), _prim.exact(other)
        return mine == theirs and (not _prim.is_instance(other, OrderedDict) or list(mine) == list(theirs))

    def __ne__(self, other: Any, /) -> bool:
        return not OrderedDict.__eq__(self, other) if _prim.is_instance(other, dict) else NotImplemented

    def __ior__(self, other: Any, /) -> Any:
        update_mapping(self, other, {})
        return self

    def __or__(self, other: Any, /) -> Any:
        return OrderedDict.__ior__(type(self)(self), other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any, /) -> Any:
        return OrderedDict.__ior__(type(self)(other), self) if isinstance(other, dict) else NotImplemented

    def __reduce__(self) -> Any:
        return type(self), (), self.__getstate__(), None, iter(self.items())

    def __repr__(self) -> str:
        return guarded_repr(self, lambda self: f"{type(self).__name__}({repr(dict(self.items())) if self else ''})")
