"""POSIX paths as values, on the files of `product/_world`. Windows paths are unsupported."""

import os
from os import fsencode, fspath
from typing import Any, Self

import _prim

from ..product._world import files
from . import _streams
from ._unmodelled import block, leave_out
from .os.path import components, expanduser, join, realpath, splitroot


class PurePath:
    __slots__ = ("_root", "_names")
    _root: str
    _names: tuple[str, ...]
    drive = ""

    def __new__(cls, *segments: object, **keywords: object) -> Any:
        return _prim.new_object(PurePosixPath if cls is PurePath else PosixPath if cls is Path else cls)

    def __init__(self, *segments: Any) -> None:
        texts = []
        for segment in segments:
            text = fspath(segment) if hasattr(type(segment), "__fspath__") else segment
            if not isinstance(text, str):
                raise TypeError(
                    "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                    f"not {type(text).__name__!r}"
                )
            texts.append(text)
        _, self._root, rest = splitroot(join(*texts) if texts else "")
        self._names = tuple(components(rest))

    def with_segments(self, *segments: object) -> Self:
        return type(self)(*segments)

    def _with_names(self, root: str, names: tuple[str, ...]) -> Self:
        path = self.with_segments()
        path._root, path._names = root, names
        return path

    def __str__(self) -> str:
        return self._root + "/".join(self._names) or "."

    def as_posix(self) -> str:
        return str(self)

    __fspath__ = as_posix

    def __bytes__(self) -> bytes:
        return fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def __hash__(self) -> int:
        return hash(str(self))

    def __eq__(self, other: object) -> Any:
        return str(self) == str(other) if isinstance(other, PurePath) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return str(self).split("/") < str(other).split("/") if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: object) -> Any:
        return not other < self if isinstance(other, PurePath) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return PurePath.__lt__(other, self) if isinstance(other, PurePath) else NotImplemented

    def __ge__(self, other: object) -> Any:
        return not self < other if isinstance(other, PurePath) else NotImplemented

    def joinpath(self, *pathsegments: object) -> Self:
        return self.with_segments(self, *pathsegments)

    def __truediv__(self, key: object) -> Any:
        try:
            return self.with_segments(self, key)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, key: object) -> Any:
        try:
            return self.with_segments(key, self)
        except TypeError:
            return NotImplemented

    @property
    def root(self) -> str:
        return self._root

    anchor = root

    @property
    def parser(self) -> Any:
        return _prim.load_model("os.path")

    @property
    def parts(self) -> tuple[str, ...]:
        return (self._root, *self._names) if self._root else self._names

    @property
    def parent(self) -> Self:
        return self._with_names(self._root, self._names[:-1]) if self._names else self

    @property
    def parents(self) -> tuple[Self, ...]:
        """A tuple, where CPython has a sequence class of its own."""
        return tuple([self._with_names(self._root, self._names[: -1 - up]) for up in range(len(self._names))])

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        stem, dot, extension = self.name.rpartition(".")
        return dot + extension if stem and extension else ""

    @property
    def suffixes(self) -> list[str]:
        return [] if self.name.endswith(".") else ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Self:
        if not name or "/" in name or name == ".":
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names(self._root, (*self._names[:-1], name))

    def with_stem(self, stem: str) -> Self:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix if self.suffix else stem)

    def with_suffix(self, suffix: str) -> Self:
        if suffix and (not suffix.startswith(".") or suffix == "."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self.with_name(self.stem + suffix if suffix else self.stem)

    def is_absolute(self) -> bool:
        return bool(self._root)

    def is_reserved(self) -> bool:
        return False

    def is_relative_to(self, other: object, /, *more: object) -> bool:
        base = self.with_segments(other, *more)
        return base._root == self._root and base._names == self._names[: len(base._names)]

    def relative_to(self, other: object, /, *more: object, walk_up: bool = False) -> Self:
        base = self.with_segments(other, *more)
        if not self.is_relative_to(base) and not (walk_up and base._root == self._root):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
        shared = 0
        for index, (mine, theirs) in enumerate(zip(self._names, base._names)):
            shared += shared == index and mine == theirs
        if ".." in base._names[shared:]:
            raise ValueError(f"'..' segment in {str(base)!r} cannot be walked")
        return self._with_names("", (*[".." for _ in base._names[shared:]], *self._names[shared:]))


class PurePosixPath(PurePath):
    __slots__ = ()


class Path(PurePath):
    __slots__ = ()

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    def absolute(self) -> Self:
        return self if self._root else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        return self.with_segments(realpath(self, strict=strict))

    def expanduser(self) -> Self:
        if not str(self).startswith("~"):
            return self
        home = expanduser(self._names[0])
        if home.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(home, *self._names[1:])

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return files.kind_of(self) != files.MISSING_FILE

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return files.kind_of(self) in (files.FILE, files.FORBIDDEN)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return files.kind_of(self) == files.FOLDER

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return os.stat(self) if follow_symlinks else os.lstat(self)

    def lstat(self) -> Any:
        return os.lstat(self)

    def is_symlink(self) -> bool:
        files.assume_no_links()
        return False

    def iterdir(self) -> Any:
        return (self / name for name in files.names_in(self))

    def glob(self, pattern: Any, *, case_sensitive: Any = None, recurse_symlinks: bool = False) -> Any:
        if not isinstance(pattern, str) or case_sensitive is not None:
            _prim.blocked("Path.glob of anything but a plain str")
        return (self / name for name in files.matching(self, pattern))

    def open(
        self, mode: Any = "r", buffering: Any = -1, encoding: Any = None, errors: Any = None, newline: Any = None
    ) -> Any:
        return _streams.open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> Any:
        with self.open(mode="rb") as stream:
            return stream.read()

    def read_text(self, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        with self.open(mode="r", encoding=encoding, errors=errors, newline=newline) as stream:
            return stream.read()

    def write_bytes(self, data: Any) -> Any:
        data = data if type(data) is bytes else bytes(memoryview(data))
        with self.open(mode="wb") as stream:
            return stream.write(data)

    def write_text(self, data: Any, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        if not isinstance(data, str):
            raise TypeError("data must be str, not " + type(data).__name__)
        with self.open(mode="w", encoding=encoding, errors=errors, newline=newline) as stream:
            return stream.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if not exist_ok or files.entry_of(files.key_of(self)).kind != files.FOLDER:
            _streams.open(self, "ab" if exist_ok else "xb").close()

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        is_there = files.entry_of(files.key_of(self)).kind != files.MISSING_FILE
        files.makedirs(self, mode, exist_ok) if parents or is_there else files.mkdir(self)

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            files.remove(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rename(self, target: Any) -> Self:
        files.rename(self, target)
        return self.with_segments(target)

    replace = rename


class PosixPath(Path, PurePosixPath):
    __slots__ = ()


leave_out(PurePath, "as_uri full_match match")
leave_out(Path, "from_uri")
block(
    Path,
    "chmod group hardlink_to is_block_device is_char_device is_fifo is_junction is_mount is_socket lchmod "
    "owner readlink rglob rmdir samefile symlink_to walk",
)
