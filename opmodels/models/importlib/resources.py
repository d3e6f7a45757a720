"""The data files of packages, which are read from the disk."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from _prim import get_slot, globals_of_caller, unsupported

from . import import_module


def files(anchor: Any = None) -> Any:
    anchor = globals_of_caller()["__name__"] if anchor is None else anchor
    module = import_module(anchor) if isinstance(anchor, str) else anchor
    if get_slot(module, ".model", False) or (module.__file__ is None and len(module.__path__) != 1):
        unsupported("the data files of a modelled module, or of a namespace package in several folders")
    return Path(module.__path__[0]) if module.__file__ is None else Path(module.__file__).parent


def as_file(path: Any) -> Any:
    return nullcontext(path)


def path(anchor: Any, *path_names: Any) -> Any:
    return as_file(files(anchor).joinpath(*path_names))


def is_resource(anchor: Any, *path_names: Any) -> Any:
    return files(anchor).joinpath(*path_names).is_file()


def open_binary(anchor: Any, *path_names: Any) -> Any:
    return files(anchor).joinpath(*path_names).open("rb")


def open_text(anchor: Any, name: Any, /, *, encoding: Any = "utf-8", errors: Any = "strict") -> Any:
    return files(anchor).joinpath(name).open(encoding=encoding, errors=errors)


def read_binary(anchor: Any, *path_names: Any) -> Any:
    return open_binary(anchor, *path_names).read()


def read_text(anchor: Any, *path_names: Any, encoding: Any = None, errors: Any = "strict") -> Any:
    if len(path_names) > 1 and encoding is None:
        raise TypeError("'encoding' argument required with multiple path names")
    return files(anchor).joinpath(*path_names).read_text(encoding or "utf-8", errors)
