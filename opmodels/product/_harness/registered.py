"""Finds a function whose decorator stored it somewhere, and bound its name to something else."""

from typing import Any

from _prim import function_info, instance_dict, is_instance, type_of

from .._import import is_placeholder
from .signatures import is_function

_DEEPEST = 5
_MOST_OBJECTS = 5000


def find_registered(names: dict[str, Any], qualified_name: str) -> tuple[str, Any] | None:
    """Search from a module's globals. Give an expression that reaches the function, and the function."""
    reached = [(name, value, 0) for name, value in names.items() if not name.startswith("__")]
    for path, value, depth in reached:
        if is_placeholder(value):
            continue
        if is_function(value):
            info = function_info(value)
            if info["qualname"] == qualified_name and info["globals"] is names:
                return path, value
        elif depth < _DEEPEST and len(reached) < _MOST_OBJECTS:
            reached += [(route, part, depth + 1) for route, part in _parts(path, value)]
    return None


def _parts(path: str, value: Any) -> list[tuple[str, Any]]:
    if is_instance(value, (list, tuple)):
        return [(f"{path}[{index}]", item) for index, item in enumerate(value)]
    if is_instance(value, dict):
        return [
            (f"{path}[{key!r}]" if type_of(key) in (str, int) else f"[*{path}.values()][{index}]", item)
            for index, (key, item) in enumerate(value.items())
        ]
    if type_of(value).__name__ == "module":
        return []
    return [(f"{path}.{name}", item) for name, item in (instance_dict(value) or {}).items() if name.isidentifier()]
