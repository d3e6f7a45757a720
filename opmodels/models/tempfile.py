"""Temporary files and folders, which exist only in the program's view of the file system."""

from types import GenericAlias
from typing import Any

import _prim

from ..product._world import files
from . import _streams
from ._unmodelled import block, blocked_class


def _make(kind: int, suffix: Any, prefix: Any, folder: Any) -> str:
    if folder is not None or not isinstance(suffix or "", str) or not isinstance(prefix or "", str):
        _prim.blocked("making a temporary file in a given folder, or with a name in bytes")
    if "/" in (prefix or "") + (suffix or "") or "\0" in (prefix or "") + (suffix or ""):
        _prim.blocked("making a temporary file whose prefix or suffix is no plain name")
    return files.new_temporary(("tmp" if prefix is None else prefix) + "\0" + (suffix or ""), kind)


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> str:
    return _make(files.FOLDER, suffix, prefix, dir)


def TemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    *,
    errors: Any = None,
) -> Any:
    return _streams.open(_make(files.FILE, suffix, prefix, dir), mode, buffering, encoding, errors, newline)


class _TemporaryFileWrapper:
    def __init__(self, file: Any, name: str, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file = file
        self.name = name
        self._deletes, self._deletes_on_close = delete, delete_on_close

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self)["file"], name)

    def __iter__(self) -> Any:
        return iter(self.file)

    def __enter__(self) -> Any:
        self.file.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._deletes_on_close = True
        self.close()

    def close(self) -> None:
        self.file.close()
        if self._deletes and self._deletes_on_close:
            self._deletes = False
            files.remove_tree(self.name)


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    delete: bool = True,
    *,
    errors: Any = None,
    delete_on_close: bool = True,
) -> Any:
    file = TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)
    return _TemporaryFileWrapper(file, file.name, delete, delete_on_close)


class TemporaryDirectory:
    def __init__(
        self,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._deletes = delete

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *exception: object) -> None:
        if self._deletes:
            self.cleanup()

    def cleanup(self) -> None:
        files.remove_tree(self.name)


SpooledTemporaryFile = blocked_class("tempfile.SpooledTemporaryFile")
block("tempfile", "gettempdir gettempdirb mkstemp mktemp")
