"""Gives a replay the environment, the command line, the files and the externals of its input. `replay.py` runs it.

The files are in memory. A path that the counterexample does not name is read from the disk, and the replay
is denied any change to it.
"""

import ast
import builtins
import errno
import functools
import glob
import importlib
import io
import os
import stat
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

FACTS = (
    *(f"os.{name}()" for name in ("getcwd", "getpid", "getuid", "geteuid", "cpu_count")),
    *(f"sys.std{name}.isatty()" for name in ("in", "out", "err")),
)
NUMBERS: dict[type, int] = {
    FileExistsError: errno.EEXIST,
    FileNotFoundError: errno.ENOENT,
    IsADirectoryError: errno.EISDIR,
    NotADirectoryError: errno.ENOTDIR,
    PermissionError: errno.EACCES,
}

files: dict[str, Any] = {}
"""Bytes, `None` for a missing file, or the error that opening it gives."""
unwritable: dict[str, Any] = {}
status: dict[str, tuple[int, int, int]] = {}
"""The permission bits, the time of the last change, and the size of what has no bytes to count."""
listed: set[str] = set()
"""The folders that hold only what `files` has."""
real_open, real_stat, real_scandir = io.open, os.stat, os.scandir


def supply_outside(inputs: list[tuple[str, str]], program: Path) -> None:
    """Each input has the expression that gave it, and its value."""
    if any(source == "listed['os.environ']" for source, _ in inputs):
        os.environ.clear()
    for source, python in inputs:
        table, bracket, key = source.removesuffix("]").partition("[")
        if source == "sys.argv[1:]":
            sys.argv[1:] = eval(python)
        elif bracket and table == "os.environ":
            set_variable(ast.literal_eval(key), ast.literal_eval(python))
        elif bracket and table in ("files", "unwritable", "status"):
            globals()[table][ast.literal_eval(key)] = eval(python)
        elif bracket and table == "listed":
            listed.add(ast.literal_eval(key))
        elif bracket and table == "externals":
            owner, _, name = ast.literal_eval(key).rpartition(".")
            setattr(holder_of(owner), name, external(python, program))
    if "/dev/stdin" in files:
        sys.stdin = io.TextIOWrapper(io.BytesIO(files["/dev/stdin"]), "utf-8", newline="\n")
    for source, python in inputs:
        if source in FACTS:
            owner, _, name = source.removesuffix("()").rpartition(".")
            setattr(eval(owner), name, lambda value=eval(python): value)  # noqa: B008
    if files or listed or status:
        vars(builtins)["open"] = vars(io)["open"] = open_file
        vars(os).update(stat=stat_file, lstat=lstat_file, remove=remove, unlink=remove, rename=rename, replace=rename)
        vars(os).update(mkdir=mkdir, makedirs=makedirs, scandir=scandir, listdir=listdir)
        vars(glob)["_StringGlobber"].scandir = staticmethod(scandir)


def holder_of(path: str) -> Any:
    """Find a module or a class. One that is not installed is made up, with an exception class for any name."""
    outer, _, name = path.rpartition(".")
    parent = holder_of(outer) if outer else None
    if name in getattr(parent, "__dict__", ()):
        return getattr(parent, name)
    try:
        return importlib.import_module(path)
    except ImportError:
        module = sys.modules[path] = types.ModuleType(path)

    def made_up(member: str) -> Any:
        if member.startswith("__"):
            raise AttributeError(member)
        return vars(module).setdefault(member, type(member, (Exception,), {}))

    vars(module).update(__getattr__=made_up, __path__=[])
    if parent is not None:
        setattr(parent, name, module)
    return module


def external(python: str, program: Path) -> Callable[..., Any]:
    """The expression may name what the program defines, so it is evaluated at the first call."""

    @functools.cache
    def stand_in() -> Any:
        frame: Any = sys._getframe()
        while frame.f_back and Path(frame.f_globals.get("__file__") or "").resolve() != program.resolve():
            frame = frame.f_back
        return eval(python, frame.f_globals)

    return lambda *arguments, **keywords: stand_in()()


def set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def key_of(path: Any) -> Any:
    """The analysis tidies a path only when no input has a part in it."""
    name = path if isinstance(path, int) else os.fsdecode(path)
    return name if isinstance(name, int) or name in files or not name else os.path.normpath(name)


def refuse(kind: type, path: Any) -> Any:
    raise kind(NUMBERS[kind], os.strerror(NUMBERS[kind]), os.fspath(path))


def contents(path: Any) -> bytes:
    found = files.get(key_of(path))
    return found if isinstance(found, bytes) else refuse(found or FileNotFoundError, path)


def check_writable(path: Any) -> None:
    folder = files.get(key_of(path).rpartition("/")[0], IsADirectoryError)
    if folder is None or isinstance(folder, bytes):
        refuse(FileNotFoundError if folder is None else NotADirectoryError, path)
    if key_of(path) in unwritable or files.get(key_of(path)) is PermissionError:
        refuse(unwritable.get(key_of(path), PermissionError), path)


class Stored(io.RawIOBase):
    def __init__(self, path: Any, mode: str) -> None:
        self.name, self.mode, self.key = os.fspath(path), mode, key_of(path)
        self.position = len(contents(path)) if "a" in mode else 0

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        self.position = offset + (0, self.position, len(files[self.key]))[whence]
        return self.position

    def readinto(self, buffer: Any) -> int:
        data = files[self.key][self.position : self.position + len(buffer)]
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def write(self, data: Any) -> int:
        old = files[self.key] or b""
        start = len(old) if "a" in self.mode else self.position
        self.position = start + len(data)
        files[self.key] = old[:start].ljust(start, b"\0") + bytes(data) + old[self.position :]
        return len(data)

    def truncate(self, size: int | None = None) -> int:
        size = self.position if size is None else size
        files[self.key] = files[self.key][:size].ljust(size, b"\0")
        return size


def open_file(file: Any, mode: str = "r", buffering: int = -1, *options: Any, **keywords: Any) -> Any:
    key = key_of(file) if isinstance(file, str | bytes | os.PathLike) else None
    if key not in files or "\0" in key:
        return real_open(file, mode, buffering, *options, **keywords)
    # This raises what a bad mode or option would, and opens nothing for writing.
    real_open(os.devnull, mode.translate(str.maketrans("wxa", "rrr", "+")), buffering, *options, **keywords).close()
    if "r" in mode:
        contents(file)
    if "x" in mode and files[key] is not None:
        refuse(FileExistsError, file)
    if "r" not in mode or "+" in mode:
        check_writable(file)
        old = b"" if files[key] is None else contents(file)
        files[key] = b"" if "w" in mode else old
    kind: Any = io.BufferedRandom if "+" in mode else io.BufferedReader if "r" in mode else io.BufferedWriter
    stream = kind(Stored(file, mode))
    names = dict(zip(("encoding", "errors", "newline"), options, strict=False)) | keywords
    if "b" in mode:
        return stream
    text: Any = io.TextIOWrapper(stream, names.get("encoding"), names.get("errors"), names.get("newline"))
    text.mode = mode
    return text


def stat_file(path: Any, **options: Any) -> os.stat_result:
    key = key_of(path)
    if key not in files and key not in status:
        return real_stat(path, **options)
    permissions, seconds, size = status.get(key, (0o755, 0, 0))
    if key not in files:
        files[key] = IsADirectoryError if stat.S_ISDIR(real_stat(path).st_mode) else Path(key).read_bytes()
    found = files[key]
    if found is None:
        refuse(FileNotFoundError, path)
    kind = stat.S_IFDIR if found is IsADirectoryError else stat.S_IFREG
    size = len(found) if isinstance(found, bytes) else size
    return os.stat_result((kind | permissions, 0, 0, 1, 0, 0, size, 0, seconds, 0), {"st_mtime": float(seconds)})


def lstat_file(path: Any, **options: Any) -> os.stat_result:
    return stat_file(path, **options, follow_symlinks=False)


class Listing(list[Any]):
    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


def scandir(path: Any = ".") -> Any:
    key = key_of(path)
    if key not in listed:
        if files.get(key, IsADirectoryError) is IsADirectoryError:
            return real_scandir(path)
        contents(path)
        refuse(NotADirectoryError, path)
    prefix = "" if key == "." else key.removesuffix("/") + "/"
    inside = [name.removeprefix(prefix) for name in files if name.startswith(prefix) and files[name] is not None]
    names = dict.fromkeys(name.partition("/")[0] for name in inside)
    found = [name for name in names if name not in ("", ".", "..")]
    return Listing(types.SimpleNamespace(name=name, path=os.path.join(path, name)) for name in found)


def listdir(path: Any = None) -> list[Any]:
    with scandir("." if path is None else path) as entries:
        return [entry.name for entry in entries]


def in_memory(real: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def decorate(own: Callable[..., Any]) -> Callable[..., Any]:
        return lambda path, *rest, **named: (own if key_of(path) in files else real)(path, *rest, **named)

    return decorate


@in_memory(os.remove)
def remove(path: Any) -> None:
    check_writable(path)
    contents(path)
    files[key_of(path)] = None


@in_memory(os.rename)
def rename(source: Any, target: Any) -> None:
    check_writable(source)
    data = contents(source)
    check_writable(target)
    if files.get(key_of(target)) is IsADirectoryError:
        refuse(IsADirectoryError, target)
    files[key_of(source)], files[key_of(target)] = None, data


@in_memory(os.mkdir)
def mkdir(path: Any, mode: int = 0o777) -> None:
    if files[key_of(path)] is not None:
        refuse(FileExistsError, path)
    check_writable(path)
    files[key_of(path)] = IsADirectoryError


@in_memory(os.makedirs)
def makedirs(path: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    for folder in sorted(files, key=len):
        if key_of(path).startswith(folder + "/") and files[folder] is None:
            mkdir(folder)
    if not exist_ok or files[key_of(path)] is not IsADirectoryError:
        mkdir(path)
