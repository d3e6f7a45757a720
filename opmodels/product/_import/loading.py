"""Loads a module once, and keeps the chain of imports that are under way."""

from typing import Any

from _prim import (
    MISSING,
    attempt,
    caller_location,
    compile_file,
    get_attribute,
    get_slot,
    instance_dict,
    note,
    set_attribute,
    set_slot,
    unsupported,
)

from . import failures, is_placeholder, modules, new_module, placeholders, projects
from .finding import Found, find_submodule, find_top_level


class Import:
    """An import whose module is still running."""

    __slots__ = ("is_caught", "location", "name", "origin")

    def __init__(self, name: str, origin: str, is_caught: bool) -> None:
        self.name = name
        self.origin = origin
        self.is_caught = is_caught
        self.location = caller_location()


chain: list[Import] = []


class ModuleSpec:
    def __init__(self, name: str, parent: str, found: Found) -> None:
        self.name = name
        self.parent = parent
        self.origin = found.file
        self.submodule_search_locations = found.folders

    def __getattr__(self, name: str) -> Any:
        unsupported(f"__spec__.{name}")


def import_module(name: str, is_caught: bool) -> Any:
    if name in modules:
        if modules[name] is None:
            raise ModuleNotFoundError(f"import of {name} halted; None in sys.modules", name=name)
        return modules[name]
    is_caught = is_caught or (len(chain) > 0 and chain[-1].is_caught)
    if "." not in name:
        return _load_or_fail(name, find_top_level(name), None, is_caught)
    package, _, last = name.rpartition(".")
    parent = import_module(package, is_caught)
    if name in modules:
        return modules[name]
    if is_placeholder(parent):
        return placeholders.member(parent, last)
    return _load_or_fail(name, find_submodule(parent, name), parent, is_caught)


def import_submodules(package: Any, name: str, members: Any, is_caught: bool) -> None:
    """Import those `members` of a package that it has no attribute for, where there is such a submodule."""
    is_ours = get_slot(package, ".model", False)
    for member in members:
        dotted = name + "." + member
        if member == "*":
            listed = instance_dict(package).get("__all__", ())
            import_submodules(package, name, [each for each in listed if each != "*"], is_caught)
        elif dotted not in modules and (is_ours or get_attribute(package, member, MISSING) is MISSING):
            found = find_submodule(package, dotted)
            if found is not None:
                _load_or_fail(dotted, found, package, is_caught)


def _load_or_fail(name: str, found: Found | None, parent: Any, is_caught: bool) -> Any:
    if found is None:
        module = modules[name] = failures.missing_module(name, parent, is_caught)
    elif found.model is not None:
        module = modules[name] = found.model
    elif found.hindrance is not None:
        module = modules[name] = failures.without_source(name, found.hindrance, is_caught)
    elif found.origin == "library":
        module = _load_library(name, found, is_caught)
    else:
        module = load(name, found, is_caught)
    if parent is not None:
        set_attribute(parent, name.rpartition(".")[2], module)
    return module


def _load_library(name: str, found: Found, is_caught: bool) -> Any:
    """Load an installed module, or else stand in for it: that it cannot be analysed matters only if it is used."""

    def run() -> None:
        try:
            load(name, found, is_caught)
        except Exception as error:
            if is_caught and isinstance(error, ImportError):
                raise
            # An installed module is taken to import under CPython, so the fault is more likely a model's.
            unsupported(f"{type(error).__name__}: {error}")

    depth = len(chain)
    obstacle = attempt(run)
    if obstacle is not None:
        for unfinished in [name] + [entry.name for entry in chain[depth + 1 :]]:
            modules[unfinished] = placeholders.unanalysed(unfinished, f"cannot be analysed ({obstacle})")
        del chain[depth:]
    return modules[name]


def load(name: str, found: Found, is_caught: bool) -> Any:
    if found.origin == "user" and found.file is not None:
        first = projects.other_name(name, found.file)
        if first is not None:
            unsupported(f"importing one file both as '{first}' and as '{name}'; name its root with --path")
    package = name.rpartition(".")[0] if found.folders is None else name
    module = modules[name] = new_module(name, package)
    set_slot(module, "origin", found.origin)
    names = instance_dict(module)
    names["__spec__"] = ModuleSpec(name, package, found)
    if found.folders is not None:
        names["__path__"] = found.folders
    names["__file__"] = found.file
    if found.file is None:
        return module
    if found.origin == "model":
        note("assumption", f"module '{name}' behaves like its model in {found.file}")
    if found.is_compiled:
        note("assumption", f"the compiled modules of '{name.partition('.')[0]}' behave like their source")
    chain.append(Import(name, found.origin, is_caught))
    try:
        compile_file(found.file, found.origin, names)()
    except BaseException:
        modules.pop(name, None)
        raise
    finally:
        chain.pop()
    return modules[name]
