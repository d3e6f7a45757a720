"""Finds what a module's name refers to.

The order is the user's folders, the folders of `--models`, our models, the project's own packages, and then the
installed library. As in CPython, folders without `__init__.py` form a namespace package only if nothing else matches.
"""

from typing import Any

from _prim import get_slot, host, instance_dict, is_concrete, is_instance, load_model, unsupported

from .projects import package_folders, project_folders

# CPython has these built in or frozen, so no file can shadow them.
_UNSHADOWED = ("abc", "atexit", "builtins", "codecs", "errno", "gc", "io", "itertools", "os", "stat", "sys", "time")
_PRIVATE_MODELS_ON_OFFER = ("__future__", "_collections_abc", "_csv", "_sv_verifier")
# Their source would only lead to native code or to threads.
_NEVER_ANALYSED = ("codecs", "concurrent", "ctypes", "encodings", "multiprocessing", "numpy", "threading")

search_path: list[Any] = host.user_path()
"""`sys.path`, without the library."""


class Found:
    """A module's source, its model, or neither: then it is a namespace package, or it is native code."""

    __slots__ = ("file", "folders", "model", "origin")

    def __init__(
        self, origin: str, file: str | None = None, folders: list[str] | None = None, model: Any = None
    ) -> None:
        self.origin = origin
        self.file = file
        self.folders = folders
        self.model = model


def find_top_level(name: str) -> Found | None:
    portions: list[str] = []
    found = None if name in _UNSHADOWED else _search(name, search_path, "user", portions)
    found = found or _search(name, host.model_path(), "model", portions)
    if found is None and (name[0] != "_" or name in _PRIVATE_MODELS_ON_OFFER):
        found = _model(name)
    if found is None and name in _NEVER_ANALYSED:
        found = Found("unmodelled")
    found = found or _search(name, project_folders(), "user", portions)
    origin = "user" if portions else "library"
    found = found or _search(name, host.library_path(), "library", portions)
    return found or _namespace(origin, portions) or _search(name, package_folders, "user", portions)


def find_submodule(parent: Any, name: str) -> Found | None:
    last = name.rpartition(".")[2]
    if get_slot(parent, ".model", False):
        return None if last[0] == "_" else _model(name)
    portions: list[str] = []
    origin = get_slot(parent, "origin", "user")
    return _search(last, instance_dict(parent).get("__path__", ()), origin, portions) or _namespace(origin, portions)


def _model(name: str) -> Found | None:
    model = load_model(name)
    return None if model is None else Found("ours", model=model)


def _namespace(origin: str, portions: list[str]) -> Found | None:
    return Found(origin, folders=portions) if portions else None


def _search(name: str, folders: Any, origin: str, portions: list[str]) -> Found | None:
    """Look in each folder in turn, adding those that could be part of a namespace package to `portions`."""
    for folder in folders:
        if not is_instance(folder, str) or not is_concrete(folder):
            unsupported("an entry of sys.path that is not a fixed string")
        stem = join(folder, name)
        is_folder = host.is_dir(stem)
        if is_folder and host.is_file(stem + "/__init__.py"):
            return Found(origin, stem + "/__init__.py", [stem])
        if _has_extension(stem):
            return Found("native")
        if host.is_file(stem + ".py"):
            return Found(origin, stem + ".py")
        if is_folder and stem not in portions:
            portions.append(stem)
    return None


def _has_extension(stem: str) -> bool:
    for suffix in (".cpython-313-x86_64-linux-gnu.so", ".cpython-313-aarch64-linux-gnu.so", ".abi3.so", ".so"):
        if host.is_file(stem + suffix):
            return True
    return False


def join(folder: str, name: str) -> str:
    if folder == "" or folder == ".":
        return name
    return folder + name if folder[-1] == "/" else folder + "/" + name
