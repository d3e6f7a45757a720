"""Describes the state of a value as plain data, so that `==` on two descriptions runs none of the user's code.

Classes are named and not referred to, so values from two versions of a module can be compared.
"""

from typing import Any

from _prim import exact, get_slot, instance_dict, is_instance, lookup, slot_names, type_of, unsupported

from ...models.math import copysign

# These classes of the models are immutable, and their `==` tells all that a program can see, or their text does.
_COMPARED_BY_VALUE = ("datetime", "fractions", "pathlib", "uuid")


def is_record(value: Any) -> bool:
    """Tell an instance of a class of the user's or of a library, whose state is its attributes."""
    cls = type_of(value)
    is_plain = not is_instance(value, (type, int, float, str, bytes, tuple, list, dict, set, frozenset))
    return is_plain and cls.__module__ not in ("builtins", "collections", "decimal", *_COMPARED_BY_VALUE)


def fields_of(value: Any) -> dict[str, Any]:
    return {name: get_slot(value, name) for name in slot_names(value)} | (instance_dict(value) or {})


def snapshot(value: Any, keeps_opaque: bool = False, around: tuple[Any, ...] = ()) -> Any:
    """With `keeps_opaque`, what has no visible state stands for itself. Otherwise it is unsupported."""
    cls = type_of(value)
    if value is None or cls in (int, str, bytes):
        return value
    if cls is bool:
        return ("bool", value)
    if cls is float:
        return ("nan", 0.0, 0.0) if value != value else ("float", value, copysign(1.0, value))
    if cls is complex:
        return ("complex", snapshot(value.real), snapshot(value.imag))
    if is_instance(value, type):
        return ("class", value.__qualname__)
    if cls is not tuple:
        for depth, outer in enumerate(around):
            if outer is value:
                return ("cycle", depth)
        around = (*around, value)
    return (cls.__qualname__, _contents(value, keeps_opaque, around))


def _contents(value: Any, keeps_opaque: bool, around: tuple[Any, ...]) -> Any:
    def inner(item: Any) -> Any:
        return snapshot(item, keeps_opaque, around)

    cls = type_of(value)
    attributes = instance_dict(value) or {}
    if "_name_" in attributes and "_value_" in attributes:
        return (attributes["_name_"], inner(attributes["_value_"]))
    if is_instance(value, BaseException):
        return inner(value.args)
    if is_record(value):
        return {name: inner(item) for name, item in fields_of(value).items()}
    if cls.__module__ in _COMPARED_BY_VALUE or cls is range:
        return value
    if cls.__module__ == "decimal":
        return str(value)
    own = (
        {} if cls.__module__ in ("builtins", "collections") else {key: inner(item) for key, item in attributes.items()}
    )
    if is_instance(value, dict):
        entries = [(inner(key), inner(item)) for key, item in exact(value).items()]
        return (own, tuple(entries))
    if is_instance(value, (set, frozenset)):
        return (own, _Unordered([inner(item) for item in exact(value)]))
    if is_instance(value, (int, float, str, bytes)):
        return (own, inner(exact(value)))
    if is_instance(value, (tuple, list)):
        return (own, tuple([inner(item) for item in exact(value)]))
    if cls.__name__ in ("deque", "bytearray", "dict_keys", "dict_values", "dict_items"):
        return tuple([inner(item) for item in value])
    if keeps_opaque:
        return value
    if cls.__module__ == "builtins" and callable(lookup(cls, "__next__")):
        return tuple([inner(item) for item in value])
    unsupported(f"comparing values of the type {cls.__name__}")


class _Unordered:
    """The descriptions of a set's members, which may not be hashable."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items

    def __eq__(self, other: Any) -> bool:
        return type_of(other) is _Unordered and self._is_within(other) and other._is_within(self)

    def _is_within(self, other: "_Unordered") -> bool:
        return all([item in other.items for item in self.items])  # noqa: C419 - A list does not fork.
