"""Context variables."""

from collections.abc import Iterator
from types import GenericAlias
from typing import Any

import _prim
from _prim.threads import own

__all__ = ["Context", "ContextVar", "Token", "copy_context"]


class Context:
    __hash__: Any = None
    _is_entered = False

    def __init__(self) -> None:
        self._values: dict[Any, Any] = {}

    def run(self, callable: Any, /, *args: Any, **kwargs: Any) -> Any:
        if self._is_entered:
            raise RuntimeError("cannot enter context: it is already entered")
        entered = _entered()
        entered.append(self)
        self._is_entered = True
        try:
            return callable(*args, **kwargs)
        finally:
            self._is_entered = False
            entered.pop()

    def copy(self) -> Any:
        twin = Context()
        twin._values = self._values.copy()
        return twin

    def get(self, var: Any, default: Any = None, /) -> Any:
        return self._values.get(var, default)

    def __getitem__(self, var: Any) -> Any:
        return self._values[var]

    def __contains__(self, var: Any) -> bool:
        return var in self._values

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: Any) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def __iter__(self) -> Iterator[Any]:
        _prim.unsupported("iterating over a context, whose order depends on addresses")

    keys = values = items = __iter__


_of_main_thread = [Context()]


def _entered() -> list[Context]:
    """Return the contexts that the current thread is in."""
    strand = own()
    if strand is None:
        return _of_main_thread
    entered: list[Context] = strand.kept("contexts", lambda: [Context()])
    return entered


def copy_context() -> Context:
    return _entered()[-1].copy()


class Token:
    MISSING = object()

    def __init__(self, var: Any, old_value: Any) -> None:
        self.var = var
        self.old_value = old_value
        self._context = _entered()[-1]
        self._used = False

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


class ContextVar:
    def __init__(self, name: str, /, *, default: Any = _prim.MISSING) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self.name = name
        self._default = default

    def get(self, default: Any = _prim.MISSING, /) -> Any:
        value = _entered()[-1].get(self, self._default if default is _prim.MISSING else default)
        if value is _prim.MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        if own() is not None and len(_entered()) == 1:
            # The next task of a pool may find it.
            own().worker()
        token = Token(self, _entered()[-1].get(self, Token.MISSING))
        _entered()[-1]._values[self] = value
        return token

    def reset(self, token: Token, /) -> None:
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._used:
            raise RuntimeError("the token has already been used once")
        if token.var is not self or token._context is not _entered()[-1]:
            raise ValueError("the token was created by a different ContextVar or in a different Context")
        token._used = True
        if token.old_value is Token.MISSING:
            del _entered()[-1]._values[self]
        else:
            _entered()[-1]._values[self] = token.old_value

    __class_getitem__ = Token.__dict__["__class_getitem__"]
