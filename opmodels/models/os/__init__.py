"""A POSIX system whose environment and files are inputs. Whatever else would read or change it is `blocked`."""

from types import GenericAlias
from typing import Any

import _prim

from ...product._harness.draws import IS_LIVE, drawn
from ...product._world import files, process
from .._lazy import left_out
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


def __getattr__(name: str) -> Any:
    if name in ("environ", "_Environ"):
        return getattr(process, name)
    return left_out("os", name)


def getenv(key: str, default: object = None) -> Any:
    # A test may have put another mapping in its place.
    return _prim.load_model("os").environ.get(key, default)


def getcwd() -> str:
    return process.getcwd()


def getpid() -> Any:
    return process.getpid()


def getuid() -> Any:
    return process.user_id("os.getuid()")


def geteuid() -> Any:
    return process.user_id("os.geteuid()")


def cpu_count() -> Any:
    return process.cpu_count()


def listdir(path: Any = None) -> list[Any]:
    names = files.names_in("." if path is None else path)
    return [fsencode(name) for name in names] if isinstance(fspath(path), bytes) else names


def remove(path: Any, *, dir_fd: None = None) -> None:
    files.remove(path, dir_fd=dir_fd)


def unlink(path: Any, *, dir_fd: None = None) -> None:
    files.remove(path, dir_fd=dir_fd)


def rename(src: Any, dst: Any, *, src_dir_fd: None = None, dst_dir_fd: None = None) -> None:
    files.rename(src, dst, src_dir_fd=src_dir_fd, dst_dir_fd=dst_dir_fd)


def replace(src: Any, dst: Any, *, src_dir_fd: None = None, dst_dir_fd: None = None) -> None:
    files.rename(src, dst, src_dir_fd=src_dir_fd, dst_dir_fd=dst_dir_fd)


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: None = None) -> None:
    files.mkdir(path, mode, dir_fd=dir_fd)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    files.makedirs(name, mode, exist_ok)


class stat_result:
    """Only the mode, the size and the time of the last change are known."""

    def __getattr__(self, name: str) -> Any:
        _prim.blocked(f"the {name} of this file")

    def _refuse(self, *arguments: object) -> Any:
        _prim.blocked("using the status of a file as a whole")

    __init__ = __getitem__ = __iter__ = __len__ = __eq__ = __hash__ = __repr__ = _refuse


def stat(path: Any, *, dir_fd: None = None, follow_symlinks: bool = True) -> Any:
    if dir_fd is not None:
        _prim.blocked("using a file descriptor")
    status = _prim.new_object(stat_result)
    status.st_mode, seconds = files.mode_of(path), files.time_of(path)
    if seconds is not None:
        status.st_mtime = seconds
    if not files.entry_of(files.key_of(path)).writers:
        status.st_size = files.size_of(path)
    return status


def lstat(path: Any, *, dir_fd: None = None) -> Any:
    files.assume_no_links()
    return stat(path, dir_fd=dir_fd)


class terminal_size(tuple[int, ...]):
    columns = property(lambda self: self[0])
    lines = property(lambda self: self[1])

    def __new__(cls, sequence: Any) -> Any:
        items = tuple(sequence)
        if len(items) != 2:
            raise TypeError(f"os.terminal_size() takes a 2-sequence ({len(items)}-sequence given)")
        return tuple.__new__(cls, items)

    def __repr__(self) -> str:
        return f"os.terminal_size(columns={self[0]!r}, lines={self[1]!r})"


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
block(
    "os",
    "_exit abort access chdir chmod chown close confstr dup dup2 execl execle execlp execv execve execvp execvpe "
    "fchmod fdopen fork fstat fsync ftruncate get_terminal_size getcwdb getegid getgid getloadavg getlogin "
    "getppid isatty kill killpg link lseek mkfifo nice open pipe popen process_cpu_count putenv read "
    "readlink removedirs renames rmdir scandir setsid statvfs symlink sysconf system times truncate umask uname "
    "unsetenv utime wait waitpid walk write",
)
