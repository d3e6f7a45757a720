"""Warnings that print nothing. Filters still turn them into exceptions, and `catch_warnings` still records them.

Of the warnings that CPython itself issues, only those that models pass to `deprecate` are seen.
"""

from collections.abc import Callable
from functools import wraps
from re import IGNORECASE, match
from typing import Any

import _prim

from ._builtins.support import warning_hooks, warning_watchers
from ._unmodelled import leave_out

ACTIONS = ("error", "ignore", "always", "default", "module", "once")

_filters: list[tuple[str, str, type, bool]] = []
"""The action, the message pattern, the category, and whether the filter is limited to a module or a line."""
_recorded: list["WarningMessage"] | None = None


class WarningMessage:
    def __init__(self, message: Warning, category: type, source: object, place: Any) -> None:
        self.message = message
        self.category = category
        self.source = source
        self.file = self.line = None
        if place is not None:
            self.filename, self.lineno = place[:2]

    def __getattr__(self, name: str) -> Any:
        if name == "filename" or name == "lineno":
            _prim.unsupported("the location of a recorded warning")
        raise AttributeError(f"'WarningMessage' object has no attribute '{name}'")


def _action(warning: Warning) -> str:
    for action, pattern, category, is_local in _filters:
        if isinstance(warning, category) and (not pattern or match(pattern, str(warning), IGNORECASE)):
            if is_local and (_recorded is not None or any(each[0] == "error" for each in _filters)):
                _prim.unsupported("a warning filter for one module or line")
            return action
    if isinstance(warning, (PendingDeprecationWarning, ImportWarning, ResourceWarning)):
        return "ignore"
    return "by location" if isinstance(warning, DeprecationWarning) else "default"


def _can_see(kind: type) -> bool:
    for action, pattern, category, is_local in _filters:
        if issubclass(kind, category):
            if action == "error" or (action != "ignore" and _recorded is not None):
                return True
            if not pattern and not is_local:
                return False
    return _recorded is not None


def warn(
    message: Any, category: Any = None, stacklevel: int = 1, source: object = None, *, skip_file_prefixes: Any = ()
) -> None:
    _prim.to_index(stacklevel)
    if not isinstance(message, Warning):
        category = UserWarning if category is None else category
        if not isinstance(category, type) or not issubclass(category, Warning):
            raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
        message = category(message)
    action = _action(message)
    if action == "error":
        raise message
    if action == "ignore" or _recorded is None:
        return
    is_repeat = action != "always" and any(str(each.message) == str(message) for each in _recorded)
    if action == "by location" or is_repeat:
        _prim.unsupported("recording a warning that is shown or not by where it was issued")
    place = (
        None if skip_file_prefixes or not _prim.is_concrete(stacklevel) else _prim.frame_info(max(stacklevel, 1) - 1)
    )
    _recorded.append(WarningMessage(message, type(message), source, place))


def filterwarnings(
    action: str, message: Any = "", category: Any = Warning, module: Any = "", lineno: Any = 0, append: bool = False
) -> None:
    if action not in ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(message, str) or not isinstance(module, str) or not isinstance(lineno, int):
        raise TypeError("message and module must be strings, and lineno an int")
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError("category must be a Warning subclass")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    _add(action, message, category, bool(module or lineno), append)


def simplefilter(action: str, category: Any = Warning, lineno: Any = 0, append: bool = False) -> None:
    filterwarnings(action, lineno=lineno)
    del _filters[0]
    _add(action, "", category, bool(lineno), append)


def _add(action: str, pattern: str, category: Any, is_local: bool, append: bool) -> None:
    if action == "error":
        _prim.note(
            "assumption", "CPython itself issues no warning, but for the modelled ones, while warnings are errors"
        )
    # An appended filter comes after CPython's own, which depend on where a warning is issued.
    _filters.insert(len(_filters) if append else 0, (action, pattern, category, is_local or append))


def resetwarnings() -> None:
    _filters[:] = [("default", "", Warning, False)]


class catch_warnings:
    def __init__(
        self,
        *,
        record: bool = False,
        module: object = None,
        action: str | None = None,
        category: Any = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._filter = None if action is None else (action, category, lineno, append)
        self._saved: Any = None

    def __enter__(self) -> list[WarningMessage] | None:
        global _recorded
        if self._saved:
            raise RuntimeError("Cannot enter catch_warnings twice")
        self._saved = _filters[:], _recorded
        if self._filter:
            simplefilter(*self._filter)
        if not self._record:
            return None
        _recorded = []
        return _recorded

    def __exit__(self, *exception: object) -> None:
        global _recorded
        if not self._saved:
            raise RuntimeError("Cannot exit catch_warnings without entering first")
        _filters[:], _recorded = self._saved


class deprecated:
    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message = message
        self.category = category
        self.stacklevel = stacklevel

    def __call__(self, target: Any, /) -> Any:
        if self.category is not None and not callable(target):
            raise TypeError("@deprecated decorator with non-None category must be applied to a class or callable")
        target.__deprecated__ = self.message
        if self.category is None:
            return target
        if isinstance(target, type):
            _prim.note("assumption", "the warnings of deprecated classes are neither recorded nor errors")
            return target
        return self._wrap(target)

    def _wrap(self, function: Callable[..., Any]) -> Any:
        @wraps(function)
        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            warn(self.message, self.category, stacklevel=self.stacklevel)
            return function(*arguments, **keywords)

        return wrapper


warning_hooks.append(warn)
warning_watchers.append(_can_see)
leave_out("warnings", "formatwarning showwarning warn_explicit")
