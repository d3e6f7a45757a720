"""The environment, the command line and the other facts about the process."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from os import fsencode
from os.path import normpath
from typing import Any

from _prim import MISSING, assume, blocked, draw_bool, draw_int, get_slot, host, is_concrete, is_instance, note

from ...models._builtins.support import type_name
from .._harness.draws import any_list, most_items, shown
from .._import import loading
from . import allow, any_system_text, fact, is_installed_import, shown_under

_READING = "reading the environment"

_initial: dict[str, str | None] = {}
_changes: dict[str, str | None] = {}
_is_cleared = False
_is_listed = False
"""Whether every variable that was set at the start is in `_initial`."""
_command_line: list[list[str]] = []


def _checked(text: Any) -> str:
    if not is_instance(text, str):
        raise TypeError("str expected, not " + type_name(text))
    if not text.isascii():
        fsencode(text)
    return str.__str__(text)


def _variable(name: Any, is_optional: bool = True) -> str | None:
    name = _checked(name)
    get_slot(environ, ".watched")  # An import that has skipped a change of the environment has spoiled that object.
    if name in _changes or _is_cleared:
        return _changes.get(name)
    if name not in _initial:
        if not name or "=" in name or "\0" in name:
            return None
        if _is_listed:
            if is_concrete(name) and len(name) > host.str_length():
                blocked("reading a variable whose name is too long for the environment that was listed")
            return None
        if is_optional and is_installed_import():
            package = loading.chain[-1].name.partition(".")[0]
            note("assumption", f"the environment variables that '{package}' looks for on import are not set")
            return None
        allow(_READING)
        _initial[name] = shown_under("os.environ", name, any_system_text() if draw_bool() else None)
    return _initial[name]


def _listed() -> dict[str, str]:
    get_slot(environ, ".watched")
    if not _is_cleared and not _is_listed:
        _fill()
    known = _changes if _is_cleared else _initial | _changes
    return {name: value for name, value in known.items() if value is not None}


def _fill() -> None:
    global _is_listed
    allow("listing the environment")
    note("assumption", f"a listed environment has up to {most_items()} more variables, within the bound on strings")
    note("order", "the environment is listed in the order in which the program came upon its variables")
    for _ in range(draw_int(0, most_items())):
        _variable(any_system_text())
    _is_listed = shown_under("listed", "os.environ", True)


def save_environment() -> Callable[[], None]:
    """Give a function that takes back all later changes."""
    changes, was_cleared = dict(_changes), _is_cleared

    def restore() -> None:
        global _is_cleared
        _is_cleared = was_cleared
        _changes.clear()
        _changes.update(changes)

    return restore


class _Environ(MutableMapping[str, str]):
    """Any variable may be set."""

    __module__ = "os"

    def __getitem__(self, key: Any) -> str:
        value = _variable(key, False)
        if value is None:
            raise KeyError(key)
        return value

    def get(self, key: Any, default: Any = None) -> Any:
        value = _variable(key)
        return default if value is None else value

    def __contains__(self, key: Any) -> bool:
        return _variable(key) is not None

    def setdefault(self, key: Any, value: Any) -> Any:
        if _variable(key) is None:
            self[key] = value
        return self[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        key, value = _checked(key), _checked(value)
        if "\0" in key or "\0" in value:
            raise ValueError("embedded null byte")
        if "=" in key:
            raise ValueError("illegal environment variable name")
        if not key:
            raise OSError(22, "Invalid argument")
        _changes[key] = value

    def __delitem__(self, key: Any) -> None:
        if "\0" in _checked(key):
            raise ValueError("embedded null byte")
        if not key or "=" in key:
            raise OSError(22, "Invalid argument")
        self[key]
        _changes[key] = None

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        value = _variable(key, default is not MISSING)
        if value is None and default is MISSING:
            raise KeyError(key)
        _changes[key] = None
        return default if value is None else value

    def clear(self) -> None:
        global _is_cleared
        _is_cleared = True
        _changes.clear()

    def __iter__(self) -> Iterator[str]:
        return iter(_listed())

    def __len__(self) -> int:
        return len(_listed())

    def copy(self) -> dict[str, str]:
        return _listed()

    def __repr__(self) -> str:
        return f"environ({_listed()!r})"

    def __or__(self, other: Any) -> Any:
        return _listed() | dict(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return dict(other) | _listed() if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self


environ = _Environ()


def command_line() -> list[str]:
    if not _command_line:
        allow("reading sys.argv")
        if host.entry() != "script":
            note("assumption", "sys.argv[0] is the file of the function")
        arguments = shown("sys.argv[1:]", any_list(draw_int(0, most_items()), any_system_text))
        _command_line.append([host.file(), *arguments])
    return _command_line[0]


def _any_folder() -> str:
    folder = "/" + any_system_text()
    assume(not folder.startswith("//") and normpath(folder) == folder)  # The system gives no other spelling.
    return folder


def getcwd() -> str:
    return str(fact("os.getcwd()", _any_folder))


def has_command_line() -> bool:
    return len(_command_line) > 0


def user_id(call: str) -> Any:
    return fact(call, lambda: draw_int(0, (1 << 32) - 2))


def getpid() -> Any:
    return fact("os.getpid()", lambda: draw_int(1, 1 << 22))


def cpu_count() -> Any:
    return fact("os.cpu_count()", lambda: draw_int(1, 8192) if draw_bool() else None)


def is_terminal(stream: str) -> Any:
    return fact(f"sys.{stream}.isatty()", draw_bool)


def home() -> str:
    folder = _variable("HOME", False)
    note("assumption", "the environment variable HOME is set")
    assume(folder is not None)  # The note says what is dropped.
    return folder or ""
