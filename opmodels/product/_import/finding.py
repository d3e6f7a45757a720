"""Finds what a module's name refers to, in CPython's order.

The folders of `--models`, and then our models, stand just before the standard library. As in CPython, folders without
`__init__.py` form a namespace package only if nothing else matches.
"""

from typing import Any

from _prim import get_slot, host, instance_dict, is_concrete, is_instance, is_stand_in, load_model, note, unsupported

from . import paths
from .standard import is_standard, is_unshadowed

_PRIVATE_MODELS_ON_OFFER = ("__future__", "_collections_abc", "_csv", "_sv_verifier", "_thread")
# Their source would only lead to native code or to other processes.
_NEVER_ANALYSED = ("ctypes", "multiprocessing", "numpy", "signal", "ssl")
CLIENTS = (
    *("ftplib", "http.client", "imaplib", "poplib", "smtplib", "sqlite3", "urllib.request", "xmlrpc.client"),
    *("MySQLdb", "aiohttp", "asyncpg", "boto3", "elasticsearch", "grpc", "httpx", "kafka", "paramiko", "pika"),
    *("psycopg", "psycopg2", "pymongo", "pymysql", "redis", "requests", "urllib3"),
)
"""Of the network and of databases. `--externals arbitrary` stops at their doors, whatever is behind."""
_WITHOUT_SOURCE = {"native": "is a C extension", "bytecode": "has no source", "archived": "is in an archive"}

pinned: dict[str, str] = {}
"""The folder that holds each top-level package under test."""


class Found:
    """A module's source, its model, or neither: then it is a namespace package, or has a `hindrance`."""

    __slots__ = ("file", "folders", "hindrance", "is_compiled", "model", "origin")

    def __init__(
        self,
        origin: str,
        file: str | None = None,
        folders: list[str] | None = None,
        model: Any = None,
        hindrance: str | None = None,
    ) -> None:
        self.origin = origin
        self.file = file
        self.folders = folders
        self.model = model
        self.hindrance = hindrance
        self.is_compiled = False


def find_top_level(name: str) -> Found | None:
    portions: list[Found] = []
    found = _search(name, [pinned[name]], "user", []) if name in pinned else None
    found = found or _search_path(name, portions) or _namespace(portions) or _mapped(name)
    if found is not None or is_standard(name):
        return found
    for folder in host.project_path(host.file()) + paths.last_resorts:
        found = _search(name, [folder], "user", portions)
        if found is not None:
            _assume_searched(folder)
            return found
    for portion in portions:
        _assume_searched((portion.folders or [""])[0].rpartition("/")[0])
    return _namespace(portions)


def _assume_searched(folder: str) -> None:
    here = host.absolute(".") + "/"
    shown = (host.absolute(folder) + "/").removeprefix(here).removesuffix("/") or "."
    note("assumption", f"the folder '{shown}' is on the module search path")


def _search_path(name: str, portions: list[Found]) -> Found | None:
    entries = paths.entries()
    start = 0
    while start < len(entries) and not paths.starts_library(entries[start]):
        start += 1
    found = _search(name, entries[:start], None, portions)
    if found is not None and not is_unshadowed(name) and not _is_modelled_library(name, found):
        return found
    found = _stand_in(name, portions)
    if found is not None:
        return found
    standard = paths.library()["standard"]
    if is_standard(name) and (not standard or is_unshadowed(name)):
        return _search(name, standard, "library", portions) or Found("library", hindrance="is not modelled")
    # Asking for the library has added it to the entries.
    return _search(name, entries[start:], None, portions)


def _is_modelled_library(name: str, found: Found) -> bool:
    """Tell the real library that a model stands for, in `PYTHONPATH` say, from a module of the user's of that name."""
    is_beside = (found.file or "").startswith(tuple([f"{folder}/{name}" for folder in host.script_path()]))
    is_library = found.origin == "library" or (found.folders is not None and not is_beside) or name == "verifypy"
    return is_library and not is_standard(name) and _model(name) is not None


def _stand_in(name: str, portions: list[Found]) -> Found | None:
    found = _search(name, host.model_path(), "model", portions)
    if found is None and (name[0] != "_" or name in _PRIVATE_MODELS_ON_OFFER):
        found = _model("os.path" if name == "posixpath" else name)
    if found is None and name in _NEVER_ANALYSED:
        found = Found("library", hindrance="is not modelled")
    return found


def _mapped(name: str) -> Found | None:
    """Follow the import hook of an editable install."""
    mapped = paths.library()["mapped"]
    if name not in mapped:
        return Found("library", folders=[]) if any([other.startswith(name + ".") for other in mapped]) else None
    folder, _, last = mapped[name].removesuffix("/__init__.py").removesuffix(".py").rpartition("/")
    portions: list[Found] = []
    return _search(last, [folder], paths.origin_of_editable(mapped[name]), portions) or _namespace(portions)


def find_submodule(parent: Any, name: str) -> Found | None:
    last = name.rpartition(".")[2]
    if get_slot(parent, ".model", False):
        return None if last[0] == "_" else _model(name)
    portions: list[Found] = []
    names = instance_dict(parent)
    found = _search(last, names.get("__path__", ()), get_slot(parent, "origin", "user"), portions)
    found = found or _namespace(portions)
    return _mapped(name) if found is None and is_namespace(parent) else found


def search(name: str, folders: Any) -> Found | None:
    portions: list[Found] = []
    return _search(name, folders, None, portions) or _namespace(portions)


def is_namespace(module: Any) -> bool:
    names = instance_dict(module) or {}
    return "__path__" in names and names.get("__file__", "") is None


def _model(name: str) -> Found | None:
    model = load_model(name)
    return None if model is None else Found("ours", model=model)


def _namespace(portions: list[Found]) -> Found | None:
    folders: list[str] = []
    for portion in portions:
        folders += [folder for folder in portion.folders or () if folder not in folders]
    return Found(portions[0].origin, folders=folders) if portions else None


def _search(name: str, folders: Any, origin: str | None, portions: list[Found]) -> Found | None:
    """Look in each folder in turn, adding those that could be part of a namespace package to `portions`."""
    for folder in folders:
        if not is_concrete(folder):
            unsupported("an entry of sys.path that depends on the input")
        # CPython passes over an entry of another type, such as a `Path`.
        located = host.find_module(folder, name) if is_instance(folder, str) or _refuse(folder) else None
        if located is None:
            continue
        form, file, package = located
        found = Found(origin or paths.origin_of(folder), file, None if package is None else [package])
        if form != "portion":
            found.hindrance = _WITHOUT_SOURCE.get(form)
            found.is_compiled = form == "compiled"
            return found
        portions.append(found)
    return None


def _refuse(folder: Any) -> bool:
    """End the path if an entry that is no string only stands for one."""
    if is_stand_in(folder):
        len(folder)
    return False
