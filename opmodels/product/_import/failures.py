"""What happens when a module or a name is missing, or when a module is native code."""

from collections.abc import Callable
from typing import Any, Literal, NoReturn

from _prim import (
    caller_location,
    get_attribute,
    get_slot,
    globals_of_caller,
    host,
    instance_dict,
    is_stand_in,
    note,
    run_module,
    set_slot,
    type_of,
    unsupported,
)

from ...models._lazy import fill_shell, has_shell
from . import modules, new_module, projects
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
        assume_absent(name, parent)
        message = f"No module named '{name}'"
        if parent is not None and "__path__" not in (instance_dict(parent) or ()):
            message += f"; '{name.rpartition('.')[0]}' is not a package"
        raise ModuleNotFoundError(message, name=name)
    if projects.options["assume_missing"]:
        note("assumption", f"module '{name}' is installed and imports without error; it was not found")
        return module_placeholder(name, "was not found")
    _report("missing", name)
    refuse(f"importing '{name}', which was not found{_route()}")


def assume_absent(name: str, parent: Any) -> None:
    """A regular package is installed whole, so what it lacks is no assumption."""
    if is_namespace(parent) if parent is not None else not is_foreign(name):
        note("assumption", f"module '{name}' is not installed; it was not found")


def refuse(detail: str) -> NoReturn:
    """End the path in a way that no import goes past, as the program is then known to be another than it seems."""
    run_module(lambda: unsupported(detail), 0)
    unsupported(detail)


def without_source(name: str, hindrance: str, is_caught: bool) -> Any:
    is_optional_in_library = is_caught and len(chain) > 0 and chain[-1].origin == "library"
    if has_shell(name) and not (is_optional_in_library and name == "_locale"):
        shell = new_module(name, "")
        set_slot(shell, ".model", True)
        fill_shell(name, instance_dict(shell))
        return shell
    if is_optional_in_library and name.rpartition(".")[2][0] == "_":
        note("assumption", f"the Python code in '{chain[-1].name}' behaves like its accelerator '{name}'")
        raise ModuleNotFoundError(f"No module named '{name}'", name=name)
    return unanalysed(name, hindrance)


def with_accelerator(name: str, members: tuple[str, ...], run_import: Callable[[], Any]) -> Any:
    """Where CPython replaces a module's functions with those in C, the ones that stay here take their `__module__`."""
    try:
        return run_import()
    except ModuleNotFoundError:
        if is_standard(name) and name not in modules:
            for kept in [globals_of_caller().get(member) for member in members]:
                if not is_stand_in(kept) and type_of(kept).__name__ == "function":
                    kept.__module__ = name
        raise


def missing_member(module: Any, member: str) -> ImportError:
    name = get_attribute(module, "__name__", "<unknown module name>")
    file = (instance_dict(module) or {}).get("__file__")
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
