"""Gives each side of a comparison its own modules and search path, as two processes would have."""

from typing import Any

from _prim import get_slot, host

from .._import import modules, paths, projects
from .._import.finding import pinned


class Checkout:
    """What the import system knows of the user's code. Models and installed libraries are shared."""

    def __init__(self, file: str | None = None) -> None:
        """Start from the state before any import. With a file, its folder and its project stand for the job's own."""
        self.modules: dict[str, Any] = {}
        self.tables = [table.copy() for table in _tables()]
        if file is not None:
            own = host.absolute(file.rpartition("/")[0] or ("/" if file[0] == "/" else "."))
            rest = [entry for entry in self.tables[1] if entry not in self.tables[0]]
            self.tables[0], self.tables[1] = [own], [own, *rest]
            self.tables[1] += [it for it in host.project_path(file) if it not in host.project_path(host.file())]

    def __enter__(self) -> None:
        modules.update(self.modules)
        entries = paths.entries()
        starts = [at for at, entry in enumerate(entries) if paths.starts_library(entry)]
        # The library joins the path only once, when either side first needs it.
        library = entries[starts[0] :] if starts else []
        for table, own in zip(_tables(), self.tables):
            table.clear()
            (table.update if type(table) is dict else table.extend)(own)
        if not any([paths.starts_library(entry) for entry in entries]):
            entries.extend(library)

    def __exit__(self, *exception: object) -> None:
        self.tables = [table.copy() for table in _tables()]
        self.modules = {name: module for name, module in modules.items() if get_slot(module, "origin", "") == "user"}
        for name in self.modules:
            del modules[name]


def _tables() -> list[Any]:
    return [paths._script, paths.entries(), paths.last_resorts, pinned, projects.guessed, projects._names]
