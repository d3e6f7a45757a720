"""What the classes of `datetime` share: argument checks, ordering and names."""

from typing import Any, Self

import _prim

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def c_int(value: Any) -> int:
    """Convert an argument as CPython's C code does, which overflows before any range is checked."""
    number = _prim.to_index(value)
    if (number < -(2**31)) | (number >= 2**31):
        raise OverflowError("signed integer is out of range")
    return number


def given(value: Any, default: Any) -> Any:
    return default if value is _prim.MISSING else value


def class_name(value: object) -> str:
    cls = type(value)
    return "datetime." + cls.__name__ if cls.__module__ == "datetime" else cls.__name__


class Ordered:
    """An immutable value that compares by the sign of a difference, so that each comparison is one linear term."""

    __slots__ = ()

    def _difference(self, other: Any, ordering: bool) -> Any:
        """Return an int, or `None` when `other` is of another kind."""
        return None

    def __eq__(self, other: object) -> Any:
        difference = self._difference(other, False)
        return NotImplemented if difference is None else difference == 0

    def __lt__(self, other: object) -> Any:
        difference = self._difference(other, True)
        return NotImplemented if difference is None else difference < 0

    def __le__(self, other: object) -> Any:
        difference = self._difference(other, True)
        return NotImplemented if difference is None else difference <= 0

    def __gt__(self, other: object) -> Any:
        difference = self._difference(other, True)
        return NotImplemented if difference is None else difference > 0

    def __ge__(self, other: object) -> Any:
        difference = self._difference(other, True)
        return NotImplemented if difference is None else difference >= 0

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
