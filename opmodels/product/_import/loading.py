"""Loads a module once, and keeps the chain of imports that are under way."""

from typing import Any

from _prim import (
    MISSING,
    attempt,
    caller_location,
    compile_file,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    is_instance,
    load_model,
    note,
    run_module,
    set_attribute,
    set_slot,
    unsupported,
)

from . import failures, is_placeholder, modules, new_module, placeholders, projects, specs
from .finding import CLIENTS, Found, find_submodule, find_top_level

_ALLOWANCE = 5000
"""How many obstacles one module may go past."""


class Import:
    """An import whose module is still running."""

    __slots__ = ("has_skipped", "is_caught", "location", "name", "origin")

    def __init__(self, name: str, origin: str, is_caught: bool) -> None:
        self.name = name
        self.origin = origin
        self.is_caught = is_caught
        self.has_skipped = False
        self.location = caller_location()


chain: list[Import] = []
finders: list[list[Any]] = []
"""Holds `sys.meta_path`, once the program has asked for it."""


class ModuleSpec:
    __module__ = "_frozen_importlib"

    def __init__(
        self, name: str, loader: Any, *, origin: Any = None, loader_state: Any = None, is_package: Any = None
    ) -> None:
        self.name = name
        self.loader = loader
        self.origin = origin
        self.loader_state = loader_state
        self.submodule_search_locations: Any = [] if is_package else None
        self.has_location = False

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0] if self.submodule_search_locations is None else self.name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"'ModuleSpec' object has no attribute '{name}'")
        unsupported(f"the {name} of this module's spec")


def find(name: str, parent: Any) -> Any:
    if finders:
        return specs.find_with_hooks(name, parent)
    return find_top_level(name) if parent is None else find_submodule(parent, name)


def import_module(name: str, is_caught: bool) -> Any:
    if name in modules:
        if modules[name] is None:
            raise ModuleNotFoundError(f"import of {name} halted; None in sys.modules", name=name)
        return modules[name]
    is_caught = is_caught or (len(chain) > 0 and chain[-1].is_caught)
    if "." not in name:
        return _load_or_fail(name, find(name, None), None, is_caught)
    package, _, last = name.rpartition(".")
    parent = import_module(package, is_caught)
    if name in modules:
        return modules[name]
    if is_placeholder(parent):
        return placeholders.member(parent, last)
    return _load_or_fail(name, find(name, parent), parent, is_caught)


def import_submodules(package: Any, name: str, members: Any, is_caught: bool) -> None:
    """Import those `members` of a package that it has no attribute for, where there is such a submodule."""
    is_ours = get_slot(package, ".model", False)
    for member in members:
        dotted = name + "." + member
        if member == "*":
            listed = instance_dict(package).get("__all__", ())
            import_submodules(package, name, [each for each in listed if each != "*"], is_caught)
        elif dotted not in modules and (is_ours or get_attribute(package, member, MISSING) is MISSING):
            found = find(dotted, package)
            if found is not None:
                _load_or_fail(dotted, found, package, is_caught)


def _load_or_fail(name: str, found: Any, parent: Any, is_caught: bool) -> Any:
    if found is None:
        module = modules[name] = failures.missing_module(name, parent, is_caught)
    elif not is_instance(found, Found):
        module = specs.load_spec(found)
    elif found.model is not None:
        module = modules[name] = found.model
    elif found.hindrance is not None:
        module = modules[name] = failures.without_source(name, found.hindrance, is_caught)
    elif found.origin == "library" and name in CLIENTS and host.has_arbitrary_externals():
        module = modules[name] = placeholders.unanalysed(name, "is external")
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
            failures.refuse(f"importing one file both as '{first}' and as '{name}'; name its root with --path")
    package = name.rpartition(".")[0] if found.folders is None else name
    module = modules[name] = new_module(name, package)
    set_slot(module, "origin", found.origin)
    names = instance_dict(module)
    spec = names["__spec__"] = specs.spec_of(name, found)
    names["__loader__"] = spec.loader
    if found.folders is not None:
        names["__path__"] = found.folders
    names["__file__"] = spec.origin
    if found.file is None:
        return module
    if found.origin == "model":
        note("assumption", f"module '{name}' behaves like its model in {found.file}")
    if name == "attr._make":
        names["hash"] = load_model("_attrs").hash_unless_salt
    if found.is_compiled:
        note("assumption", f"the compiled modules of '{name.partition('.')[0]}' behave like their source")
    try:
        run(name, found.origin, compile_file(found.file, found.origin, names), is_caught)
    except BaseException:
        modules.pop(name, None)
        raise
    if name == "attr._compat" and "_AnnotationExtractor" in names:
        load_model("_attrs").overlook_models(names["_AnnotationExtractor"])
    if name.startswith("typeguard._"):
        load_model("_typeguard").adapt(name, names)
    return modules[name]


def run(name: str, origin: str, body: Any, is_caught: bool) -> None:
    chain.append(Import(name, origin, is_caught))
    try:
        # A live run that skipped the user's own code would print something else than CPython.
        run_module(body, 0 if origin != "library" and host.is_live() else _ALLOWANCE)
    finally:
        chain.pop()
