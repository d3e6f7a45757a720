"""The flags of `re`. They are ints that print by name, without the cost of importing `enum`."""

from typing import Any

from _prim import box, exact, is_instance

_NAMES = (
    (256, "ASCII"),
    (2, "IGNORECASE"),
    (4, "LOCALE"),
    (32, "UNICODE"),
    (8, "MULTILINE"),
    (16, "DOTALL"),
    (64, "VERBOSE"),
    (128, "DEBUG"),
)
_KNOWN = 510


def flag_names(flags: int, by_value: bool) -> str:
    names = ["re." + name for bit, name in (sorted(_NAMES) if by_value else _NAMES) if flags & bit]
    return "|".join([*names, hex(flags & ~_KNOWN)] if flags & ~_KNOWN else names)


class RegexFlag(int):
    __module__ = "re"

    def __new__(cls, value: int) -> Any:
        return box(cls, exact(value))

    def __or__(self, other: Any) -> Any:
        return RegexFlag(exact(self) | exact(other)) if is_instance(other, int) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return RegexFlag(exact(self) & exact(other)) if is_instance(other, int) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return RegexFlag(exact(self) ^ exact(other)) if is_instance(other, int) else NotImplemented

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        return RegexFlag(((1 << max(9, exact(self).bit_length())) - 1) & ~exact(self))

    def __contains__(self, other: int) -> bool:
        return bool(self & other == other)

    def __repr__(self) -> str:
        return flag_names(exact(self), False) or "re.NOFLAG"

    __str__ = __repr__

    @property
    def value(self) -> Any:
        return exact(self)

    @property
    def name(self) -> str:
        return repr(self).replace("re.", "")
