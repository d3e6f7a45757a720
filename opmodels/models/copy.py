"""Shallow and deep copies."""

from typing import Any

import _prim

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
_UNCOPYABLE = ("generator", "coroutine", "async_generator", "module", "mappingproxy", "memoryview")

# A memo's keys are addresses, which are costly to model. Our own entries go in a table under a key that is none.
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
    shared = {} if memo is None else memo
    if _OURS not in shared:
        shared[_OURS] = {}
    return _deep(x, shared)


def _deep(value: Any, memo: Any) -> Any:
    return value if memo is None else _prim.each(lambda one: _deep_one(one, memo), value)


def _remember(value: Any, result: Any, memo: Any) -> Any:
    if memo is not None and not _prim.is_instance(value, tuple):
        memo[_OURS][_prim.identity(value)] = result
    return result


def _deep_one(value: Any, memo: dict[Any, Any]) -> Any:
    if _is_atom(value):
        return value
    cls = _prim.type_of(value)
    if cls is tuple:
        return _prim.to_tuple(_prim.build_list(len(value), lambda index: _deep(value[index], memo)))
    if cls.__name__ == "method" and cls.__module__ == "builtins":
        return _prim.bind(value.__func__, _deep(value.__self__, memo))

    known = _prim.table_get(memo[_OURS], _prim.identity(value))
    if known is _prim.MISSING and len(memo) > 1:
        known = _prim.table_get(memo, id(value))
    if known is not _prim.MISSING:
        return known

    if cls is list:
        result = _remember(value, [], memo)
        _prim.list_replace(result, _prim.build_list(len(value), lambda index: _deep(value[index], memo)))
        return result
    if cls is dict:
        result = _remember(value, {}, memo)
        for key, item in value.items():
            result[_deep(key, memo)] = _deep(item, memo)
        return result
    own = _prim.get_attribute(value, "__deepcopy__", None)
    return _remember(value, _rebuild(value, memo) if own is None else own(memo), memo)


def _rebuild(value: Any, memo: Any) -> Any:
    """Copy by the pickle protocol: deeply if there is a memo."""
    cls = _prim.type_of(value)
    if _is_builtin(cls, _UNCOPYABLE):
        raise TypeError(f"cannot pickle '{cls.__name__}' object")
    if _prim.lookup(cls, "__step__") is not _prim.MISSING:
        _prim.unsupported(f"copying a '{cls.__name__}' iterator")
    recipe: Any
    if "copyreg" in modules and cls in modules["copyreg"].dispatch_table:
        recipe = modules["copyreg"].dispatch_table[cls](value)
    elif _prim.is_instance(value, (set, frozenset)) and cls.__reduce__ in (object.__reduce__, set.__reduce__):
        recipe = cls, (_prim.exact(value).copy() if memo is None else list(value),), _prim.instance_dict(value) or None
    else:
        recipe = value.__reduce_ex__(4)
    if _prim.is_instance(recipe, str):
        return value
    if not 2 <= len(recipe) <= 5:
        raise TypeError("a copy needs a recipe of 2 to 5 items")
    state, items, pairs = (*recipe, None, None, None)[2:5]
    result = _remember(value, recipe[0](*_deep(recipe[1], memo)), memo)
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
