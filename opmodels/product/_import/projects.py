"""Places a file in its package, and a program in its project."""

from typing import Any

from _prim import host, instance_dict

from . import is_placeholder, modules
from .finding import Found, join, search_path
from .loading import import_module, load

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")

options = {"assume_missing": False}
package_folders: list[str] = []
"""The folders of files that were imported as part of a package. They are searched last."""


def import_file(path: str, assume_missing: bool) -> Any:
    options["assume_missing"] = assume_missing
    folder, file = _split(path)
    root, packages = _packages(folder)
    is_package = file == "__init__.py" and len(packages) > 0
    name = packages.pop() if is_package else file.removesuffix(".py")
    if packages or is_package:
        _prefer_root(root, folder)
    if packages:
        parent = import_module(".".join(packages), False)
        name = ".".join([*packages, name])
        # Importing the package may have imported the file.
        if name in modules and not is_placeholder(parent) and not is_placeholder(modules[name]):
            return modules[name]
    elif name in modules and _is_loaded_from(modules[name], path):
        return modules[name]
    elif name in modules:
        # Another file has the name, as when two versions of a module are compared.
        other = modules[name]
        module = load(name, Found("user", path, [folder] if is_package else None), False)
        modules[name] = other
        return module
    module = load(name, Found("user", path, [folder] if is_package else None), False)
    if packages and not is_placeholder(parent):
        instance_dict(parent)[name.rpartition(".")[2]] = module
    return module


def _is_loaded_from(module: Any, path: str) -> bool:
    file = None if is_placeholder(module) else instance_dict(module).get("__file__")
    return file is not None and bool(host.absolute(file) == host.absolute(path))


def _packages(folder: str) -> tuple[str, list[str]]:
    """Climb out of the packages around a folder. Give the folder above them, and their names from the outside in."""
    names: list[str] = []
    while host.is_file(join(folder, "__init__.py")):
        name = _split(host.absolute(folder or "."))[1]
        if not name.isidentifier():
            break
        names.insert(0, name)
        folder = _parent(folder)
    return folder, names


def _prefer_root(root: str, folder: str) -> None:
    """A package's modules must not shadow the library, as they would if its own folder came first."""
    own = host.absolute(folder or ".")
    search_path[:] = [root] + [entry for entry in search_path if host.absolute(entry or ".") != own]
    # A scan is of packages as they are installed, where `import yaml` never means the `yaml.py` beside it.
    if not host.imports_as_installed():
        package_folders.append(folder)


def project_folders() -> list[str]:
    """List where the nearest project keeps its packages, which would be importable once it is installed."""
    folder = host.user_path()[0]
    for _ in range(host.absolute(folder or ".").count("/")):
        if any(host.is_file(join(folder, name)) for name in _PROJECT_FILES):
            return [join(folder, "src"), folder]
        folder = _parent(folder)
    return []


def _split(path: str) -> tuple[str, str]:
    folder, separator, name = path.rpartition("/")
    return folder or separator, name


def _parent(folder: str) -> str:
    above, name = _split(folder)
    return join(folder, "..") if name in ("", ".", "..") else above
