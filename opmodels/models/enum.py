"""Enumerations. Members are ordinary objects, so one that the input picks is a union of references."""

from typing import Any

from ._enum.base import simple_enum
from ._lazy import find, names

# fmt: off
_PARTS: dict[str, tuple[str, ...]] = {
    "_enum.base": ("Enum", "EnumType", "EnumMeta", "ReprEnum", "unique"),
    "_enum.body": ("auto", "EnumDict", "member", "nonmember", "property"),
    "_enum.mixed": ("IntEnum", "StrEnum"),
    "_enum.flags": ("Flag", "IntFlag"),
    "_enum.extras": (
        "verify", "EnumCheck", "CONTINUOUS", "NAMED_FLAGS", "UNIQUE", "global_enum", "global_enum_repr",
        "global_flag_repr", "global_str", "pickle_by_enum_name", "pickle_by_global_name",
        "FlagBoundary", "STRICT", "CONFORM", "EJECT", "KEEP",
    ),
}
# fmt: on
_UNLISTED = ("_is_descriptor", "_is_dunder", "_is_private", "_is_sunder", "_iter_bits_lsb", "show_flag_values")


def __getattr__(name: str) -> Any:
    if name == "_simple_enum":
        return simple_enum
    if name in _UNLISTED:
        return find("enum", {"_enum.introspection": _UNLISTED}, name)
    return names(_PARTS) if name == "__all__" else find("enum", _PARTS, name)
