"""A POSIX system that cannot be touched. Whatever would read or change it is `blocked`."""

from collections.abc import Iterator
from types import GenericAlias
from typing import Any

import _prim

from ...product._harness.draws import IS_LIVE, drawn
from .._unmodelled import block, blocked_class

path = _prim.load_model("os.path")
name = "posix"
sep = "/"
altsep = None
curdir = extsep = "."
pardir = ".."
pathsep = ":"
linesep = "\n"
devnull = "/dev/null"
error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
O_RDONLY, O_WRONLY, O_RDWR = 0, 1, 2
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
EX_OK = 0


class _ByFspath(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: type) -> bool:
        if cls is PathLike:
            return _prim.lookup(subclass, "__fspath__") not in (_prim.MISSING, None)
        return _prim.is_subclass(subclass, cls)


class PathLike(metaclass=_ByFspath):
    __slots__ = ()

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def __fspath__(self) -> Any:
        raise NotImplementedError


def fspath(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    method = _prim.special(path, "__fspath__")
    if method is _prim.MISSING or method is None:
        raise TypeError("expected str, bytes or os.PathLike object, not " + type(path).__name__)
    result = method()
    if not isinstance(result, (str, bytes)):
        raise TypeError(
            f"expected {type(path).__name__}.__fspath__() to return str or bytes, not {type(result).__name__}"
        )
    return result


def fsencode(filename: Any) -> Any:
    filename = fspath(filename)
    return filename.encode("utf-8", "surrogateescape") if isinstance(filename, str) else filename


def fsdecode(filename: Any) -> Any:
    filename = fspath(filename)
    return filename.decode("utf-8", "surrogateescape") if isinstance(filename, bytes) else filename


class _Environ:
    """Only the variables that the program has set can be read."""

    def __init__(self) -> None:
        self._written: dict[str, str] = {}

    def __setitem__(self, key: Any, value: Any) -> None:
        for text in (key, value):
            if not isinstance(text, str):
                raise TypeError("str expected, not " + type(text).__name__)
            if b"\0" in fsencode(text):
                raise ValueError("embedded null byte")
        if "=" in key:
            raise ValueError("illegal environment variable name")
        if not key:
            raise OSError(22, "Invalid argument")
        self._written[key] = value

    def __getitem__(self, key: Any) -> str:
        if not isinstance(key, str):
            raise TypeError("str expected, not " + type(key).__name__)
        if key not in self._written:
            _prim.blocked("reading the environment")
        return self._written[key]

    def __contains__(self, key: Any) -> bool:
        return self[key] is not None

    def get(self, key: Any, default: object = None) -> str:
        return self[key]

    def __iter__(self) -> Iterator[str]:
        _prim.blocked("reading the environment")


block(
    _Environ,
    "__delitem__ __eq__ __ior__ __len__ __or__ __repr__ __ror__ clear copy items keys pop popitem setdefault update "
    "values",
)
environ = _Environ()


def getenv(key: str, default: object = None) -> Any:
    return environ.get(key, default)


def urandom(size: Any, /) -> bytes:
    if _prim.to_index(size) < 0:
        raise ValueError("negative argument not allowed")
    if IS_LIVE:
        _prim.blocked("os.urandom")
    return drawn("os.urandom()", bytes(_prim.build_list(_prim.to_index(size), lambda _: _prim.draw_int(0, 255))))


def register_at_fork(*, before: Any = None, after_in_child: Any = None, after_in_parent: Any = None) -> None:
    """Forking is `blocked`, so none of them would run."""
    if before is None and after_in_child is None and after_in_parent is None:
        raise TypeError("At least one argument is required.")


DirEntry = blocked_class("os.DirEntry")
stat_result = blocked_class("os.stat_result")
block(
    "os",
    "_exit abort access chdir chmod chown close confstr cpu_count dup dup2 execl execle execlp execv execve execvp "
    "execvpe fchmod fdopen fork fstat fsync ftruncate get_terminal_size getcwd getcwdb getegid geteuid getgid "
    "getloadavg getlogin getpid getppid getuid isatty kill killpg link listdir lseek lstat makedirs mkdir mkfifo nice "
    "open pipe popen process_cpu_count putenv read readlink remove removedirs rename renames replace rmdir scandir "
    "setsid stat statvfs symlink sysconf system times truncate umask uname unlink unsetenv utime wait waitpid "
    "walk write",
)
