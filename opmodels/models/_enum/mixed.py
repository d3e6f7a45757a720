"""`IntEnum` and `StrEnum`."""

from typing import Any

import _prim

from .base import ReprEnum, builtin_enum


class _StrEnumMethods:
    @staticmethod
    def __new_member__(cls: Any, *values: Any) -> Any:
        if len(values) == 1 and not _prim.is_instance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, value in zip(("encoding", "errors"), values[1:]):
            if not _prim.is_instance(value, str):
                raise TypeError(f"{role} must be a string, not {value!r}")
        member = _prim.box(cls, _prim.exact(str(*values)))
        member._value_ = _prim.exact(member)
        return member

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name.lower()


IntEnum: Any = builtin_enum("IntEnum", (int, ReprEnum), None, int)
StrEnum: Any = builtin_enum("StrEnum", (str, ReprEnum), _StrEnumMethods, str)
