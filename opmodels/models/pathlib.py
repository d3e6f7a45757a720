"""POSIX paths as values. What needs the file system is `blocked`, and Windows paths and patterns are unsupported."""

from os import fsencode, fspath
from typing import Any, Self

import _prim

from ._unmodelled import block, leave_out
from .os.path import components, join, splitroot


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

    def absolute(self) -> Self:
        if not self._root:
            _prim.blocked("reading the working folder")
        return self

    def expanduser(self) -> Self:
        if str(self).startswith("~"):
            _prim.blocked("reading the home folder")
        return self


class PosixPath(Path, PurePosixPath):
    __slots__ = ()


leave_out(PurePath, "as_uri full_match match")
leave_out(Path, "from_uri")
block(
    Path,
    "chmod cwd exists glob group hardlink_to home is_block_device is_char_device is_dir is_fifo is_file is_junction "
    "is_mount is_socket is_symlink iterdir lchmod lstat mkdir open owner read_bytes read_text readlink rename replace "
    "resolve rglob rmdir samefile stat symlink_to touch unlink walk write_bytes write_text",
)
