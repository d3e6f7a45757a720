"""`Flag` and `IntFlag`.

A combination of flags is one object whose value may be symbolic. It is remembered by value, as members are, so
that equal combinations are the same object. Its name is worked out only when it is read.
"""

from collections.abc import Iterator
from typing import Any

import _prim

from . import extras
from .base import Enum, ReprEnum, builtin_enum
from .members import invalid_value, member_for

__name__ = "enum"


class _DefaultBoundary:
    """Stands for a member of `FlagBoundary`, so that only a program that looks at one has to make that class."""

    def __init__(self, value: str) -> None:
        self.value = value

    def __get__(self, flag: object, cls: object) -> Any:
        return extras.FlagBoundary(self.value)


def _boundary(cls: Any) -> Any:
    boundary = _prim.lookup(cls, "_boundary_")
    return boundary.value if _prim.type_of(boundary) is _DefaultBoundary else boundary


def _is_one_bit(value: Any) -> bool:
    return _prim.is_instance(value, int) and value > 0 and value & (value - 1) == 0


def _operand(flag: Any, other: Any, sign: str) -> Any:
    """Return the bits of the other operand, or `MISSING` when it cannot be combined with the flag."""
    if _prim.is_instance(other, _prim.type_of(flag)):
        for each in (flag, other):
            if each._value_ is None:
                raise TypeError(f"'{each}' cannot be combined with other flags with {sign}")
        return other._value_
    if flag._member_type_ is not object and _prim.is_instance(other, flag._member_type_):
        return other
    return _prim.MISSING


def _within_boundary(cls: Any, value: int) -> int:
    """Apply the class's policy to bits that no member has. The result is not negative."""
    span = cls._all_bits_ + 1
    if not -span <= value < span or value & (cls._all_bits_ ^ cls._flag_mask_):
        if _boundary(cls) == "strict":
            raise ValueError(_prim.lazy(_stray_bits, repr(cls), value, cls._flag_mask_))
        if _boundary(cls) == "conform":
            return value & cls._flag_mask_
        if value < 0:
            value += max(span, 1 << value.bit_length())
    return value + span if value < 0 else value


def _stray_bits(title: str, value: int, mask: int) -> str:
    width = max(value.bit_length(), mask.bit_length(), 1)
    given, allowed = [f"0b{int(bits < 0)} {bits % (1 << width):0{width}b}" for bits in (value, mask)]
    return f"{title} invalid value {value}\n    given {given}\n  allowed {allowed}"


class _CombinedName:
    """The `_name_` of a combination. A member has its own, which hides this."""

    def __get__(self, flag: Any, cls: Any) -> str | None:
        value = flag._value_
        names = [member._name_ for member in flag]
        covered = value & cls._singles_mask_
        if value & ~cls._singles_mask_:
            for name, member in cls._member_map_.items():
                bits = member._value_
                if name == member._name_ and bits and not _is_one_bit(bits) and bits & value == bits:
                    names.append(name)
                    covered |= bits
        if not names:
            return None
        if value != covered:
            names.append(cls._numeric_repr_(value ^ covered))
        return "|".join(names)


class _FlagMethods:
    _value_: int
    _name_: Any = _CombinedName()
    _boundary_ = _DefaultBoundary("strict")
    _flag_mask_ = _singles_mask_ = _all_bits_ = 0
    _numeric_repr_ = staticmethod(lambda value: repr(value))

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> int:
        if not count:
            return 1 if start is None else start
        largest = max(last_values)
        if not isinstance(largest, int):
            raise TypeError(f"invalid flag value {largest!r}")
        return 1 << largest.bit_length()

    @classmethod
    def _is_listed_(cls, value: Any) -> bool:
        return _is_one_bit(value)

    @classmethod
    def _finish_(cls: Any, namespace: dict[str, Any]) -> None:
        for member in cls._member_map_.values():
            if _prim.is_instance(member._value_, int):
                cls._flag_mask_ |= member._value_
                cls._singles_mask_ |= member._value_ if _is_one_bit(member._value_) else 0
        cls._all_bits_ = (1 << cls._flag_mask_.bit_length()) - 1
        if cls._member_type_ is not object:
            for name in ("__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"):
                if name not in namespace:
                    _prim.generic_set(cls, name, _prim.lookup(Flag, name))

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not _prim.is_instance(value, int):
            raise ValueError(invalid_value(cls, value))
        given, value = value, _prim.exact(value)
        if _boundary(cls) == "eject":
            span = cls._all_bits_ + 1
            if not -span <= value < span or value & (cls._all_bits_ ^ cls._flag_mask_):
                return value
        bits = _within_boundary(cls, value)
        if _boundary(cls) == "strict" and cls._flag_mask_ != cls._singles_mask_:
            _check_covered(cls, bits)
        known = _prim.table_get(cls._value2member_map_, bits)
        if known is not _prim.MISSING:
            return known
        flag = _prim.new_object(cls) if cls._member_type_ is object else cls._member_type_.__new__(cls, bits)
        flag._value_ = given if _prim.type_of(given) is not int and bits == value else bits
        cls._value2member_map_[bits] = flag
        return flag

    def __contains__(self, other: Any) -> bool:
        if not _prim.is_instance(other, type(self)):
            names = f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            raise TypeError("unsupported operand type(s) for 'in': " + names)
        return other._value_ & self._value_ == other._value_

    def __iter__(self: Any) -> Iterator[Any]:
        return _prim.iterate([member for member in type(self) if member._value_ & self._value_])

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __or__(self, other: Any) -> Any:
        bits = _operand(self, other, "|")
        return NotImplemented if bits is _prim.MISSING else member_for(type(self), self._value_ | bits)

    def __and__(self, other: Any) -> Any:
        bits = _operand(self, other, "&")
        return NotImplemented if bits is _prim.MISSING else member_for(type(self), self._value_ & bits)

    def __xor__(self, other: Any) -> Any:
        bits = _operand(self, other, "^")
        return NotImplemented if bits is _prim.MISSING else member_for(type(self), self._value_ ^ bits)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __invert__(self) -> Any:
        if self._value_ is None:
            raise TypeError(f"'{self}' cannot be inverted")
        keeps_strays = _boundary(type(self)) == "keep" or _boundary(type(self)) == "eject"
        return member_for(type(self), ~self._value_ if keeps_strays else self._singles_mask_ & ~self._value_)

    def __repr__(self) -> str:
        name, show = self._name_, _prim.type_of(self)._value_repr_ or repr
        return f"<{type(self).__name__}{'' if name is None else '.' + name}: {show(self._value_)}>"

    def __str__(self) -> str:
        name = self._name_
        return type(self).__name__ + (f"({self._value_!r})" if name is None else "." + name)


def _check_covered(cls: Any, bits: int) -> None:
    """Refuse a bit that only a wider member has, unless all of that member is there."""
    covered = bits & cls._singles_mask_
    for member in cls._member_map_.values():
        covered |= member._value_ if member._value_ & bits == member._value_ else 0
    if covered and covered != bits:
        raise ValueError(_prim.lazy(_uncovered, repr(cls), bits ^ covered))


def _uncovered(title: str, bits: int) -> str:
    return f"{title}: no members with value {bits}"


class _IntFlagMethods:
    _boundary_ = _DefaultBoundary("keep")


Flag: Any = builtin_enum("Flag", (Enum,), _FlagMethods)
IntFlag: Any = builtin_enum("IntFlag", (int, ReprEnum, Flag), _IntFlagMethods, int)
