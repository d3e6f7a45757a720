"""The job that comes before those of `contracts`: import the file, and tell what has a contract."""

from typing import Any

from _prim import function_info, get_slot, host, instance_dict, is_instance, lookup, overlook, type_of

from .._contracts.base import attached, contracts_around
from .._contracts.invariants import has_invariant, is_checked
from .._contracts.shapes import is_function
from .._import import is_placeholder
from .registry import is_users
from .signatures import unwrap
from .targets import module_of

_STYLES = ("_contracts", "deal", "icontract", "pysymex")
_ACCESSORS = {"fget": "", "fset": ".setter", "fdel": ".deleter"}


def run() -> None:
    overlook(_count, instance_dict(module_of(host.file())))


def _count(names: dict[str, Any]) -> None:
    for contract in attached:
        if contract.scope is names:
            host.tell_contracted_line(contract.info["line"])
    for name, value in list(names.items()):
        if is_placeholder(value):
            continue
        if is_instance(value, type):
            _visit_class(value, name, names, ())
        if _is_decorator(value):
            host.tell_contract_decorator(name)
        elif is_function(value) and any([it.scope is names for it in contracts_around(value, unwrap(value, name))]):
            host.tell_contracted_name(name)


def _is_decorator(value: Any) -> bool:
    if is_function(value):
        module = function_info(value)["globals"].get("__name__")
        is_wrapper = get_slot(value, ".transparent", False)
        return not is_wrapper and function_info(value)["origin"] == "model" and module.partition(".")[0] in _STYLES
    cls = value if is_instance(value, type) else type_of(value)
    return bool(callable(value) and cls.__module__ in ("icontract._functions", "icontract._invariants"))


def _visit_class(cls: Any, path: str, names: dict[str, Any], around: tuple[Any, ...]) -> None:
    if cls in around or not any([base.__module__ == names["__name__"] for base in cls.__mro__]):
        return
    for name in {name: None for base in cls.__mro__[:-1] for name in instance_dict(base)}:
        member = lookup(cls, name)
        if is_placeholder(member) or name in ("__init__", "__new__", "__post_init__"):
            continue
        if is_instance(member, type):
            _visit_class(member, f"{path}.{name}", names, (*around, cls))
        elif is_instance(member, property):
            for part, suffix in _ACCESSORS.items():
                _visit_member(cls, getattr(member, part), name, f"{path}.{name}{suffix}")
        elif not (name.startswith("_") and "__" in name.strip("_")):
            _visit_member(cls, member, name, f"{path}.{name}")
    for base in cls.__mro__[1:-1] if has_invariant(cls) else ():
        if not is_users(base) and any([name[0] != "_" for name in instance_dict(base)]) and base is not tuple:
            host.tell_inherited_from_library(path, base.__name__)
            break


def _visit_member(cls: Any, member: Any, name: str, path: str) -> None:
    is_routine = callable(member) or lookup(type_of(member), "__get__") is not lookup(object, "__get__")
    written = unwrap(member, name) if is_routine else None
    if written is None or function_info(written)["origin"] != "user" or getattr(member, "__isabstractmethod__", False):
        return
    if contracts_around(member, written) or (has_invariant(cls) and is_checked(name)):
        host.tell_contracted_name(path)
