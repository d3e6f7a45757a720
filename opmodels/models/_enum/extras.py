"""The less common parts of `enum`: boundaries, `verify` and global members."""

import sys
from typing import Any

from .base import Enum, unique
from .flags import Flag
from .mixed import StrEnum

__name__ = "enum"

FlagBoundary = StrEnum("FlagBoundary", "STRICT CONFORM EJECT KEEP", module="enum")
STRICT, CONFORM, EJECT, KEEP = FlagBoundary

EnumCheck = StrEnum(
    "EnumCheck",
    {
        "CONTINUOUS": "no skipped integer values",
        "NAMED_FLAGS": "multi-flag aliases may not contain unnamed flags",
        "UNIQUE": "one name per value",
    },
    module="enum",
)
CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def _check_continuous(enumeration: Any) -> None:
    values = [member.value for member in enumeration]
    if len(values) < 2:
        return
    low, high = min(values), max(values)
    is_flag = issubclass(enumeration, Flag)
    between = [1 << bit for bit in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
    missing = ", ".join([str(value) for value in between if value not in values])
    if missing:
        raise ValueError(f"invalid {'flag' if is_flag else 'enum'} {enumeration.__name__!r}: missing values {missing}")


def _check_named(enumeration: Any) -> None:
    named = getattr(enumeration, "_singles_mask_", -1)
    unnamed = {name: member.value & ~named for name, member in enumeration.__members__.items() if member.value > 0}
    names = [name for name in unnamed if unnamed[name]]
    if not names:
        return
    bits = 0
    for name in names:
        bits |= unnamed[name]
    who = f"aliases {', '.join(names[:-1])} and {names[-1]} are" if names[1:] else f"alias {names[0]} is"
    what = "combined values of" if bits & (bits - 1) else "value"
    advice = "[use enum.show_flag_values(value) for details]"
    raise ValueError(f"invalid Flag {enumeration.__name__!r}: {who} missing {what} {bits:#x} {advice}")


class verify:
    def __init__(self, *checks: Any) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not issubclass(enumeration, Enum):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            {UNIQUE: unique, CONTINUOUS: _check_continuous, NAMED_FLAGS: _check_named}[check](enumeration)
        return enumeration


def _home(member: Any) -> str:
    return type(member).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    return f"{_home(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    if self._name_ is None:
        return f"{_home(self)}.{type(self).__name__}({self._value_!r})"
    return "|".join([name if name[0].isdigit() else f"{_home(self)}.{name}" for name in self._name_.split("|")])


def global_str(self: Any) -> str:
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else self._name_


def global_enum(cls: Any, update_str: bool = False) -> Any:
    cls.__repr__ = global_flag_repr if issubclass(cls, Flag) else global_enum_repr
    if update_str or not any(base.__name__ == "ReprEnum" for base in cls.__mro__):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


def pickle_by_global_name(self: Any, proto: int) -> str:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)
