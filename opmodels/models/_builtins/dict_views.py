"""What a dict's `keys`, `values` and `items` return."""

from typing import Any

from _prim import MISSING, exact, get_slot, is_instance, new_object, same, set_slot, table_get, type_of
from _prim.collections import walk_items, walk_keys, walk_values

from . import view_operators
from .dict_iterators import dict_reverseiterator
from .display import describe_items, show
from .proxies import mappingproxy
from .support import attribute, refuse_instance, type_name


def new_view(cls: Any, table: Any) -> Any:
    view = new_object(cls)
    set_slot(view, "table", table)
    return view


def _length(view: Any) -> int:
    return len(get_slot(view, "table"))


def _show(view: Any) -> str:
    return show(view, describe_items, type_name(view) + "([", "])", "...")


_MAPPING = attribute(lambda view: mappingproxy(get_slot(view, "table")))


def _set_operator(name: str, reflected: bool = False) -> Any:
    """Make a method that keys and items share. Few programs call one, so its code is loaded then."""

    def operate(view: Any, other: Any, /) -> Any:
        return view_operators.OPERATORS[name](*((other, view) if reflected else (view, other)))

    return operate


_COMPARISONS = [_set_operator(name) for name in ("==", "!=", "<", "<=", ">", ">=", "isdisjoint")]
_ALGEBRA = [_set_operator(name, reflected) for reflected in (False, True) for name in ("&", "|", "-", "^")]


class dict_keys:
    __slots__ = ()
    __hash__: Any = None
    __new__: Any = refuse_instance
    __len__, __repr__, mapping = _length, _show, _MAPPING
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__, isdisjoint = _COMPARISONS
    __and__, __or__, __sub__, __xor__, __rand__, __ror__, __rsub__, __rxor__ = _ALGEBRA

    def __iter__(self) -> Any:
        return walk_keys(get_slot(self, "table"))

    def __reversed__(self) -> Any:
        return dict_reverseiterator(get_slot(self, "table"), 0)

    def __contains__(self, key: Any, /) -> bool:
        return key in get_slot(self, "table")


class dict_values:
    __slots__ = ()
    __new__: Any = refuse_instance
    __len__, __repr__, mapping = _length, _show, _MAPPING

    def __iter__(self) -> Any:
        return walk_values(get_slot(self, "table"))

    def __reversed__(self) -> Any:
        return dict_reverseiterator(get_slot(self, "table"), 1)


class dict_items:
    __slots__ = ()
    __hash__: Any = None
    __new__: Any = refuse_instance
    __len__, __repr__, mapping = _length, _show, _MAPPING
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__, isdisjoint = _COMPARISONS
    __and__, __or__, __sub__, __xor__, __rand__, __ror__, __rsub__, __rxor__ = _ALGEBRA

    def __iter__(self) -> Any:
        return walk_items(get_slot(self, "table"))

    def __reversed__(self) -> Any:
        return dict_reverseiterator(get_slot(self, "table"), None)

    def __contains__(self, entry: Any, /) -> bool:
        if not is_instance(entry, tuple) or len(exact(entry)) != 2:
            return False
        key, value = exact(entry)
        found = table_get(get_slot(self, "table"), key)
        return found is not MISSING and same(found, value)


def is_set_view(value: Any) -> bool:
    return type_of(value) is dict_keys or type_of(value) is dict_items
