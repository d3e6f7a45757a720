"""The records of calls, and the values that stand for others."""

from typing import Any

from _prim import exact, is_instance

__name__ = "unittest.mock"


class _SentinelObject:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return "sentinel." + self.name

    def __deepcopy__(self, memo: object = None) -> Any:
        return self

    __copy__ = __deepcopy__


class _Sentinel:
    def __getattr__(self, name: str) -> Any:
        if name == "__bases__":
            raise AttributeError(name)
        return vars(self).setdefault(name, _SentinelObject(name))


class _ANY:
    def __eq__(self, other: object) -> bool:
        return True

    def __ne__(self, other: object) -> bool:
        return False

    def __repr__(self) -> str:
        return "<ANY>"


sentinel = _Sentinel()
DEFAULT = sentinel.DEFAULT
ANY = _ANY()


class _Call(tuple[Any, ...]):
    """`(args, kwargs)`, or `(name, args, kwargs)`. In a chain such as `call.a(1).b`, `_path` is the name so far."""

    _path: str | None = None
    _parent: "_Call | None" = None
    _is_made = True

    @property
    def args(self) -> Any:
        return exact(self)[-2]

    @property
    def kwargs(self) -> Any:
        return exact(self)[-1]

    def _link(self, items: tuple[Any, ...], path: str, is_made: bool) -> "_Call":
        linked = _Call(items)
        vars(linked).update(_path=path, _parent=self, _is_made=is_made)
        return linked

    def __call__(self, /, *args: Any, **kwargs: Any) -> "_Call":
        name = self._path or ""
        return self._link((name, args, kwargs), name + "()", True)

    def __getattr__(self, name: str) -> "_Call":
        if name in ("_fields", "__wrapped__", "__func__", "__members__", "__deepcopy__"):
            raise AttributeError(name)
        path = f"{self._path}.{name}" if self._path else name
        return self._link((path, (), {}), path, False)

    def __getattribute__(self, name: str) -> Any:
        return self.__getattr__(name) if name in ("count", "index") else super().__getattribute__(name)

    def __eq__(self, other: Any) -> Any:
        if not hasattr(type(other), "__len__"):
            return NotImplemented
        name, args, kwargs = parts_of(self)
        if is_instance(other, _Call) and self._parent and other._parent and self._parent != other._parent:
            return False
        parts = list(other)
        theirs = parts.pop(0) if len(parts) == 3 or (parts and is_instance(parts[0], str)) else ""
        given = parts.pop(0) if len(parts) == 2 or (parts and is_instance(parts[0], tuple)) else ()
        if len(parts) > 1 or (name and name != theirs):
            return False
        # Theirs come first, so that `ANY` is asked.
        return (given, parts[0] if parts else {}) == (args, kwargs)

    def __ne__(self, other: Any) -> Any:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __repr__(self) -> str:
        name, args, kwargs = parts_of(self)
        title = "call" + ("." if name and not name.startswith("()") else "") + name
        listed = ", ".join([*[repr(item) for item in args], *[f"{key}={item!r}" for key, item in kwargs.items()]])
        return f"{title}({listed})" if self._is_made else name or "call"

    def call_list(self) -> "_CallList":
        earlier = _CallList() if self._parent is None else self._parent.call_list()
        return _CallList([*earlier, self]) if self._is_made else earlier


def parts_of(entry: Any) -> Any:
    """Give the name, the arguments and the keywords of a call."""
    return ("", *exact(entry))[-3:]


class _CallList(list[Any]):
    def __contains__(self, value: Any) -> bool:
        """A list is looked for as a run of calls."""
        if not is_instance(value, list):
            return list.__contains__(self, value)
        return any(self[start : start + len(value)] == value for start in range(len(self) - len(value) + 1))


call = _Call(("", (), {}))
call._is_made = False
