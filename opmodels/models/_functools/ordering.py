"""`total_ordering` and `cmp_to_key`."""

from typing import Any

import _prim

__name__ = "functools"

_COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__")


def _derived(name: str, root: str) -> Any:
    same_side = name[2] == root[2]
    allows_equal = name[3] == "e"
    # Negating a comparison flips both its side and whether it allows equality.
    needs_equality = same_side or name[3] == root[3]

    def compare(self: Any, other: Any) -> Any:
        result = _prim.get_attribute(_prim.type_of(self), root)(self, other)
        if result is NotImplemented:
            return result
        if not same_side:
            result = not result
        if not needs_equality:
            return result
        return result or self == other if allows_equal else result and self != other

    compare.__name__ = name
    return compare


def total_ordering(cls: Any) -> Any:
    written = [name for name in _COMPARISONS if _prim.lookup(cls, name) is not _prim.lookup(object, name)]
    if not written:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _COMPARISONS:
        if name not in written:
            _prim.set_attribute(cls, name, _derived(name, written[0]))
    return cls


class KeyWrapper:
    __slots__ = ("_compare", "obj")

    def __init__(self, compare: Any, obj: Any) -> None:
        self._compare = compare
        self.obj = obj

    def __call__(self, obj: Any) -> Any:
        return KeyWrapper(self._compare, obj)

    def _order(self, other: Any) -> Any:
        if _prim.type_of(other) is not KeyWrapper:
            raise TypeError("other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        return self._order(other) < 0

    def __le__(self, other: Any) -> Any:
        return self._order(other) <= 0

    def __gt__(self, other: Any) -> Any:
        return self._order(other) > 0

    def __ge__(self, other: Any) -> Any:
        return self._order(other) >= 0

    def __eq__(self, other: Any) -> Any:
        return self._order(other) == 0


def cmp_to_key(mycmp: Any) -> Any:
    return KeyWrapper(mycmp, None)
