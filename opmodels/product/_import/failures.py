"""What happens when a module or a name is missing, or when a module is native code."""

from typing import Any, Literal

from _prim import caller_location, get_attribute, get_slot, host, instance_dict, note, unsupported

from . import projects
from .finding import is_namespace
from .loading import chain
from .placeholders import module_placeholder, unanalysed
from .standard import is_foreign, is_standard


def missing_module(name: str, parent: Any, is_caught: bool) -> Any:
    """Give a placeholder where the module is sure to exist or is assumed to. Otherwise do not return."""
    if parent is None and is_standard(name):
        return without_source(name, "is not modelled", is_caught)
    if parent is not None and get_slot(parent, ".model", False):
        return unanalysed(name, "is not modelled")
    if is_caught:
        if is_namespace(parent) if parent is not None else not is_foreign(name):
            note("assumption", f"module '{name}' is not installed; it was not found")
        message = f"No module named '{name}'"
        if parent is not None and "__path__" not in (instance_dict(parent) or ()):
            message += f"; '{name.rpartition('.')[0]}' is not a package"
        raise ModuleNotFoundError(message, name=name)
    if projects.options["assume_missing"]:
        note("assumption", f"module '{name}' is installed and imports without error; it was not found")
        return module_placeholder(name, "was not found")
    _report("missing", name)
    unsupported(f"importing '{name}', which was not found{_route()}")


def without_source(name: str, hindrance: str, is_caught: bool) -> Any:
    is_optional_in_library = is_caught and len(chain) > 0 and chain[-1].origin == "library"
    if is_optional_in_library and name.rpartition(".")[2][0] == "_":
        note("assumption", f"the Python code in '{chain[-1].name}' behaves like its accelerator '{name}'")
        raise ModuleNotFoundError(f"No module named '{name}'", name=name)
    return unanalysed(name, hindrance)


def missing_member(module: Any, member: str) -> ImportError:
    name = get_attribute(module, "__name__", "<unknown module name>")
    if get_slot(module, ".model", False) and member[0] == "_":
        unsupported(f"{name}.{member}")
    file = get_attribute(module, "__file__", None)
    source = f"'{name}'"
    if any(entry.name == name for entry in chain):
        _report("cycle", name)
        source = f"partially initialized module '{name}' (most likely due to a circular import)"
    message = f"cannot import name '{member}' from {source} ({file or 'unknown location'})"
    return ImportError(message, name=name, path=file, name_from=member)  # type: ignore[call-arg]


def _report(problem: Literal["missing", "cycle"], name: str) -> None:
    steps = [(entry.name, entry.location) for entry in chain] + [(name, caller_location())]
    listed = [{"module": module, "file": place[0], "line": place[1]} for module, place in steps if place[1] > 0]
    host.tell_import_problem(problem, name, listed)


def _route() -> str:
    return " (imported through " + " -> ".join([entry.name for entry in chain]) + ")" if chain else ""
