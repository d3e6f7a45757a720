"""Makes up a subclass of a protocol or an abstract class, whose methods return any value of their annotated type."""

from collections.abc import Awaitable
from typing import Any

from _prim import MISSING, function_info, get_attribute, instance_dict, is_instance, lookup, note, set_slot, type_of

from .callbacks import any_function
from .guesses import named_class
from .inputs import Place, any_item
from .plans import full_name
from .signatures import is_function, scope_of_function, unwrap
from .spelling import sketch, spell_class, spelled

_DESCRIPTORS = (property, classmethod, staticmethod)
_NEVER_MADE_UP = ("__init__", "__new__", "__init_subclass__", "__subclasshook__", "__class_getitem__")


def any_heir(base: Any, variables: dict[Any, Any], place: Place, kept: str) -> Any:
    """Give `None` where a member to be made up is no function. The heir does not override the method `kept`."""
    functions = {name: _written(base, name) for name in _open_names(base) if name != kept}
    if None in functions.values() or kept in get_attribute(base, "__abstractmethods__", ()):
        return None
    note("assumption", f"`{place.name}` is a {base.__name__} whose open methods give any value of their type")
    namespace = {}
    for name, function in functions.items():
        inner = place.deeper(f"{place.name}.{name}", scope_of_function(function, base, variables))
        returns = (function_info(function)["annotations"] or {}).get("return", MISSING)
        if function_info(function)["kind"] == "coroutine":
            returns = Awaitable[Any if returns is MISSING else returns]  # type: ignore[misc]
        if is_instance(lookup(base, name), property):
            namespace[name] = any_item(returns, inner)
        else:
            namespace[name] = _static(any_function(returns, inner))
    members = namespace | {"__module__": base.__module__}
    heir = type_of(base)(base.__name__, (base,), dict(members))
    set_slot(heir, ".made up", members)
    return spelled(heir, lambda: f"type({base.__name__!r}, ({_spell_base(base)}), {sketch(namespace)})")


def _spell_base(base: Any) -> str:
    """A protocol may exist only in a stub, or only for type checkers."""
    return f"{spell_class(base)}," if named_class(full_name(base)) is base or not _is_protocol(base) else ""


def _is_protocol(cls: Any) -> bool:
    return bool(instance_dict(cls).get("_is_protocol", False)) and cls.__module__ != "typing"


def _open_names(base: Any) -> list[str]:
    """List the abstract methods, and all that a protocol declares."""
    names = sorted(get_attribute(base, "__abstractmethods__", ()))
    for cls in base.__mro__:
        if _is_protocol(cls):
            members = instance_dict(cls).items()
            names += [name for name, member in members if is_function(member) or is_instance(member, _DESCRIPTORS)]
    return [name for name in dict.fromkeys(names) if name not in _NEVER_MADE_UP]


def _written(base: Any, name: str) -> Any:
    member = lookup(base, name)
    return unwrap(member.fget if is_instance(member, property) else member, name)


def _static(function: Any) -> Any:
    return spelled(staticmethod(function), lambda: f"staticmethod({sketch(function)})")
