"""`lru_cache` and `cached_property`. A cache is a table, so its keys may be symbolic."""

from collections import namedtuple
from functools import update_wrapper
from types import GenericAlias
from typing import Any

import _prim
from _prim.collections import first_hashed_key, hash_key

__name__ = "functools"

_info_class: list[Any] = []


def info_class() -> Any:
    if not _info_class:
        _info_class.append(namedtuple("CacheInfo", ["hits", "misses", "maxsize", "currsize"], module="functools"))
    return _info_class[0]


class _Cache:
    """Results by key. When there is a limit, the least recently used comes first."""

    __slots__ = ("function", "limit", "typed", "results", "hits", "misses")

    def __init__(self, function: Any, limit: int | None, typed: bool) -> None:
        self.function = function
        self.limit = limit
        self.typed = typed
        self.results: dict[Any, Any] = {}
        self.hits = self.misses = 0


def _key(arguments: tuple[Any, ...], keywords: dict[str, Any], typed: bool) -> Any:
    if typed:
        classes = [type(value) for value in (*arguments, *keywords.values())]
        return arguments, _prim.to_tuple(keywords.items()), _prim.to_tuple(classes)
    if keywords:
        return (*arguments, _Cache, *keywords.items())
    # A lone int or str is its own key, which is why `f(1)` and `f(1.0)` are cached apart.
    if len(arguments) == 1 and (_prim.type_of(arguments[0]) is int or _prim.type_of(arguments[0]) is str):
        return arguments[0]
    return arguments


class _lru_cache_wrapper:
    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        cache = _prim.get_slot(self, "cache")
        results, limit = cache.results, cache.limit
        if limit == 0:
            cache.misses += 1
            return cache.function(*arguments, **keywords)
        key = hash_key(_key(arguments, keywords, cache.typed))
        result = _prim.table_get(results, key)
        if result is not _prim.MISSING:
            cache.hits += 1
            if limit is not None:
                _prim.table_pop(results, key)
                _prim.table_set(results, key, result)
            return result
        cache.misses += 1
        result = cache.function(*arguments, **keywords)
        if limit is not None and len(results) >= limit and key not in results:
            _prim.table_pop(results, first_hashed_key(results))
        _prim.table_set(results, key, result)
        return result

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else _prim.bind(self, instance)

    def cache_info(self) -> Any:
        cache = _prim.get_slot(self, "cache")
        return info_class()(cache.hits, cache.misses, cache.limit, len(cache.results))

    def cache_clear(self) -> None:
        cache = _prim.get_slot(self, "cache")
        _prim.table_clear(cache.results)
        cache.hits = cache.misses = 0

    def cache_parameters(self) -> dict[str, Any]:
        cache = _prim.get_slot(self, "cache")
        return {"maxsize": cache.limit, "typed": cache.typed}

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self


def _wrap(function: Any, limit: int | None, typed: bool) -> Any:
    if not callable(function):
        raise TypeError("the first argument must be callable")
    wrapper = _lru_cache_wrapper()
    _prim.set_slot(wrapper, "cache", _Cache(function, limit, typed))
    return update_wrapper(wrapper, function)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if maxsize is None or _prim.is_instance(maxsize, int):
        limit = 0 if maxsize is not None and maxsize < 0 else maxsize
        return lambda user_function: _wrap(user_function, limit, typed)
    if callable(maxsize) and _prim.is_instance(typed, bool):
        return _wrap(maxsize, 128, typed)
    raise TypeError("Expected first argument to be an integer, a callable, or None")


def cache(user_function: Any, /) -> Any:
    return _wrap(user_function, None, False)


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__
        self.__module__ = func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname is not None and self.attrname != name:
            names = f"({self.attrname!r} and {name!r})."
            raise TypeError("Cannot assign the same cached_property to two different names " + names)
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        name = self.attrname
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        stored = _prim.instance_dict(instance)
        if _prim.is_instance(instance, type):
            whose = f"The '__dict__' attribute on {type(instance).__name__!r} instance"
            raise TypeError(f"{whose} does not support item assignment for caching {name!r} property.")
        if stored is None:
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {name!r} property."
            )
        if name not in stored:
            stored[name] = self.func(instance)
        return stored[name]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)
