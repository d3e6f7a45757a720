"""Frame clauses: a call leaves its arguments and the user's modules and classes as they were, but for what is named."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, function_info, get_slot, identity, instance_dict, is_instance, is_stand_in, type_of

from .._harness.rendering import is_unknown_input
from .._harness.snapshots import fields_of, is_record, snapshot
from .._import import modules
from .base import Contract, Names, malformed, report
from .errors import FrameError
from .shapes import is_function, written_function


def restrict(contract: Contract, allowed: tuple[str, ...]) -> None:
    """Allow changes only to some parameters, globals and attributes, such as `items` or `self.size`."""
    for location in allowed:
        if type_of(location) is not str or not all(part.isidentifier() for part in location.split(".")):
            malformed(f"{location!r} in the frame of {contract.name}() is not a name or an attribute")
    contract.assigns = (*(contract.assigns or ()), *allowed)


def watch(contract: Contract, names: Names, name: str) -> Callable[[], None]:
    """Give a function that fails if something has changed since now."""
    others = [module for module in modules.values() if module is not None and get_slot(module, "origin", "") == "user"]
    before = _Observation(contract, names, others).found

    def compare() -> None:
        after = _Observation(contract, names, others).found
        for location in before | after:
            if before.get(location, MISSING) != after.get(location, MISSING):
                report(FrameError(f"{name}() changes `{location}`, which its contract does not allow"), True)

    return compare


class _Observation:
    """The state of all that a frame covers, by location. What it allows under one name is allowed under any."""

    def __init__(self, contract: Contract, names: Names, others: list[Any]) -> None:
        self.allowed = contract.assigns or ()
        self.found: Names = {}
        self.homes = [contract.scope.get("__name__"), *[instance_dict(module)["__name__"] for module in others]]
        own = _variables(contract.scope) | _closure(contract.written) | names
        self.free = [own[name] for name in self.allowed if name in own and _is_mutable(own[name])]
        self.seen = {identity(contract.scope)}
        for name, value in own.items():
            self._add(name, value)
        for name, value in _variables(contract.scope).items():
            if name in names:
                self._add(f"the global {name}", value)
        for module in others:
            self._add(instance_dict(module)["__name__"], module)

    def _add(self, location: str, value: Any) -> None:
        if location in self.allowed or is_unknown_input(value) or is_stand_in(value):
            return
        if _is_mutable(value) and any([value is other for other in self.free]):
            return
        members = self._members(value)
        if members is not None:
            self.found[location] = identity(value)
            holder = instance_dict(value) if type_of(value).__name__ == "module" else value
            if identity(holder) not in self.seen:
                self.seen.add(identity(holder))
                for name, member in members.items():
                    self._add(f"{location}.{name}", member)
        elif is_record(value) and ("." not in location or any(it.startswith(location + ".") for it in self.allowed)):
            for name, item in fields_of(value).items():
                self._add(f"{location}.{name}", item)
        else:
            self.found[location] = snapshot(value, True)

    def _members(self, value: Any) -> Names | None:
        """List the variables of a module, a class or a function. Those of a library's are its own business."""
        if type_of(value).__name__ == "module":
            return _variables(instance_dict(value)) if instance_dict(value).get("__name__") in self.homes else {}
        if is_instance(value, type):
            is_ours = value.__module__ in self.homes and not hasattr(value, "__members__")
            return _variables(instance_dict(value)) if is_ours else {}
        if is_function(value):
            written = written_function(value)
            if not is_function(written) or function_info(written)["origin"] != "user":
                return {}
            defaults = dict(enumerate(function_info(written)["defaults"])) | function_info(written)["keyword_defaults"]
            hidden = {f"__defaults__[{key!r}]": item for key, item in defaults.items()}
            return _variables(instance_dict(value)) | _closure(written) | hidden
        return None


def _variables(names: Names) -> Names:
    return {name: value for name, value in names.items() if not name.startswith("__")}


def _closure(function: Any) -> Names:
    info = function_info(function)
    cells = {name: get_slot(cell, "contents") for name, cell in zip(info["free_names"], info["closure"] or ())}
    return {name: value for name, value in _variables(cells).items() if value is not MISSING}


def _is_mutable(value: Any) -> bool:
    is_known = not is_unknown_input(value) and not is_stand_in(value)
    return is_known and (is_instance(value, (list, dict, set, type)) or is_record(value))
