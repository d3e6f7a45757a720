"""The module search path. The interpreter is asked for its part only once something gets that far."""

from typing import Any

from _prim import host, instance_dict, set_slot, unsupported

from . import modules

# Marks the place of the standard library when none is installed.
_NOWHERE = "/usr/lib/python313.zip"

_script: list[str] = host.script_path()
_entries: list[Any] = _script + host.user_path()
set_slot(_entries, ".kept", True)
_library: dict[str, Any] = {}

installed_roots: list[str] = []
"""The folders of installed packages that hold a file under test. They come first among their kind."""
last_resorts: list[str] = []
"""Folders near a file under test that CPython would search only if it were started in them."""


def entries() -> Any:
    """Give `sys.path` so far. The program may have replaced it."""
    return instance_dict(modules["sys"]).get("path", _entries) if "sys" in modules else _entries


def whole() -> list[Any]:
    """Give the list that `sys.path` starts as."""
    library()
    return _entries


def library() -> dict[str, Any]:
    if not _library:
        answer = host.library()
        if answer["fault"] is not None:
            unsupported("finding a module, as " + answer["fault"])
        _library.update(answer)
        installed = [folder for folder in answer["installed"] if folder not in installed_roots]
        _entries.extend((answer["standard"] or [_NOWHERE]) + installed_roots + installed)
    return _library


def starts_library(folder: str) -> bool:
    return len(_library) > 0 and folder == (_library["standard"] or [_NOWHERE])[0]


def origin_of(folder: str) -> str:
    """Tell whose code a folder of the search path holds. An editable install of the project itself is the user's."""
    if folder in _script:
        return "user"
    if _library and (folder in _library["standard"] or folder in _library["sites"]):
        return "library"
    if _library and folder in _library["installed"]:
        return origin_of_editable(folder)
    return "library" if host.holds_installed(folder) else "user"


def origin_of_file(path: str) -> str:
    return "library" if _library and path.startswith(tuple(_library["standard"] + _library["sites"])) else "user"


def origin_of_editable(path: str) -> str:
    project = host.project_path(host.file())
    return "user" if project and (host.absolute(path) + "/").startswith(project[-1] + "/") else "library"


def start_from(root: str, is_installed: bool) -> None:
    """Search a package's root in place of the file's own folder, whose modules must not shadow the library."""
    root = host.absolute(root)
    if _script and _script[0] in _entries:
        _entries.remove(_script.pop())
    if not is_installed:
        _script.append(root)
        _entries.insert(0, root)
    elif root not in installed_roots:
        installed_roots.append(root)
        if _library and root not in _entries:
            _entries.append(root)
