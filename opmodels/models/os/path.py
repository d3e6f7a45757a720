"""POSIX paths as text, and the questions about them that `product/_world` answers."""

from typing import Any

import _prim

from ...product._world import files, process
from .._unmodelled import block
from . import fsdecode, fsencode, fspath, getcwd, getenv, stat

sep = "/"
altsep = None
curdir = extsep = "."
pardir = ".."
pathsep = ":"
devnull = "/dev/null"


def _like(path: Any, text: str) -> Any:
    return fsencode(text) if isinstance(path, bytes) else text


def normcase(s: Any) -> Any:
    return fspath(s)


def isabs(s: Any) -> bool:
    s = fspath(s)
    return bool(s.startswith(_like(s, "/")))


def join(a: Any, *p: Any) -> Any:
    path = fspath(a)
    slash = _like(path, "/")
    for part in p:
        part = fspath(part)
        if isinstance(part, bytes) != isinstance(path, bytes):
            raise TypeError("Can't mix strings and bytes in path components")
        if part.startswith(slash) or not path:
            path = part
        else:
            path += part if path.endswith(slash) else slash + part
    return path


def split(p: Any) -> tuple[Any, Any]:
    p = fspath(p)
    head, slash, tail = p.rpartition(_like(p, "/"))
    return head.rstrip(slash) or head + slash, tail


def basename(p: Any) -> Any:
    p = fspath(p)
    return p.rpartition(_like(p, "/"))[2]


def dirname(p: Any) -> Any:
    return split(p)[0]


def splitext(p: Any) -> tuple[Any, Any]:
    p = fspath(p)
    stem, dot, extension = p.rpartition(_like(p, "."))
    if _like(p, "/") in extension or not basename(stem).strip(dot):
        return p, p[:0]
    return stem, dot + extension


def splitdrive(p: Any) -> tuple[Any, Any]:
    p = fspath(p)
    return p[:0], p


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Exactly two leading slashes are a root of their own."""
    p = fspath(p)
    slashes = len(p) - len(p.lstrip(_like(p, "/")))
    length = 1 if slashes > 2 else slashes
    return p[:0], p[:length], p[length:]


def components(path: Any) -> list[Any]:
    """List the parts that are neither empty nor a single dot."""
    return [part for part in path.split(_like(path, "/")) if part and part != _like(path, ".")]


def normpath(path: Any) -> Any:
    _, root, rest = splitroot(path)
    up = _like(root, "..")
    kept: list[Any] = []
    for part in components(rest):
        if part == up and kept and kept[-1] != up:
            kept.pop()
        elif part != up or not root:
            kept.append(part)
    return root + _like(root, "/").join(kept) or _like(root, ".")


def abspath(path: Any) -> Any:
    path = fspath(path)
    return normpath(path if isabs(path) else join(_like(path, getcwd()), path))


def realpath(filename: Any, *, strict: bool = False) -> Any:
    path = fspath(filename)
    if strict and not exists(path):
        raise files.error(files.MISSING_FILE, path, False)
    name = fsdecode(path)
    return _like(path, files.real_path(name if isabs(name) else join(getcwd(), name)))


def exists(path: Any) -> bool:
    return files.kind_of(path) != files.MISSING_FILE


def lexists(path: Any) -> bool:
    return exists(path)


def isfile(path: Any) -> bool:
    return files.kind_of(path) in (files.FILE, files.FORBIDDEN)


def isdir(s: Any) -> bool:
    return files.kind_of(s) == files.FOLDER


def islink(path: Any) -> bool:
    fspath(path)
    files.assume_no_links()
    return False


def getmtime(filename: Any) -> Any:
    return stat(filename).st_mtime


def getsize(filename: Any) -> int:
    return files.size_of(filename)


def commonprefix(m: Any) -> Any:
    if not m:
        return ""
    items = [item if isinstance(item, (list, tuple)) else fspath(item) for item in m]
    least, greatest = min(items), max(items)
    shared = 0
    for index, item in enumerate(least):
        shared += shared == index and item == greatest[index]
    return least[:shared]


def commonpath(paths: Any) -> Any:
    paths = [fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    first = paths[0]
    if any(isinstance(path, bytes) != isinstance(first, bytes) for path in paths):
        raise TypeError("Can't mix strings and bytes in path components")
    if any(isabs(path) != isabs(first) for path in paths):
        raise ValueError("Can't mix absolute and relative paths")
    shared = _like(first, "/").join(commonprefix([components(path) for path in paths]))
    return _like(first, "/") + shared if isabs(first) else shared


def relpath(path: Any, start: Any = None) -> Any:
    path = fspath(path)
    if not path:
        raise ValueError("no path specified")
    start = _like(path, ".") if start is None else fspath(start)
    if isinstance(path, bytes) != isinstance(start, bytes):
        raise TypeError("Can't mix strings and bytes in path components")
    there, here = components(abspath(path)), components(abspath(start))
    shared = len(commonprefix([there, here]))
    return _like(path, "/").join([_like(path, "..") for _ in here[shared:]] + there[shared:]) or _like(path, ".")


def expanduser(path: Any) -> Any:
    path = fspath(path)
    if not path.startswith(_like(path, "~")):
        return path
    if path[1:2] not in (path[:0], _like(path, "/")):
        _prim.blocked("reading the home folder of another user")
    return _like(path, process.home().rstrip("/")) + path[1:] or _like(path, "/")


def expandvars(path: Any) -> Any:
    path = fspath(path)
    if _like(path, "$") not in path:
        return path

    def value(match: Any) -> Any:
        return getenv(match[1] if match[2] is None else match[2], match[0])

    return _like(path, _prim.load_model("re").sub(r"(?a)\$(?:(\w+)|\{([^}]*)\})", value, fsdecode(path)))


block("os.path", "getatime getctime ismount samefile sameopenfile")
