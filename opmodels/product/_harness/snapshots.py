"""Describes the state of a value as plain data, so that `==` on two descriptions runs none of the user's code.

Classes are named and not referred to, so values from two versions of a module can be compared.
"""

from collections.abc import Callable
from typing import Any

from _prim import (
    exact,
    get_attribute,
    get_slot,
    identity,
    instance_dict,
    is_instance,
    load_model,
    lookup,
    note,
    slot_names,
    type_of,
    unsupported,
)

from ...models.math import copysign
from .._import import is_placeholder
from .rendering import is_unknown_input

# These classes of the models are immutable, and unless `_LIBRARY_STATE` has them, `==` tells all about them.
_COMPARED_BY_VALUE = ("datetime", "fractions", "pathlib", "uuid")


def is_record(value: Any) -> bool:
    """Tell an instance of a class of the user's or of a library, whose state is its attributes."""
    cls = type_of(value)
    is_plain = not is_instance(value, (type, int, float, str, bytes, tuple, list, dict, set, frozenset))
    return is_plain and cls.__module__ not in ("builtins", "collections", "decimal", "numpy", *_COMPARED_BY_VALUE)


def fields_of(value: Any) -> dict[str, Any]:
    return {name: get_slot(value, name) for name in slot_names(value)} | (instance_dict(value) or {})


def is_iterator(value: Any) -> bool:
    """Tell a generator, or an iterator that CPython has in C. All that there is to know of one is its items."""
    cls = type_of(value)
    return cls.__module__ in ("builtins", "itertools", "collections") and callable(lookup(cls, "__next__"))


def snapshot(value: Any, keeps_opaque: bool = True) -> Any:
    """Describe a value without using it up. An iterator, and what has no visible state, stands for itself."""
    return Snapshots(None, not keeps_opaque).of(value)


class Snapshots:
    """With the globals of a module as `names`, descriptions compare across modules, and iterators are used up.

    A function that is part of a result cannot be compared. Elsewhere it goes by its name.
    """

    def __init__(self, names: dict[str, Any] | None, is_result: bool) -> None:
        self.names = names
        self.is_result = is_result

    def of(self, value: Any, around: tuple[Any, ...] = ()) -> Any:
        if is_unknown_input(value) or (self.names is None and is_placeholder(value)):
            return ("unknown", identity(value))
        if is_placeholder(value):
            unsupported("comparing a value that is not analysed")
        cls = type_of(value)
        if value is None or cls in (int, str, bytes):
            return value
        if cls is bool:
            return ("bool", value)
        if cls is float:
            return ("nan", 0.0, 0.0) if value != value else ("float", value, copysign(1.0, value))
        if cls is complex:
            return ("complex", self.of(value.real), self.of(value.imag))
        if is_instance(value, type):
            return ("class", value.__qualname__)
        if cls is not tuple:
            for depth, outer in enumerate(around):
                if outer is value:
                    return ("cycle", depth)
            around = (*around, value)
        if is_iterator(value):
            return value if self.names is None else self._drained(value, around)
        return (cls.__qualname__, self._contents(value, lambda item: self.of(item, around)))

    def _drained(self, iterator: Any, around: tuple[Any, ...]) -> Any:
        items, ending = [], ""
        try:
            for item in iterator:
                items.append(self.of(item, around))
        except Exception as error:
            ending = type_of(error).__qualname__
        return ("iterator", tuple(items), ending)

    def _contents(self, value: Any, inner: Callable[[Any], Any]) -> Any:
        cls = type_of(value)
        state = _LIBRARY_STATE.get(f"{cls.__module__}.{cls.__name__}")
        if state is not None:
            return inner(state(value))
        if cls.__module__ == "numpy" and (found := load_model("_inputs.numpy").state(value)) is not None:
            return inner(found)
        if hasattr(cls, "__members__"):
            return ((instance_dict(value) or {}).get("_name_"), inner(value._value_))
        if is_instance(value, BaseException):
            return (inner(value.args), {name: inner(item) for name, item in (instance_dict(value) or {}).items()})
        if is_record(value):
            return {name: inner(item) for name, item in fields_of(value).items()}
        if cls.__module__ in _COMPARED_BY_VALUE:
            return value
        is_plain = cls.__module__ in ("builtins", "collections")
        own = {} if is_plain else {name: inner(item) for name, item in (instance_dict(value) or {}).items()}
        if is_instance(value, dict):
            entries = [(inner(key), inner(item)) for key, item in exact(value).items()]
            return (own, tuple(entries))
        if is_instance(value, (set, frozenset)):
            return (own, _Unordered([inner(item) for item in exact(value)]))
        if is_instance(value, (int, float, str, bytes)):
            return (own, inner(exact(value)))
        if is_instance(value, (tuple, list)):
            return (own, tuple([inner(item) for item in exact(value)]))
        if cls.__name__ in ("bytearray", "dict_keys", "dict_values", "dict_items"):
            return tuple([inner(item) for item in value])
        return value if self.names is None and not self.is_result else self._by_name(value, inner)

    def _by_name(self, value: Any, inner: Callable[[Any], Any]) -> Any:
        cls = type_of(value)
        if value is NotImplemented or value is ...:
            return ""
        if get_slot(value, ".callback", None) is not None:
            return get_slot(value, ".callback")
        if cls is object:
            return [name for name, item in (self.names or {}).items() if not is_placeholder(item) and item is value]
        if self.is_result or not callable(value):
            unsupported(f"comparing values of the type {cls.__name__}")
        note("assumption", "a function that an argument holds is compared by its name")
        return get_attribute(value, "__qualname__", "")


def _stream_state(stream: Any) -> Any:
    return () if stream.closed else (stream.getvalue(), stream.tell())


def _clock_state(value: Any) -> Any:
    return (value.hour, value.minute, value.second, value.microsecond, value.fold, value.tzinfo)


_LIBRARY_STATE: dict[str, Callable[[Any], Any]] = {
    "builtins.range": lambda value: (value.start, value.stop, value.step),
    "builtins.slice": lambda value: (value.start, value.stop, value.step),
    "builtins.memoryview": lambda value: (value.tobytes(), value.readonly),
    "builtins.mappingproxy": dict,
    "collections.deque": lambda value: (value.maxlen, list(value)),
    "collections.defaultdict": lambda value: (value.default_factory, dict(value)),
    "collections.OrderedDict": lambda value: list(value.items()),
    "collections.ChainMap": lambda value: value.maps,
    **dict.fromkeys(("collections.UserDict", "collections.UserList", "collections.UserString"), lambda it: it.data),
    "datetime.datetime": lambda value: (value.date(), _clock_state(value)),
    "datetime.time": _clock_state,
    "datetime.timezone": lambda value: (value.utcoffset(None), value.tzname(None)),
    "decimal.Decimal": str,
    "re.Pattern": lambda value: (value.pattern, int(value.flags)),
    "re.Match": lambda it: (it.re, it.string, it.pos, it.endpos, [it.span(at) for at in range(it.re.groups + 1)]),
    "_io.StringIO": _stream_state,
    "_io.BytesIO": _stream_state,
}
"""All that a program can see of these, where `==` tells less or a model's attributes tell more."""


class _Unordered:
    """The descriptions of a set's members, which may not be hashable."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items

    def __eq__(self, other: Any) -> bool:
        return type_of(other) is _Unordered and self._is_within(other) and other._is_within(self)

    def _is_within(self, other: "_Unordered") -> bool:
        return all([item in other.items for item in self.items])  # noqa: C419 - A list does not fork.
