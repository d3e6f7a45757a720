"""`time`, and the time of day that it shares with `datetime`."""

from typing import Any, ClassVar, Self

import _prim

from ._base import HOUR, MINUTE, SECOND, Ordered, c_int, class_name, given
from ._deltas import span
from ._parsing import parse_iso_time
from ._printing import clock_text, format_by, strftime
from ._zones import ask_offset, check_zone, offset_text

MISSING = _prim.MISSING


class Clock:
    """The fields after the date. The classes that mix this in declare the slots."""

    __slots__ = ()
    _clock: tuple[int, int, int, int]
    _zone: Any
    _fold: int

    @property
    def hour(self) -> int:
        return self._clock[0]

    @property
    def minute(self) -> int:
        return self._clock[1]

    @property
    def second(self) -> int:
        return self._clock[2]

    @property
    def microsecond(self) -> int:
        return self._clock[3]

    @property
    def tzinfo(self) -> Any:
        return self._zone

    @property
    def fold(self) -> int:
        return self._fold

    def _moment(self) -> object:
        """Return what the zone is asked about."""
        return None

    def _position(self) -> int:
        """Count microseconds on the local clock."""
        hour, minute, second, microsecond = self._clock
        return hour * HOUR + minute * MINUTE + second * SECOND + microsecond

    def utcoffset(self) -> Any:
        return None if self._zone is None else ask_offset(self._zone, "utcoffset", self._moment())

    def dst(self) -> Any:
        return ask_offset(self._zone, "dst", self._moment())

    def tzname(self) -> str | None:
        name = None if self._zone is None else self._zone.tzname(self._moment())
        if name is not None and not isinstance(name, str):
            raise TypeError(f"tzinfo.tzname() must return None or a string, not '{type(name).__name__}'")
        return name

    def _since(self, other: "Clock") -> int | None:
        """Count the microseconds from `other`, or give `None` when only one of the two is naive."""
        local = self._position() - other._position()
        if self._zone is other._zone:
            return local
        mine, theirs = self.utcoffset(), other.utcoffset()
        if mine is None or theirs is None:
            return local if mine is theirs else None
        difference: int = local - mine._total + theirs._total
        return difference

    def _compare(self, other: "Clock", ordering: bool, plural: str) -> int:
        difference = self._since(other)
        if difference is None and ordering:
            raise TypeError("can't compare offset-naive and offset-aware " + plural)
        return 1 if difference is None else difference

    def _hash(self) -> int:
        offset = self.utcoffset()
        return hash((self._position() - (0 if offset is None else offset._total),))

    def _iso_clock(self, timespec: str) -> str:
        return clock_text(self._clock, timespec) + offset_text(self.utcoffset(), ":")

    def _replaced(self, *fields: Any) -> list[Any]:
        return [given(new, old) for new, old in zip(fields, (*self._clock, self._zone))]

    def _repr_fields(self) -> str:
        hour, minute, second, microsecond = self._clock
        if microsecond:
            return f"{hour}, {minute}, {second}, {microsecond}"
        return f"{hour}, {minute}, {second}" if second else f"{hour}, {minute}"

    def _repr_keywords(self) -> tuple[str, str]:
        return "" if self._zone is None else f", tzinfo={self._zone!r}", ", fold=1" if self._fold else ""


def set_clock(self: Any, clock: tuple[int, int, int, int], zone: object, fold: int) -> None:
    for value, end, name in zip(clock, (24, 60, 60, SECOND), ("hour", "minute", "second", "microsecond")):
        if (value < 0) | (value >= end):
            raise ValueError(f"{name} must be in 0..{end - 1}")
    if (fold < 0) | (fold > 1):
        raise ValueError("fold must be either 0 or 1")
    if zone is not None:
        check_zone(zone)
    self._clock = clock
    self._zone = zone
    self._fold = fold


class time(Clock, Ordered):
    __module__ = "datetime"
    __slots__ = ("_clock", "_zone", "_fold")
    min: ClassVar["time"]
    max: ClassVar["time"]
    resolution = span(1)

    def __new__(
        cls, hour: Any = 0, minute: Any = 0, second: Any = 0, microsecond: Any = 0, tzinfo: Any = None, *, fold: Any = 0
    ) -> Self:
        if _prim.is_instance(hour, (bytes, str)) and len(hour) == 6 and ord(hour[:1]) % 128 < 24:
            _prim.unsupported("making a time from its pickled state")
        self: Self = _prim.new_object(cls)
        set_clock(self, (c_int(hour), c_int(minute), c_int(second), c_int(microsecond)), tzinfo, c_int(fold))
        return self

    @classmethod
    def fromisoformat(cls, text: Any, /) -> Self:
        if not isinstance(text, str):
            raise TypeError("fromisoformat: argument must be str")
        return cls(*parse_iso_time(text.removeprefix("T"), text))

    def replace(
        self,
        hour: Any = MISSING,
        minute: Any = MISSING,
        second: Any = MISSING,
        microsecond: Any = MISSING,
        tzinfo: Any = MISSING,
        *,
        fold: Any = MISSING,
    ) -> Self:
        return type(self)(*self._replaced(hour, minute, second, microsecond, tzinfo), fold=given(fold, self._fold))

    __replace__ = replace

    def isoformat(self, timespec: str = "auto") -> str:
        return self._iso_clock(timespec)

    def strftime(self, format: str) -> str:
        return strftime(format, (1900, 1, 1), self)

    def __format__(self, format: str) -> str:
        return format_by(self, format)

    def _difference(self, other: Any, ordering: bool) -> Any:
        return self._compare(other, ordering, "times") if isinstance(other, time) else None

    def __hash__(self) -> int:
        return self._hash()

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        zone, fold = self._repr_keywords()
        return f"{class_name(self)}({self._repr_fields()}{zone}{fold})"


time.min = time()
time.max = time(23, 59, 59, 999_999)
