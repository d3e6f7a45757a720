"""Shows a concrete value in a trace. It runs none of the user's code, so tracing cannot change a replay."""

from typing import Any

from _prim import (
    exact,
    function_info,
    get_slot,
    instance_dict,
    is_instance,
    load_model,
    lookup,
    slot_names,
    type_of,
)

_MOST_ITEMS = 12
_MOST_CHARACTERS = 80
_DEEPEST = 3
_LARGEST_INT = 10**200
_MODELS_WITH_REPR = ("datetime", "decimal", "fractions")
_MODELS_WITHOUT_DATA = (
    *("__future__", "abc", "builtins", "collections", "contextlib", "functools", "io", "itertools", "logging"),
    *("operator", "queue", "random", "re", "struct", "sys", "types", "typing"),
    *("_queue", "_thread", "asyncio", "concurrent.futures._base", "concurrent.futures.thread", "threading"),
)
"""The modules whose objects hold a model's internals."""
_OF_THREADS = ("_args", "_daemonic", "_initialized", "_kwargs", "_life", "_name", "_target")


def is_unknown_input(value: object) -> bool:
    return get_slot(value, ".cut", None) is not None


def render(value: Any, depth: int = 0) -> str:
    if is_unknown_input(value):
        return str(get_slot(value, ".spelling", "object()"))  # The run has not used it, so any value will do.
    cls = type_of(value)
    if cls is int and not -_LARGEST_INT < value < _LARGEST_INT:
        return f"<an int of {value.bit_length()} bits>"
    if value is None or cls is int or cls is bool or cls is float:
        return repr(value)
    if cls is str or cls is bytes:
        return repr(value) if len(value) <= _MOST_CHARACTERS else repr(value[:_MOST_CHARACTERS]) + "..."
    if cls is list:
        return "[" + _render_items(value, depth) + "]"
    if cls is tuple:
        return "(" + _render_items(value, depth) + (",)" if len(value) == 1 else ")")
    if cls is dict:
        return "{" + _render_entries(value, depth) + "}"
    if cls is set:
        return "{" + _render_items(value, depth) + "}" if value else "set()"
    if is_instance(value, type):
        return f"<class {get_slot(value, '__qualname__')}>"
    return _render_object(value, cls, depth)


def _render_object(value: Any, cls: Any, depth: int) -> str:
    name = get_slot(cls, "__name__")
    module = lookup(cls, "__module__")
    fields = instance_dict(value) or {}
    if "_name_" in fields and "_value_" in fields:
        return f"{name}.{fields['_name_']}"
    if is_instance(value, BaseException):
        return f"{name}({_render_items(get_slot(value, 'args', ()), depth)})"
    if is_instance(value, tuple) and type_of(lookup(cls, "_fields")) is tuple:
        return f"{name}({_render_fields(dict(zip(lookup(cls, '_fields'), exact(value), strict=False)), depth)})"
    if is_instance(value, frozenset):
        return name + "({" + _render_items(exact(value), depth) + "})"
    if is_instance(value, (int, float, str, bytes, tuple, list, dict, set)):
        return f"{name}({render(exact(value), depth)})"
    if cls is complex or cls is range or cls is bytearray or module in _MODELS_WITH_REPR:
        return repr(value)
    if module == "numpy":
        return load_model("_inputs.numpy").render(value) or f"<{name}>"
    if module == "re" and name in ("Pattern", "Match"):
        return repr(value)
    if module == "collections" and name == "deque":
        return f"deque([{_render_items(value, depth)}])"
    if name == "function":
        return f"<function {function_info(value)['name']}>"
    if lookup(cls, "_life") is None and "_name" in fields:
        own = {key: field for key, field in fields.items() if key not in _OF_THREADS}
        return f"{name}({_render_fields({'name': fields['_name']} | own, depth)})"
    if type_of(module) is not str or module in _MODELS_WITHOUT_DATA:
        return f"<{name}>"
    slots = {slot: get_slot(value, slot) for slot in slot_names(value)}
    return f"{name}({_render_fields(slots | fields, depth)})"


def _render_items(items: Any, depth: int) -> str:
    parts: list[str] = []
    for item in items:
        if len(parts) == _MOST_ITEMS or depth == _DEEPEST:
            parts.append("...")
            break
        parts.append(render(item, depth + 1))
    return ", ".join(parts)


def _render_entries(entries: dict[Any, Any], depth: int, as_fields: bool = False) -> str:
    parts: list[str] = []
    for key, item in entries.items():
        if len(parts) == _MOST_ITEMS or depth == _DEEPEST:
            parts.append("...")
            break
        label = f"{key}=" if as_fields and type_of(key) is str else render(key, depth + 1) + ": "
        parts.append(label + render(item, depth + 1))
    return ", ".join(parts)


def _render_fields(fields: dict[Any, Any], depth: int) -> str:
    return _render_entries(fields, depth, as_fields=True)
