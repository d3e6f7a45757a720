"""Weak references, as far as their behaviour does not depend on when an object dies.

Looking up a key is exact, since the caller keeps that key alive. A reference that is followed may be alive or dead: a
proof covers both, and a failure after it is unsupported. So is counting or listing the contents of a weak container.
"""

from types import GenericAlias
from typing import Any, NoReturn

import _prim

from ..product._import import loading
from ._lazy import left_out
from ._unmodelled import leave_out


def __getattr__(name: str) -> Any:
    return left_out("weakref", name)


def _depends_on_lifetime(*arguments: object) -> NoReturn:
    _prim.unsupported("a use of a weak reference that depends on when its target dies")


def _may_live() -> bool:
    if loading.chain or not _prim.is_symbolic_run():
        _depends_on_lifetime()
    return _prim.havoc_bool()


def _referable(target: Any) -> Any:
    cls = type(target)
    slotted = _prim.instance_dict(target) is None and not isinstance(target, (set, frozenset))
    if slotted and cls.__module__ not in ("builtins", "__main__") or cls.__name__ in ("method", "generator"):
        _prim.unsupported(f"a weak reference to a '{cls.__name__}' object")
    if slotted and not any(["__weakref__" in vars(base).get("__slots__", ()) for base in cls.__mro__]):
        if not callable(target) or cls.__module__ != "builtins":
            raise TypeError(f"cannot create weak reference to '{cls.__name__}' object")
    return target


class _Weak:
    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


class ReferenceType(_Weak):
    def __init__(self, target: Any, callback: Any = None, /) -> None:
        _prim.set_slot(self, ".target", _referable(target))
        if callback is not None:
            _depends_on_lifetime()

    def __call__(self) -> Any:
        return _prim.get_slot(self, ".target") if _may_live() else None

    __eq__ = __hash__ = __repr__ = _depends_on_lifetime


ref = ReferenceType


class WeakSet(_Weak):
    def __init__(self, data: Any = None) -> None:
        self._items = {_referable(item) for item in data or ()}

    def add(self, item: Any) -> None:
        self._items.add(_keyed(item))

    def discard(self, item: Any) -> None:
        self._items.discard(_keyed(item))

    def remove(self, item: Any) -> None:
        self._items.remove(_keyed(item))

    def clear(self) -> None:
        self._items.clear()

    def __contains__(self, item: Any) -> bool:
        return _prim.instance_dict(item) is not None and _keyed(item) in self._items

    __len__ = __iter__ = __eq__ = __repr__ = copy = pop = _depends_on_lifetime


def _keyed(key: Any) -> Any:
    """Check a key. One that can equal another object may find an entry whose own key is dead."""
    if _prim.lookup(type(_referable(key)), "__eq__") is not _prim.lookup(object, "__eq__"):
        _depends_on_lifetime()
    return key


class WeakKeyDictionary(_Weak):
    def __init__(self, dict: Any = None) -> None:
        self._entries = {_keyed(key): dict[key] for key in dict or ()}

    def __getitem__(self, key: Any) -> Any:
        return self._entries[_keyed(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._entries[_keyed(key)] = value

    def __delitem__(self, key: Any) -> None:
        del self._entries[_keyed(key)]

    def __contains__(self, key: Any) -> bool:
        return _prim.instance_dict(key) is not None and _keyed(key) in self._entries

    def get(self, key: Any, default: Any = None) -> Any:
        return self._entries.get(_keyed(key), default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self._entries.setdefault(_keyed(key), default)

    def pop(self, key: Any, *args: Any) -> Any:
        return self._entries.pop(_keyed(key), *args)

    def clear(self) -> None:
        self._entries.clear()

    __len__ = __iter__ = __eq__ = __repr__ = copy = items = keys = values = popitem = _depends_on_lifetime


class WeakValueDictionary(_Weak):
    def __init__(self) -> None:
        self._entries: dict[Any, Any] = {}

    def __setitem__(self, key: Any, value: Any) -> None:
        self._entries[key] = _referable(value)

    def _has(self, key: Any) -> bool:
        if key in self._entries and not _may_live():
            del self._entries[key]
        return key in self._entries

    __contains__ = _has

    def __getitem__(self, key: Any) -> Any:
        if not self._has(key):
            raise KeyError(key)
        return self._entries[key]

    def __delitem__(self, key: Any) -> None:
        self._has(key)
        del self._entries[key]

    def get(self, key: Any, default: Any = None) -> Any:
        return self._entries[key] if self._has(key) else default

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if not self._has(key):
            self._entries[key] = _referable(default)
        return self._entries[key]

    def pop(self, key: Any, *args: Any) -> Any:
        self._has(key)
        return self._entries.pop(key, *args)

    def clear(self) -> None:
        self._entries.clear()

    __len__ = __iter__ = __eq__ = __repr__ = copy = items = keys = values = popitem = _depends_on_lifetime


leave_out(WeakKeyDictionary, "update keyrefs __or__ __ior__")
leave_out(WeakValueDictionary, "update valuerefs itervaluerefs __or__ __ior__")
leave_out(
    WeakSet,
    "update union difference difference_update intersection intersection_update isdisjoint issubset issuperset "
    "symmetric_difference symmetric_difference_update __and__ __or__ __sub__ __xor__ __le__ __lt__ __ge__ __gt__",
)
