"""The import system. Every run loads this module, so what only some imports need is in its submodules.

`is_caught` tells whether the importing statement stands where the source plainly catches `ImportError`.
"""

from typing import Any

from _prim import (
    MISSING,
    compile_file,
    get_attribute,
    get_slot,
    globals_of_caller,
    host,
    instance_dict,
    is_stand_in,
    new_object,
    set_slot,
)
from _prim.threads import are_running

from ...models._builtins.modules import module as module_class
from ...models._lazy import is_unlisted
from ...models.threading._scheduling import importing
from . import failures, loading, placeholders, projects

modules: dict[str, Any] = {}
"""`sys.modules`."""
set_slot(modules, ".kept", True)


def run_main(path: str) -> None:
    """Run a file as `python path` does."""
    main = modules["__main__"] = new_module("__main__", None)
    names = instance_dict(main)
    names["__annotations__"] = {}
    names["__file__"] = host.absolute(path)
    names["__cached__"] = None
    compile_file(path, "user", names)()


def import_file(path: str, assume_missing: bool) -> Any:
    """Import a file under the name that its packages give it, perhaps taking missing modules to be installed."""
    return projects.import_file(path, assume_missing)


def new_module(name: str, package: str | None) -> Any:
    module = new_object(module_class)
    names = instance_dict(module)
    names["__name__"] = name
    names["__doc__"] = None
    names["__package__"] = package
    names["__loader__"] = names["__spec__"] = None
    return module


def import_name(name: str, is_caught: bool) -> Any:
    """Run `import name`, and give the top-level package."""
    return importing(lambda: _import_name(name, is_caught)) if are_running() else _import_name(name, is_caught)


def _import_name(name: str, is_caught: bool) -> Any:
    module = loading.import_module(name, is_caught)
    return loading.import_module(name.partition(".")[0], is_caught) if "." in name else module


def import_from(name: str, members: tuple[str, ...], is_caught: bool) -> Any:
    """Import the module of a `from` statement, and those of its `members` that are submodules."""
    if are_running():
        return importing(lambda: _import_from(name, members, is_caught))
    return _import_from(name, members, is_caught)


def _import_from(name: str, members: tuple[str, ...], is_caught: bool) -> Any:
    if is_caught and name[:1] == "_":
        return failures.with_accelerator(name, members, lambda: _import_members(name, members, is_caught))
    return _import_members(name, members, is_caught)


def _import_members(name: str, members: tuple[str, ...], is_caught: bool) -> Any:
    module = loading.import_module(name, is_caught)
    if not is_placeholder(module) and "__path__" in (instance_dict(module) or ()):
        loading.import_submodules(module, name, members, is_caught)
    return module


def import_member(module: Any, name: str) -> Any:
    if is_placeholder(module):
        return placeholders.member(module, name)
    if get_slot(module, ".model", False) and name not in instance_dict(module) and is_unlisted(module, name):
        return placeholders.placeholder(module.__name__, "is modelled without it", f"{module.__name__}.{name}")
    value = get_attribute(module, name, MISSING)
    if value is MISSING:
        # In a cycle, a submodule is not yet an attribute of its package.
        value = modules.get(f"{get_attribute(module, '__name__', '')}.{name}", MISSING)
    if value is MISSING:
        raise failures.missing_member(module, name)
    return value


def absolute_name(name: str, level: int, package: str | None) -> str:
    """Resolve a relative import against `package`, which is the caller's by default."""
    if package is None:
        package = globals_of_caller().get("__package__")
    if not package:
        raise ImportError("attempted relative import with no known parent package")
    parts = package.rsplit(".", level - 1)
    if len(parts) < level:
        raise ImportError("attempted relative import beyond top-level package")
    return parts[0] + "." + name if name else parts[0]


def is_placeholder(module: Any) -> bool:
    return is_stand_in(module)
