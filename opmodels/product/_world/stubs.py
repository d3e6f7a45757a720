"""Reads what `.pyi` files declare about modules that are not analysed."""

from typing import Any

from _prim import MISSING, function_info, get_slot, host, is_instance, is_stand_in

from .._harness.declarations import CHECKER_ONLY, has_run
from .._harness.signatures import Scope, is_function
from .._import import paths
from .declared import mark, returned_by

_names: dict[str, dict[str, Any]] = {}
"""The globals of each stub, as far as it has been run."""
_begun: dict[tuple[str, str], None] = {}


def declaration(path: str) -> Any:
    """Give the class or the function that a stub has for a dotted name, or `MISSING`."""
    module, _, name = path.rpartition(".")
    folders = [entry for entry in paths.whole() if type(entry) is str] + host.project_path(host.file())
    stub = host.stub_statements(module, name, paths.last_resorts + folders) if module else None
    if stub is None:
        return MISSING
    package = module if stub["is_package"] else module.rpartition(".")[0]
    names = _names.setdefault(module, CHECKER_ONLY | {"__name__": module, "__package__": package})
    pending = [(bound, source) for bound, source in stub["statements"] if (module, source) not in _begun]
    _begun.update({(module, source): None for _, source in pending})
    # A stub may use a name before it defines it.
    for _ in range(2):
        pending = [(bound, source) for bound, source in pending if not _has_bound(bound, source, names)]
    return names.get(name, MISSING)


def _has_bound(name: str, source: str, names: dict[str, Any]) -> bool:
    earlier = names.get(name, MISSING)
    if not has_run(source, names):
        return False
    value = names.get(name, MISSING)
    if is_stand_in(value):
        declared = declaration(get_slot(value, "stands_for")[0])
        names[name] = value if declared is MISSING else declared
    elif is_function(value) and not is_stand_in(earlier) and is_function(earlier):
        # Overloads that disagree leave the type open.
        if _written(value) != _written(earlier):
            value.__annotations__.pop("return", None)
    elif is_instance(value, type) and value.__module__ == names["__name__"] and not _is_plain_data(value):
        mark(value, names)
    return True


def _is_plain_data(cls: type) -> bool:
    return issubclass(cls, (BaseException, tuple)) or hasattr(cls, "__required_keys__")


def _written(function: Any) -> Any:
    return function.__annotations__.get("return", MISSING)


def result_of(path: str) -> tuple[Any, Scope] | None:
    """Give the type of what a call gives, and the scope of that type."""
    declared = declaration(path)
    if declared is MISSING or is_stand_in(declared):
        return None
    if is_instance(declared, type):
        return declared, Scope({})
    if not is_function(declared):
        return None
    scope = Scope(function_info(declared)["globals"])
    return returned_by(declared, scope), scope
