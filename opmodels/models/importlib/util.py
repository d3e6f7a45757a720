"""Finding modules, and making them from specs."""

from os import fspath
from typing import Any

from _prim import MISSING, concretize, get_attribute, get_slot, host, unsupported

from ...product._import import absolute_name, failures, is_placeholder, loading, modules, specs
from ...product._import.loading import ModuleSpec
from ...product._import.specs import SourceFileLoader
from ...product._import.specs import module_from_spec as module_from_spec


def resolve_name(name: str, package: str | None) -> str:
    rest = name.lstrip(".")
    if rest != name and not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    return name if rest == name else absolute_name(rest, len(name) - len(rest), package)


def find_spec(name: str, package: str | None = None) -> Any:
    return concretize(_find_spec, resolve_name(name, package))


def _find_spec(name: str) -> Any:
    module = modules.get(name, MISSING)
    if module is None:
        return None
    if module is not MISSING and not is_placeholder(module) and not get_slot(module, ".model", False):
        if get_attribute(module, "__spec__", None) is None:
            raise ValueError(f"{name}.__spec__ is None")
        return module.__spec__
    parent = loading.import_module(name.rpartition(".")[0], True) if "." in name else None
    if parent is not None and not hasattr(parent, "__path__"):
        raise ModuleNotFoundError(f"__path__ attribute not found while trying to find {name!r}", name=name)
    found = loading.find(name, parent)
    if found is None and (module is not MISSING or (parent is not None and get_slot(parent, ".model", False))):
        unsupported(f"the spec of '{name}'")
    if found is None:
        failures.assume_absent(name, parent)
    return specs.spec_of(name, found)


def spec_from_loader(name: str, loader: Any, *, origin: Any = None, is_package: Any = None) -> Any:
    if origin is None:
        origin = getattr(loader, "_ORIGIN", None)
    if not origin and hasattr(loader, "get_filename"):
        if is_package is None:
            return spec_from_file_location(name, loader=loader)
        return spec_from_file_location(name, loader=loader, submodule_search_locations=[] if is_package else None)
    if is_package is None:
        is_package = _ask(loader, "is_package", name)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = MISSING
) -> Any:
    if location is None:
        location = _ask(loader, "get_filename", name) or "<unknown>"
    else:
        location = concretize(host.absolute, fspath(location))
    if loader is None and location.endswith((".so", ".pyc")):
        unsupported("loading a file that is not source")
    if loader is None and not location.endswith(".py"):
        return None
    spec = ModuleSpec(name, loader or SourceFileLoader(name, location), origin=location)
    spec.has_location = True
    if submodule_search_locations is MISSING:
        submodule_search_locations = [] if _ask(spec.loader, "is_package", name) else None
    spec.submodule_search_locations = submodule_search_locations
    if submodule_search_locations == []:
        submodule_search_locations.append(location.rpartition("/")[0])
    return spec


def _ask(loader: Any, method: str, name: str) -> Any:
    try:
        return getattr(loader, method)(name) if hasattr(loader, method) else None
    except ImportError:
        return None
