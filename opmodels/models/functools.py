"""Higher-order functions."""

from collections.abc import Callable
from typing import Any

import _prim

from ..product._import.placeholders import placeholder
from ._lazy import find, names

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

_PARTS: dict[str, tuple[str, ...]] = {
    "_functools.caches": ("lru_cache", "cache", "cached_property"),
    "_functools.partials": ("partial", "partialmethod"),
    "_functools.ordering": ("total_ordering", "cmp_to_key"),
    "_functools.dispatch": ("singledispatch", "singledispatchmethod"),
}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["reduce", "update_wrapper", "wraps", "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES"] + names(_PARTS)
    if name == "_CacheInfo":
        return _prim.load_model("_functools.caches").info_class()
    return find("functools", _PARTS, name)


def reduce(function: Any, iterable: Any, initial: Any = _prim.MISSING, /) -> Any:
    try:
        items = _prim.iterate(iterable)
    except TypeError:
        raise TypeError("reduce() arg 2 must support iteration") from None
    total = initial
    for item in items:
        total = item if total is _prim.MISSING else function(total, item)
    if total is _prim.MISSING:
        raise TypeError("reduce() of empty iterable with no initial value")
    return total


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES
) -> Any:
    for name in assigned:
        if name == "__doc__" and _prim.type_of(wrapped).__name__ == "builtin_function_or_method":
            wrapper.__doc__ = placeholder("builtins", "is modelled without docstrings", "__doc__")
            continue
        value = _prim.get_attribute(wrapped, name, _prim.MISSING)
        if value is not _prim.MISSING:
            _prim.set_attribute(wrapper, name, value)
    for name in updated:
        target, source = _prim.get_attribute(wrapper, name), _prim.get_attribute(wrapped, name, None)
        if source or _prim.type_of(target) is not dict:
            target.update({} if source is None else source)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Callable[[Any], Any]:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)
