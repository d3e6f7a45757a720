"""The import protocol as programs see it: specs, loaders and `sys.meta_path`."""

from typing import Any

from _prim import compile_file, get_attribute, get_slot, host, instance_dict, set_slot, unsupported

from ...models._unmodelled import leave_out
from . import modules, new_module, paths
from .finding import Found, find_submodule, find_top_level, search
from .loading import ModuleSpec, finders, run


class SourceFileLoader:
    __module__ = "_frozen_importlib_external"

    def __init__(self, fullname: str, path: Any) -> None:
        self.name = fullname
        self.path = path

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        if not host.is_file(self.path):
            unsupported("running a module whose file was not found")
        origin = get_slot(self, "origin", None) or paths.origin_of_file(self.path)
        set_slot(module, "origin", origin)
        run(self.name, origin, compile_file(self.path, origin, instance_dict(module)), False)

    def get_filename(self, name: str | None = None) -> Any:
        return self.path

    def is_package(self, fullname: str) -> bool:
        return bool(self.path.rpartition("/")[2] == "__init__.py" and not fullname.endswith(".__init__"))


class _NoLoader:
    """Stands for the loader of a module that has no source of its own here."""

    def __getattr__(self, name: str) -> Any:
        unsupported("the loader of a modelled module or of an extension")


class _Finder(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '{name}'")
        unsupported(f"{cls.__name__}.{name}")


class BuiltinImporter(metaclass=_Finder):
    """The search for these is part of `PathFinder`'s."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> None:
        unsupported(f"{cls.__name__}.find_spec")


class FrozenImporter(BuiltinImporter):
    pass


class PathFinder(metaclass=_Finder):
    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        if path is None:
            return spec_of(fullname, find_top_level(fullname))
        return spec_of(fullname, search(fullname.rpartition(".")[2], path))

    @staticmethod
    def invalidate_caches() -> None:
        """Folders do not change during a run."""


def meta_path() -> list[Any]:
    if not finders:
        finders.append([BuiltinImporter, FrozenImporter, PathFinder])
    return finders[0]


def find_with_hooks(name: str, parent: Any) -> Any:
    """Give what the first finder finds: a spec from one of the program's, a `Found` from ours, or `None`."""
    path = None if parent is None else get_attribute(parent, "__path__", None)
    listed = instance_dict(modules["sys"]).get("meta_path", finders[0]) if "sys" in modules else finders[0]
    for finder in listed:
        found = None
        if finder is PathFinder:
            found = find_top_level(name) if parent is None else find_submodule(parent, name)
        elif finder is not BuiltinImporter and finder is not FrozenImporter and (parent is None or path is not None):
            ask = get_attribute(finder, "find_spec", None)
            found = None if ask is None else ask(name, path, None)
        if found is not None:
            return found
    return None


def spec_of(name: str, found: Any) -> Any:
    if not isinstance(found, Found):
        return found
    spec = ModuleSpec(name, None, origin=found.file)
    spec.submodule_search_locations = found.folders
    if found.model is not None or found.hindrance is not None:
        spec.loader = _NoLoader()
        del spec.origin, spec.submodule_search_locations
    elif found.file is not None:
        spec.origin, spec.has_location = host.absolute(found.file), True
        spec.loader = SourceFileLoader(name, spec.origin)
        set_slot(spec.loader, "origin", found.origin)
    return spec


def module_from_spec(spec: Any) -> Any:
    module = None if spec.loader is None else spec.loader.create_module(spec)
    if module is None:
        module = new_module(spec.name, None)
    wanted = {"__name__": spec.name, "__loader__": spec.loader, "__package__": spec.parent}
    if spec.submodule_search_locations is not None:
        wanted["__path__"] = spec.submodule_search_locations
    if spec.has_location:
        wanted["__file__"] = spec.origin
    for name, value in wanted.items():
        if get_attribute(module, name, None) is None:
            _try_to_set(module, name, value)
    _try_to_set(module, "__spec__", spec)
    return module


def _try_to_set(module: Any, name: str, value: Any) -> None:
    try:
        setattr(module, name, value)
    except AttributeError:
        pass


def load_spec(spec: Any) -> Any:
    if spec.loader is not None and not hasattr(spec.loader, "exec_module"):
        spec.loader.load_module(spec.name)
        return modules[spec.name]
    module = modules[spec.name] = module_from_spec(spec)
    try:
        if spec.loader is not None:
            spec.loader.exec_module(module)
        elif spec.submodule_search_locations is None:
            raise ImportError("missing loader", name=spec.name)
    except BaseException:
        modules.pop(spec.name, None)
        raise
    return modules[spec.name]


leave_out(
    SourceFileLoader,
    "_cache_bytecode get_code get_data get_resource_reader get_source load_module path_mtime path_stats set_data "
    "source_to_code",
)
