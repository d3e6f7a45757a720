"""Operations on files and folders, which are `blocked`."""

from ._unmodelled import block


class Error(OSError):
    pass


class SameFileError(Error):
    pass


block(
    "shutil",
    "chown copy copy2 copyfile copyfileobj copymode copystat copytree disk_usage get_terminal_size make_archive move "
    "rmtree unpack_archive which",
)
