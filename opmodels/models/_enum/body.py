"""The body of an enumeration: which names become members, and with what values."""

from typing import Any

import _prim

from .._builtins.support import attribute

__name__ = "enum"

# fmt: off
_HOOKS = (
    "_order_", "_generate_next_value_", "_numeric_repr_", "_missing_", "_ignore_", "_iter_member_",
    "_iter_member_by_value_", "_iter_member_by_def_", "_add_alias_", "_add_value_alias_",
)
# fmt: on


class auto:
    def __init__(self, value: Any = _prim.MISSING) -> None:
        self.value = value

    def __repr__(self) -> str:
        return "auto(_auto_null)" if self.value is _prim.MISSING else f"auto({self.value!r})"


class member:
    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: Any) -> None:
        self.value = value


class property:
    """An attribute of members, whose name can also be that of a member on the class."""

    member: Any = None
    name = ""
    inherited: Any = None
    """Reads the attribute of a mixed-in class that a member's name hides."""

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: str | None = None) -> None:
        self.fget = fget
        self.fset = fset
        self.fdel = fdel

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            if self.member is None:
                raise AttributeError(f"{owner!r} has no attribute {self.name!r}")
            return self.member
        return (self.fget or self.inherited)(instance)

    def __set__(self, instance: Any, value: object) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum 'Enum'> cannot delete attribute {self.name!r}")
        self.fdel(instance)

    def getter(self, fget: Any) -> Any:
        return type(self)(fget, self.fset, self.fdel)

    def setter(self, fset: Any) -> Any:
        return type(self)(self.fget, fset, self.fdel)

    def deleter(self, fdel: Any) -> Any:
        return type(self)(self.fget, self.fset, fdel)


def is_descriptor(value: object) -> bool:
    cls = _prim.type_of(value)
    if cls is int or cls is str or cls is auto or cls is tuple:
        return False
    if cls.__name__ == "function":
        return True
    if any([base.__name__ == "partial" and base.__module__ == "functools" for base in cls.__mro__]):
        return False
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


def wrapped_in(name: str, marks: str) -> bool:
    size = len(marks)
    return len(name) > 2 * size and name[:size] == marks == name[-size:] and name[size] != "_" != name[-size - 1]


class EnumDict(dict[str, Any]):
    def __init__(self) -> None:
        self._cls_name = ""
        self._member_names: dict[str, Any] = {}
        self._last_values: list[Any] = []
        self._ignore: list[str] = []
        self._next_value: Any = None
        self._used_auto = False

    def __setitem__(self, key: str, value: Any) -> None:
        if key[:1] == "_" and self._is_special(key, value):
            key = "_order_" if key == "__order__" else key
        elif key in self._member_names:
            raise TypeError(f"{key!r} already defined as {self[key]!r}")
        elif _prim.is_instance(value, nonmember):
            value = value.value
        elif not (key in self._ignore or is_descriptor(value) or self._is_nested_class(value)):
            if key in self:
                raise TypeError(f"{key!r} already defined as {self[key]!r}")
            value = self._filled(key, value.value if _prim.is_instance(value, member) else value)
            self._member_names[key] = None
        _prim.table_set(_prim.exact(self), key, value)

    def _is_special(self, key: str, value: Any) -> bool:
        """Tell a private, dunder or sunder name, and act on the last kind."""
        if wrapped_in(key, "__"):
            return True
        private = "_" + self._cls_name + "__"
        if key[: len(private)] == private and key != private and key[-2:] != "__":
            return True
        if not wrapped_in(key, "_"):
            return False
        if key not in _HOOKS and key[:6] != "_repr_":
            raise ValueError(f"_sunder_ names, such as {key!r}, are reserved for future Enum use")
        if key == "_generate_next_value_":
            if self._used_auto:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._next_value = getattr(value, "__func__", value)
        elif key == "_ignore_":
            self._ignore = value.replace(",", " ").split() if isinstance(value, str) else list(value)
            taken = {name for name in self._ignore if name in self._member_names}
            if taken:
                raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        return True

    def _is_nested_class(self, value: Any) -> bool:
        if not _prim.is_instance(value, type):
            return False
        return ("." + value.__qualname__).endswith(f".{self._cls_name}.{value.__name__}")

    def _filled(self, key: str, value: Any) -> Any:
        """Replace `auto()`, alone or in a tuple, by the next value."""
        if _prim.is_instance(value, auto):
            if value.value is _prim.MISSING:
                value.value = self._next_value(key, 1, len(self._member_names), self._last_values[:])
                self._used_auto = True
            _prim.list_append(self._last_values, value.value)
            return value.value
        if _prim.is_instance(value, tuple) and True in [_prim.is_instance(item, auto) for item in value]:
            items = [self._filled(key, item) if _prim.is_instance(item, auto) else item for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        _prim.list_append(self._last_values, value)
        return value

    member_names = attribute(lambda self: list(self._member_names))

    def update(self, members: Any, **more_members: Any) -> None:  # type: ignore[override]
        pairs = [(name, members[name]) for name in members.keys()] if hasattr(members, "keys") else members
        for name, value in [*pairs, *more_members.items()]:
            self[name] = value
