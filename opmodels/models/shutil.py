"""Operations on files and folders, which are `blocked`, and on open streams."""

from os import terminal_size
from typing import Any

from _prim import note

from ._unmodelled import block


class Error(OSError):
    pass


class SameFileError(Error):
    pass


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    read, write = fsrc.read, fdst.write
    while chunk := read(length or 64 * 1024):
        write(chunk)


def get_terminal_size(fallback: Any = (80, 24)) -> Any:
    note("assumption", "the size of the terminal is not known")
    return terminal_size(fallback)


block(
    "shutil",
    "chown copy copy2 copyfile copymode copystat copytree disk_usage make_archive move rmtree unpack_archive which",
)
