"""Follows a parameter into the functions that it is passed to, whose source also says what it may be."""

from typing import Any

from _prim import function_info, host

from .effects import Analysis
from .members import Node

_MOST = 6


def recipients(function: Any, parameter: str, owner: Any) -> list[Node]:
    """List the function itself, and then the nearest ones that get the value whole. `owner` is its class, if any."""
    reached = [(function, parameter)]
    analysis = Analysis(owner)
    for holder, name in reached:
        for use in uses_of(holder, name):
            if use["attribute"] is None and use["act"] == "pass" and len(reached) < _MOST:
                reached += [node for node in analysis.receivers(use, function_info(holder)) if node not in reached]
    return reached


def uses_of(function: Any, parameter: str) -> list[dict[str, Any]]:
    info = function_info(function)
    uses = host.parameter_uses(info["file"], info["line"], info["name"]) or []
    return [use for use in uses if use["parameter"] == parameter]
