"""Operations on files and folders, which are `blocked`."""

from os import terminal_size
from typing import Any

from _prim import note

from ._unmodelled import block


class Error(OSError):
    pass


class SameFileError(Error):
    pass


def get_terminal_size(fallback: Any = (80, 24)) -> Any:
    note("assumption", "the size of the terminal is not known")
    return terminal_size(fallback)


block(
    "shutil",
    "chown copy copy2 copyfile copyfileobj copymode copystat copytree disk_usage make_archive move "
    "rmtree unpack_archive which",
)
