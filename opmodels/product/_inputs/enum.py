"""Inputs that are members of an enum, or combinations of flags."""

from typing import Any

from _prim import draw_bool, host, note

from .._harness.draws import any_int
from .._harness.inputs import Place, one_of
from .._harness.instances import accepted


def _any_member(cls: Any, arguments: Any, place: Place) -> Any:
    members = [member for name, member in cls.__members__.items() if member._name_ == name]
    if not members:
        return place.lacks_values(f"has the type {cls.__name__}, which has no members")
    if any(vars(base).get("_missing_") for base in cls.__mro__ if base.__module__ != "enum"):
        note("assumption", f"a {cls.__name__} is one of the members that it declares")
    return one_of(members, lambda member: member)


def _any_flags(cls: Any, arguments: Any, place: Place) -> Any:
    if not cls.__members__:
        return _any_member(cls, arguments, place)
    mask = cls._flag_mask_
    if cls._boundary_ == "keep" and mask.bit_length() < (host.int_bits() or mask.bit_length() + 1):
        bits = abs(any_int())
    else:
        bits = sum([draw_bool() << bit for bit in range(mask.bit_length()) if mask >> bit & 1])
        if cls._boundary_ == "keep":
            note("assumption", f"a {cls.__name__} has only the bits that its members name")
    return accepted(cls, lambda: cls(bits))


HEIR_BUILDERS = {
    **dict.fromkeys(("Enum", "IntEnum", "StrEnum", "ReprEnum"), _any_member),
    **dict.fromkeys(("Flag", "IntFlag"), _any_flags),
}
