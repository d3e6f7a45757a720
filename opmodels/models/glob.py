"""Searches of one folder. A pattern for folders is `blocked`."""

from os.path import join, split
from typing import Any

from _prim import blocked, is_instance

from ..product._world import files


def glob(
    pathname: Any, *, root_dir: Any = None, dir_fd: Any = None, recursive: bool = False, include_hidden: bool = False
) -> list[str]:
    if not is_instance(pathname, str) or root_dir is not None or dir_fd is not None:
        blocked("glob.glob of anything but a plain str")
    folder, pattern = split(pathname)
    if any([special in folder for special in "*?["]):
        blocked("searching for folders by a pattern")
    shows_hidden = include_hidden or pattern.startswith(".")
    return [join(folder, name) for name in files.matching(folder or ".", pattern) if shows_hidden or name[0] != "."]


def iglob(pathname: Any, **options: Any) -> Any:
    yield from glob(pathname, **options)
