import os
import os.path
from pathlib import Path, PurePosixPath


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (TypeError, ValueError) as error:
        return type(error)


_PATHS = "", ".", "/", "//a", "///a/", "a/./b//c.tar.gz", "../a/../..", "/../a", ".rc", "a.", "a.b/c", "..x"


def split(path: str[5, "a/."]):
    return os.path.split(path), os.path.splitext(path), os.path.basename(path), os.path.splitroot(path)


def join(first: str[2, "a/"], second: str[2, "a/"]):
    return os.path.join(first, second, "c"), os.path.commonprefix([first, second])


def normalise(path: str[4, "a/.."]):
    return os.path.normpath(path)


def path_pairs():
    functions = lambda a, b: os.path.commonpath([a, b]), lambda a, b: os.path.relpath("/" + a, "/" + b)
    return [_attempt(function, a, b) for function in functions for a in _PATHS for b in _PATHS[2:8]]


def path_kinds():
    return (
        [os.path.normpath(path.encode()) for path in _PATHS],
        os.path.join(Path("a"), "b"), _attempt(os.path.join, "a", b"b"), _attempt(os.fspath, 1),
        isinstance(Path(), os.PathLike), isinstance("", os.PathLike),
    )


def pure_parts():
    paths = [PurePosixPath(text) for text in _PATHS]
    return [(path, path.parts, path.parent, list(path.parents), path.stem, path.suffix, path.suffixes) for path in paths], sorted(paths)


def pure_changes():
    changes = Path.with_name, Path.with_stem, Path.with_suffix, Path.relative_to, lambda path, text: text / path
    walks = [_attempt(lambda: Path(a).relative_to(b, walk_up=True)) for a in _PATHS[4:8] for b in _PATHS]
    return [_attempt(change, Path(a), b) for change in changes for a in _PATHS[2:7] for b in ("", ".x", "a", "/", ".")], walks


def pure_suffix(name: str[3, "a."]):
    path = Path("/srv") / name
    return path.suffix, path.name, path.is_relative_to("/srv")
