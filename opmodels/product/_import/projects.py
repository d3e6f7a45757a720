"""Imports a file under test by the name that its packages give it."""

from typing import Any

from _prim import host, instance_dict

from . import is_placeholder, modules, paths
from .finding import Found, pinned
from .loading import import_module, load

options = {"assume_missing": False}
guessed: list[str] = []
"""The top-level packages under test whose root is not known to be on the search path."""
_names: dict[str, str] = {}
"""The name under which each file of the user's was first loaded."""


def import_file(path: str, assume_missing: bool) -> Any:
    options["assume_missing"] = assume_missing
    place = host.placement(path)
    name, folder = place["name"], host.absolute(path.rpartition("/")[0] or ("/" if path[0] == "/" else "."))
    package = name.rpartition(".")[0] if path.endswith(".py") and "." not in path.rpartition("/")[2][:-3] else ""
    if package or place["is_package"] or place["is_installed"]:
        _prepare(place, folder)
    found = Found("user", path, [folder] if place["is_package"] else None)
    if package:
        parent = import_module(package, False)
        # Importing the package may have imported the file.
        if name in modules and not is_placeholder(parent) and not is_placeholder(modules[name]):
            return modules[name]
    elif name in modules and _is_loaded_from(modules[name], path):
        return modules[name]
    elif name in modules:
        # Another file has the name, as when two versions of a module are compared.
        other = modules[name]
        module = load(name, found, False)
        modules[name] = other
        return module
    module = load(name, found, False)
    if package and not is_placeholder(parent):
        instance_dict(parent)[name.rpartition(".")[2]] = module
    return module


def _prepare(place: dict[str, Any], folder: str) -> None:
    top = place["name"].partition(".")[0]
    paths.start_from(place["root"], place["is_installed"])
    pinned[top] = place["root"]
    if not place["is_sure"]:
        guessed.append(top)
    if place["inner_root"] is not None:
        paths.last_resorts.append(place["inner_root"])
    # A scan is of packages as they are installed, where `import yaml` never means the `yaml.py` beside it.
    if not host.imports_as_installed():
        paths.last_resorts.append(folder)


def _is_loaded_from(module: Any, path: str) -> bool:
    file = None if is_placeholder(module) else instance_dict(module).get("__file__")
    return file is not None and bool(host.absolute(file) == host.absolute(path))


def other_name(name: str, file: str) -> str | None:
    """Find the name that a file already has, if a guess at the root may be why it is being loaded again."""
    first = _names.setdefault(host.absolute(file), name)
    top, first_top = name.partition(".")[0], first.partition(".")[0]
    return first if top != first_top and (top in guessed or first_top in guessed) else None
