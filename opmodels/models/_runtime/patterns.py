"""The sequence, mapping and class patterns of `match` (PEP 634)."""

from typing import Any

from _prim import MISSING, get_attribute, get_slot, is_instance, is_subclass, type_of

from .._abstract import kinds
from .._builtins.support import type_name

# The classes whose one positional subpattern matches the subject itself, by name so that their models need not load.
_SELF_MATCHING = ("bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple")


def is_sequence(subject: Any) -> bool:
    cls = type_of(subject)
    if cls is list or cls is tuple or cls is range:
        return True
    return cls.__name__ == "memoryview" if get_slot(cls, "builtin", False) else kinds.is_sequence(cls)


def is_mapping(subject: Any) -> bool:
    cls = type_of(subject)
    if cls is dict:
        return True
    return cls.__name__ == "mappingproxy" if get_slot(cls, "builtin", False) else kinds.is_mapping(cls)


def match_keys(subject: Any, keys: tuple[Any, ...]) -> list[Any] | None:
    seen = set()
    values = []
    for key in keys:
        if key in seen:
            raise ValueError(f"mapping pattern checks duplicate key ({key!r})")
        seen.add(key)
        value = subject.get(key, _ABSENT)
        if value is _ABSENT:
            return None
        values.append(value)
    return values


def other_items(subject: Any, keys: tuple[Any, ...]) -> dict[Any, Any]:
    rest = {**subject}
    for key in keys:
        del rest[key]
    return rest


def match_class(subject: Any, cls: Any, positional: int, keywords: tuple[str, ...]) -> tuple[Any, ...] | None:
    """Give the values for the subpatterns, or `None` when the subject does not match."""
    if not is_instance(cls, type):
        raise TypeError("called match pattern must be a class")
    if not isinstance(subject, cls):
        return None
    values: tuple[Any, ...] = ()
    seen: tuple[Any, ...] = ()
    for name in _positional_names(cls, positional) + keywords:
        if name is not MISSING and type_of(name) is not str:
            raise TypeError(f"__match_args__ elements must be strings (got {type_name(name)})")
        if name in seen:
            raise TypeError(f"{cls.__name__}() got multiple sub-patterns for attribute {name!r}")
        value = subject if name is MISSING else get_attribute(subject, name, MISSING)
        if value is MISSING:
            return None
        seen += (name,)
        values += (value,)
    return values


def _positional_names(cls: Any, count: int) -> tuple[Any, ...]:
    """Name the attributes that positional subpatterns match. `MISSING` stands for the subject itself."""
    if count == 0:
        return ()
    names: tuple[Any, ...] = get_attribute(cls, "__match_args__", MISSING)
    if names is MISSING:
        names = (MISSING,) if _matches_itself(cls) else ()
    elif type_of(names) is not tuple:
        raise TypeError(f"{cls.__name__}.__match_args__ must be a tuple (got {type_name(names)})")
    if len(names) < count:
        plural = "" if len(names) == 1 else "s"
        raise TypeError(f"{cls.__name__}() accepts {len(names)} positional sub-pattern{plural} ({count} given)")
    return names[:count]


def _matches_itself(cls: Any) -> bool:
    if is_subclass(cls, int) or cls is str:
        return True
    return any(get_slot(base, "builtin", False) and base.__name__ in _SELF_MATCHING for base in cls.__mro__)


# A user's `get` sees this default, so it cannot be the engine's own sentinel.
_ABSENT = object()
