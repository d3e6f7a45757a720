"""Finds the functions behind the members of a class and the names in a function, without running any of them."""

from typing import Any

from _prim import MISSING, function_info, get_attribute, instance_dict, is_instance, lookup, type_of

from .._import import is_placeholder
from .signatures import is_function, unwrap

type Node = tuple[Any, str]
"""A function, and the name of the parameter that holds the object."""


def methods_of(cls: Any) -> list[Node]:
    """List all that a class, which may be `None`, and its bases have written out."""
    bases = () if cls is None else cls.__mro__[:-1]
    members = [item for base in bases for item in (instance_dict(base) or {}).items()]
    nodes = [node for name, member in members for node in accessors(member, name) + accessors(member, name, True)]
    return [node for node in nodes if has_source(node[0])]


def accessors(member: Any, name: str, is_store: bool = False) -> list[Node]:
    """List the functions that run with the instance when a member of its class is used, wrappers included."""
    if member is MISSING or is_placeholder(member) or is_instance(member, (type, staticmethod, classmethod)):
        return []
    if is_instance(member, property):
        outer = [member.fset, member.fdel] if is_store else [member.fget]
    elif is_store or not (callable(member) or type_of(member).__name__ == "cached_property"):
        return []
    else:
        outer = [member]
    functions = [unwrap(each, name) for each in outer if each is not None]
    functions += [each for each in outer if is_function(each) and has_source(each)]
    infos = [(function, function_info(function)) for function in dict.fromkeys(functions) if function is not None]
    return [(function, info["positional"][0]) for function, info in infos if info["positional"]]


def mangled(name: str, info: dict[str, Any]) -> str:
    if name.startswith("__") and not name.endswith("__") and "." in info["qualname"]:
        return str("_" + info["qualname"].split(".")[-2].lstrip("_") + name)
    return name


def has_source(function: Any) -> bool:
    info = function_info(function)
    return info["origin"] != "model" and not info["file"].startswith("<")


def named(dotted: list[str], info: dict[str, Any]) -> Any:
    """Look up a dotted name in a function's globals, without running any of the user's code."""
    value = info["globals"].get(dotted[0], {"dict": dict, "list": list, "set": set}.get(dotted[0], MISSING))
    for part in dotted[1:]:
        if value is MISSING or is_placeholder(value):
            return MISSING
        if is_instance(value, type):
            member = lookup(value, part)
            value = get_attribute(value, part) if is_instance(member, classmethod) else member
        else:
            value = (instance_dict(value) or {}).get(part, MISSING)
    return MISSING if is_placeholder(value) else value
