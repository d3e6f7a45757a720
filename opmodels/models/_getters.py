"""`operator`'s `itemgetter`, `attrgetter` and `methodcaller`."""

from typing import Any

import _prim

__name__ = "operator"


def _call_text(getter: object, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    shown = [repr(argument) for argument in arguments] + [f"{name}={value!r}" for name, value in keywords.items()]
    return f"operator.{type(getter).__name__}({', '.join(shown)})"


class itemgetter:
    __slots__ = ("_keys",)

    def __init__(self, item: Any, /, *items: Any) -> None:
        self._keys = (item,) + items

    def __call__(self, obj: Any, /) -> Any:
        keys = self._keys
        return obj[keys[0]] if len(keys) == 1 else _prim.to_tuple([obj[key] for key in keys])

    def __repr__(self) -> str:
        return _call_text(self, self._keys, {})


def _follow(value: Any, path: list[str]) -> Any:
    for name in path:
        value = _prim.get_attribute(value, name)
    return value


class attrgetter:
    __slots__ = ("_paths",)

    def __init__(self, attr: str, /, *attrs: str) -> None:
        self._paths: list[list[str]] = []
        for name in (attr,) + attrs:
            if not _prim.is_instance(name, str):
                raise TypeError("attribute name must be a string")
            _prim.list_append(self._paths, name.split(".") if "." in name else [name])

    def __call__(self, obj: Any, /) -> Any:
        paths = self._paths
        return _follow(obj, paths[0]) if len(paths) == 1 else _prim.to_tuple([_follow(obj, path) for path in paths])

    def __repr__(self) -> str:
        return _call_text(self, tuple([".".join(path) for path in self._paths]), {})


class methodcaller:
    __slots__ = ("_name", "_arguments", "_keywords")

    def __init__(self, name: str, /, *args: Any, **kwargs: Any) -> None:
        if not _prim.is_instance(name, str):
            raise TypeError("method name must be a string")
        self._name = name
        self._arguments = args
        self._keywords = kwargs

    def __call__(self, obj: Any, /) -> Any:
        return _prim.get_attribute(obj, self._name)(*self._arguments, **self._keywords)

    def __repr__(self) -> str:
        return _call_text(self, (self._name, *self._arguments), self._keywords)
