"""The `__dict__` of a modelled module.

The model's globals hold helpers that CPython's module lacks, and lack the names that load when they are asked for. So
this view lists CPython's names, reads through the module, and writes to its globals.
"""

from collections.abc import Iterator
from typing import Any

import _prim

from ._lazy import every_name, is_listed


def namespace_of(module: Any) -> Any:
    own = _prim.instance_dict(module)
    if own["__name__"] == "builtins":
        return _prim.load_model("_builtins.evaluation").builtins_namespace()
    if _prim.get_slot(module, "namespace") is _prim.MISSING:
        view = _prim.new_object(_Namespace)
        _prim.set_slot(view, "module", module)
        _prim.set_slot(view, "namespace of a model", own)
        _prim.set_slot(module, "namespace", view)
    return _prim.get_slot(module, "namespace")


def _own(view: Any) -> Any:
    return _prim.get_slot(view, "namespace of a model")


def _find(view: Any, name: Any) -> Any:
    own = _own(view)
    if name in own:
        return own[name]
    if not isinstance(name, str) or not is_listed(own["__name__"], name):
        return _prim.MISSING
    return _prim.get_attribute(_prim.get_slot(view, "module"), name, None)


def _of_copy(method: str) -> Any:
    return lambda view, *arguments: getattr(view.copy(), method)(*arguments)


def _of_globals(method: str) -> Any:
    return lambda view, /, *arguments, **keywords: getattr(_own(view), method)(*arguments, **keywords)


class _Namespace(dict[str, Any]):
    __slots__ = ()
    __module__ = "builtins"
    items, values, __reversed__ = _of_copy("items"), _of_copy("values"), _of_copy("__reversed__")
    __eq__, __ne__, __repr__ = _of_copy("__eq__"), _of_copy("__ne__"), _of_copy("__repr__")
    __or__, __ror__ = _of_copy("__or__"), _of_copy("__ror__")
    __setitem__, __delitem__, update = _of_globals("__setitem__"), _of_globals("__delitem__"), _of_globals("update")
    pop, popitem, clear = _of_globals("pop"), _of_globals("popitem"), _of_globals("clear")

    def keys(self) -> Any:
        return dict.fromkeys(every_name(_own(self)["__name__"])).keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.keys())

    def __contains__(self, name: Any, /) -> bool:
        return _find(self, name) is not _prim.MISSING

    def __getitem__(self, name: Any, /) -> Any:
        value = _find(self, name)
        if value is _prim.MISSING:
            raise KeyError(name)
        return value

    def get(self, name: Any, default: Any = None, /) -> Any:
        value = _find(self, name)
        return default if value is _prim.MISSING else value

    def setdefault(self, name: Any, default: Any = None, /) -> Any:
        return self[name] if name in self else _own(self).setdefault(name, default)

    def copy(self) -> dict[str, Any]:
        return {name: self.get(name) for name in self}

    def __ior__(self, other: Any, /) -> Any:  # type: ignore[misc, override]
        self.update(other)
        return self


_Namespace.__name__ = _Namespace.__qualname__ = "dict"
