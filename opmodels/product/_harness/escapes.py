"""Finds the ways in which code outside a class's own methods may come to reach an instance."""

from typing import Any

from _prim import MISSING, function_info, host, is_instance, lookup

from .._import import is_placeholder
from .members import Node, accessors, mangled, methods_of, named
from .signatures import is_function

LATER = "~"
"""Before the parameter of a node, it means only the lambdas and inner functions of that function."""

_ADDING_METHODS = ("append", "appendleft", "add", "insert", "setdefault")


class Escapes:
    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.released: list[Node] = []
        """The bound methods, closures and generators that become values. What an attribute holds may run them."""
        self.is_handed_out = False
        """Whether another object may keep the instance."""
        self.restored: dict[str, bool] = {}
        """The attributes that are bound after the constructor, so that a sample does not show all that they hold."""
        for function, parameter in methods_of(cls):
            info = function_info(function)
            for use in host.parameter_uses(info["file"], info["line"], info["name"]) or ():
                if use["parameter"] != parameter:
                    continue
                if use["is_deferred"]:
                    self.released.append((function, LATER + parameter))
                if use["attribute"] is None:
                    self.is_handed_out |= _hands_out(use, info)
                else:
                    self._see_attribute(use, info)
        self.released = list(dict.fromkeys(self.released))

    def _see_attribute(self, use: dict[str, Any], info: dict[str, Any]) -> None:
        name, act = mangled(use["attribute"], info), use["act"]
        for source in [source[1:] for source in use.get("sources", ()) if source[0] == "."]:
            nodes = accessors(lookup(self.cls, source), source)
            self.released += [node for node in nodes if function_info(node[0])["kind"] != "plain"]
        if act == "store" and info["name"] != "__init__":
            self.restored[name] = True
        elif act in ("read", "give", "keep", "pass") and use["is_direct"]:
            member = lookup(self.cls, name)
            if member is not MISSING and not is_placeholder(member) and is_function(member):
                self.released += accessors(member, use["attribute"])


def _hands_out(use: dict[str, Any], info: dict[str, Any]) -> bool:
    """A constructor that only seems to read its object may be putting it in a display."""
    if use["act"] != "pass":
        return bool(use["act"] == "keep" or (use["act"] == "read" and info["name"] == "__init__"))
    callee = named(use["callee"], info)
    if is_instance(callee, type):
        return not issubclass(callee, (BaseException, list, dict, set))
    return use["callee"][-1] in _ADDING_METHODS
