"""Tells whether a call that failed went through the public interface of its package."""

from typing import Any

from _prim import MISSING, attempt, get_slot, host, instance_dict, is_instance, type_of

from .._import import is_placeholder, modules
from .calls import Call
from .families import is_only_a_base
from .instances import built
from .misuse import why_misuse
from .payloads import imitated
from .registry import is_users

_HOOKS = (
    *("__setstate__", "__set_name__", "__init_subclass__", "__subclasshook__", "__class_getitem__", "__reduce_ex__"),
    *("__exit__", "__aexit__", "__get__", "__set__", "__delete__", "__deepcopy__", "__prepare__"),
)
"""Python calls these itself, with arguments or at a moment that a protocol fixes."""


def judge(call: Call, error: BaseException) -> None:
    """Tell the driver what keeps an outside caller from making the call, if anything does."""
    reasons: list[str | None] = []
    if attempt(lambda: reasons.append(_why_hidden(call) or why_misuse(call, error))) is not None:
        # A namespace that an import has spoiled leaves only the names to go by.
        reasons = [f"`{part}` is private" for part in call.target.name.split(".") if _is_private(part)]
    if reasons and reasons[0] is not None:
        host.tell_hidden_entry(reasons[0])


def _is_private(name: str) -> bool:
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__"))


def _why_hidden(call: Call) -> str | None:
    target = call.target
    if target.table:
        return f"it is an entry of the table `{target.table}`"
    top, *members = target.name.split(".")
    module, entry = target.names.get("__name__", ""), target.names.get(top)
    if members and _is_private(members[-1]):
        return f"`{members[-1]}` is private"
    if members and members[-1] in _HOOKS:
        return f"Python itself calls `{members[-1]}`, as its protocol says"
    cls = MISSING if call.receiver is MISSING else type_of(call.receiver)
    if cls is not MISSING and get_slot(cls, ".made up", False):
        return f"it needs a subclass of {cls.__name__} that the package does not have"
    if cls is not MISSING and is_only_a_base(cls):
        return f"it needs a plain {cls.__name__}, and the package makes only its subclasses"
    if cls is not MISSING and cls is not target.owner:
        module, entry, top, members = cls.__module__, cls, cls.__name__, []
    inner = [part for part in members if _is_private(part)]
    why = f"`{inner[0]}` is private" if inner else _why_internal(entry, top, module)
    if why is not None:
        return why
    if imitated:
        return f"it needs a made-up object with methods as `{imitated[0]}`"
    for part in built:
        if is_users(part) and _is_private(part.__name__) and _why_internal(part, part.__name__, part.__module__):
            return f"it needs an instance of the private class {part.__name__}"
    return None


def _why_internal(entry: Any, name: str, module: str) -> str | None:
    """`entry` is what the module binds to `name`."""
    parts = module.split(".")
    packages = [".".join(parts[:count]) for count in range(1, len(parts))]
    if any([part in ("test", "tests") for part in parts[:-1]]) or parts[-1] == "conftest":
        return f"`{name}` belongs to the tests"
    if any([_is_open(package) and _offers(package, entry) for package in packages]):
        return None
    names = _names_of(module)
    mentions = host.mentions(names.get("__file__") or host.file(), name)
    if mentions["is_offered"]:
        return None
    if not _offers(module, entry) and (_is_private(name) or "__all__" in names):
        return f"`{name}` is private" if _is_private(name) else f"`{name}` is not in `__all__`"
    if not _is_open(module):
        return f"`{name}` is in the private module {module}, and is not exported"
    if "__all__" not in names and mentions["is_used"] and packages and _picks_from(packages[-1], module):
        return f"`{name}` is a helper that {packages[-1]} does not export"
    return None


def _names_of(module: str) -> dict[str, Any]:
    found = modules.get(module)
    return {} if found is None or is_placeholder(found) else instance_dict(found) or {}


def _offered(module: str) -> list[Any]:
    names = _names_of(module)
    listed = names.get("__all__")
    if listed is None or is_placeholder(listed):
        listed = [name for name in names if not name.startswith("_")]
    return [names[name] for name in listed if name in names and not is_placeholder(names[name])]


def _offers(module: str, entry: Any) -> bool:
    return not is_placeholder(entry) and any([value is entry for value in _offered(module)])


def _is_open(module: str) -> bool:
    """Tell whether users may import from a module. A package may give a private one a public name."""
    package, _, name = module.rpartition(".")
    if package and not _is_open(package):
        return False
    return not _is_private(name) or (bool(package) and _offers(package, modules.get(module)))


def _picks_from(package: str, module: str) -> bool:
    """Tell whether a package offers some of a module's definitions as its own."""
    defined = [it for it in _offered(package) if is_instance(it, type) or type_of(it).__name__ == "function"]
    return any([definition.__module__ == module for definition in defined])
