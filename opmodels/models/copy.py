"""Shallow and deep copies."""

from typing import Any

import _prim
from _prim.collections import walk_members

from ..product._import import modules

__all__ = ["Error", "copy", "deepcopy", "replace"]


class Error(Exception):
    pass


error = Error

# fmt: off
_UNCHANGING = (
    "NoneType", "NotImplementedType", "ellipsis", "complex", "range", "property", "function",
    "builtin_function_or_method", "code", "ReferenceType",
)
# fmt: on

# A memo's keys are addresses, which are costly to model. One that we make keeps its entries under this key.
_OURS = 0


def _is_builtin(cls: Any, names: tuple[str, ...]) -> bool:
    return cls.__name__ in names and cls.__module__ in ("builtins", "weakref")


def _is_atom(value: Any) -> bool:
    cls = _prim.type_of(value)
    if cls is int or cls is str or cls is float or cls is bool or cls is bytes:
        return True
    return _prim.is_instance(value, type) or _is_builtin(cls, _UNCHANGING)


def copy(x: Any) -> Any:
    return _prim.each(_shallow, x)


def _shallow(value: Any) -> Any:
    cls = _prim.type_of(value)
    if cls is list:
        return value[:]
    if cls is dict or cls is set or _is_builtin(cls, ("bytearray",)):
        return value.copy()
    if cls is tuple or cls is frozenset or cls is slice or _is_atom(value):
        return value
    own = _prim.get_attribute(cls, "__copy__", None)
    return _rebuild(value, None) if own is None else own(value)


def deepcopy(x: Any, memo: dict[Any, Any] | None = None) -> Any:
    return _deep(x, {_OURS: {}} if memo is None else memo)


def _deep(value: Any, memo: Any) -> Any:
    return value if memo is None else _prim.each(lambda one: _prim.call_in_frames(1, _deep_one, one, memo), value)


def _remember(value: Any, result: Any, memo: Any) -> Any:
    if memo is None or result is value:
        return result
    if _OURS not in memo:
        memo[id(value)] = result
        memo.setdefault(id(memo), []).append(value)
    elif _prim.type_of(value) is not tuple:
        memo[_OURS][_prim.identity(value)] = result
    return result


def _recall(value: Any, memo: dict[Any, Any]) -> Any:
    if _OURS not in memo:
        return memo.get(id(value), _prim.MISSING)
    if _prim.type_of(value) is tuple:
        return _prim.MISSING
    known = _prim.table_get(memo[_OURS], _prim.identity(value))
    return _prim.table_get(memo, id(value)) if known is _prim.MISSING and len(memo) > 1 else known


def _deep_one(value: Any, memo: dict[Any, Any]) -> Any:
    if _is_atom(value):
        return value
    cls = _prim.type_of(value)
    if _is_builtin(cls, ("method",)):
        return _prim.bind(value.__func__, _deep(value.__self__, memo))
    known = _recall(value, memo)
    if known is not _prim.MISSING:
        return known
    if cls is list or cls is tuple or cls is dict:
        return _prim.call_in_frames(1, _deep_container, value, memo)
    own = _prim.get_attribute(value, "__deepcopy__", None)
    result = _prim.call_in_frames(1, _rebuild, value, memo) if own is None else own(memo)
    return result if _OURS not in memo and id(value) in memo else _remember(value, result, memo)


def _deep_container(value: Any, memo: dict[Any, Any]) -> Any:
    if _prim.type_of(value) is dict:
        result = _remember(value, {}, memo)
        for key, item in value.items():
            result[_deep(key, memo)] = _deep(item, memo)
        return result
    is_list = _prim.type_of(value) is list
    result = _remember(value, [], memo) if is_list else []
    _prim.list_replace(result, _prim.build_list(len(value), lambda index: _deep(value[index], memo)))
    if is_list:
        return result
    made = _prim.to_tuple(result)
    is_unchanged = made is value
    return value if _prim.is_concrete(is_unchanged) and is_unchanged else _remember(value, made, memo)


def _rebuild(value: Any, memo: Any) -> Any:
    """Copy by the pickle protocol: deeply if there is a memo."""
    cls = _prim.type_of(value)
    recipe: Any
    if "copyreg" in modules and cls in modules["copyreg"].dispatch_table:
        recipe = modules["copyreg"].dispatch_table[cls](value)
    elif _prim.is_instance(value, (set, frozenset)) and cls.__reduce__ in (object.__reduce__, set.__reduce__):
        members = _prim.exact(value).copy() if memo is None else _prim.to_list(walk_members(_prim.exact(value)))
        recipe = cls, (members,), value.__getstate__()
    elif (reduce := _prim.get_attribute(value, "__reduce_ex__", None)) is not None:
        recipe = reduce(4)
    elif (reduce := _prim.get_attribute(value, "__reduce__", None)) is not None:
        recipe = reduce()
    else:
        raise Error(f"un({'shallow' if memo is None else 'deep'})copyable object of type {cls}")
    if _prim.is_instance(recipe, str):
        return value
    if not 2 <= len(recipe) <= 5:
        raise TypeError("a copy needs a recipe of 2 to 5 items")
    state, items, pairs = (*recipe, None, None, None)[2:5]
    result = _remember(value, recipe[0](*[_deep(argument, memo) for argument in recipe[1]]), memo)
    if state is not None:
        _restore(result, _deep(state, memo))
    if items is not None:
        for item in items:
            result.append(_deep(item, memo))
    if pairs is not None:
        for key, item in pairs:
            result[_deep(key, memo)] = _deep(item, memo)
    return result


def _restore(target: Any, state: Any) -> None:
    if hasattr(target, "__setstate__"):
        target.__setstate__(state)
        return
    attributes, slots = state if _prim.is_instance(state, tuple) and len(state) == 2 else (state, None)
    if attributes is not None:
        target.__dict__.update(attributes)
    for name, value in (slots or {}).items():
        _prim.set_attribute(target, name, value)


def replace(obj: Any, /, **changes: Any) -> Any:
    method = _prim.get_attribute(obj.__class__, "__replace__", None)
    if method is None:
        raise TypeError(f"replace() does not support {obj.__class__.__name__} objects")
    return method(obj, **changes)
