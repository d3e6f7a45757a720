"""`date` and `datetime`. Each keeps its ordinal beside its fields, so that comparing and shifting stay linear."""

from math import modf
from time import struct_time, time_ns
from typing import Any, ClassVar, Self

import _prim

from .._builtins.support import deprecate
from .._time import assume_utc, check_timestamp
from ._base import DAY, HOUR, MINUTE, SECOND, Ordered, c_int, class_name, given
from ._calendar import (
    EPOCH_ORDINAL,
    LAST_ORDINAL,
    check_date,
    from_iso_week,
    from_ordinal,
    to_iso_week,
    to_ordinal,
    weekday,
)
from ._deltas import span, timedelta
from ._parsing import parse_by_format, parse_iso_date, parse_iso_datetime
from ._printing import IsoCalendarDate, format_by, strftime
from ._times import Clock, set_clock, time
from ._zones import UTC, check_zone, timezone

MISSING = _prim.MISSING


class date(Ordered):
    __module__ = "datetime"
    __slots__ = ("_date", "_ordinal")
    _date: tuple[int, int, int]
    _ordinal: int
    min: ClassVar["date"]
    max: ClassVar["date"]
    resolution = span(DAY)

    def __new__(cls, year: Any, month: Any, day: Any) -> Self:
        self: Self = _on_day(cls, c_int(year), c_int(month), c_int(day))
        return self

    @classmethod
    def today(cls) -> Any:
        moment = _now(datetime, None)
        return cls(*moment._date, *moment._clock) if issubclass(cls, datetime) else cls(*moment._date)

    @classmethod
    def fromtimestamp(cls, timestamp: Any, /) -> Any:
        assume_utc()
        is_finite = isinstance(timestamp, float) and abs(timestamp) < float("inf")
        return cls(*_from_timestamp(datetime, timestamp // 1 if is_finite else timestamp)._date)

    @classmethod
    def fromordinal(cls, ordinal: Any, /) -> Any:
        ordinal = c_int(ordinal)
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        if cls is date and ordinal <= LAST_ORDINAL:
            return _at_ordinal(date, ordinal)
        return cls(*from_ordinal(ordinal))

    @classmethod
    def fromisoformat(cls, text: Any, /) -> Self:
        if not isinstance(text, str):
            raise TypeError("fromisoformat: argument must be str")
        return cls(*(parse_iso_datetime(text) if issubclass(cls, datetime) else parse_iso_date(text, text)))

    @classmethod
    def fromisocalendar(cls, year: Any, week: Any, day: Any) -> Self:
        return cls(*from_iso_week(_prim.to_index(year), _prim.to_index(week), _prim.to_index(day)))

    @property
    def year(self) -> int:
        return self._date[0]

    @property
    def month(self) -> int:
        return self._date[1]

    @property
    def day(self) -> int:
        return self._date[2]

    def replace(self, year: Any = MISSING, month: Any = MISSING, day: Any = MISSING) -> Self:
        return type(self)(given(year, self._date[0]), given(month, self._date[1]), given(day, self._date[2]))

    __replace__ = replace

    def toordinal(self) -> int:
        return self._ordinal

    def weekday(self) -> int:
        return weekday(self._ordinal)

    def isoweekday(self) -> int:
        return weekday(self._ordinal) + 1

    def isocalendar(self) -> Any:
        return _prim.box(IsoCalendarDate, to_iso_week(self._ordinal))

    def timetuple(self) -> Any:
        return _time_tuple(self, (0, 0, 0), -1)

    def isoformat(self) -> str:
        year, month, day = self._date
        return f"{year:04}-{month:02}-{day:02}"

    def strftime(self, format: str) -> str:
        return strftime(format, self._date, self if isinstance(self, datetime) else time.min)

    def ctime(self) -> str:
        return date.strftime(self, "%a %b %e %H:%M:%S ") + f"{self._date[0]:04}"

    def __format__(self, format: str) -> str:
        return format_by(self, format)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return class_name(self) + repr(self._date)

    def _difference(self, other: Any, ordering: bool) -> Any:
        return self._ordinal - other._ordinal if _is_plain_date(other) else None

    def __hash__(self) -> int:
        return hash((self._ordinal,))

    def _shifted(self, microseconds: int) -> Any:
        shifted = _at_ordinal(date, self._ordinal + microseconds // DAY)
        return shifted if type(self) is date else type(self)(*shifted._date)

    def __add__(self, other: object) -> Any:
        return self._shifted(other._total) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._shifted(-other.days * DAY)
        return span((self._ordinal - other._ordinal) * DAY) if _is_plain_date(other) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        is_alike = isinstance(other, date) and isinstance(other, datetime) == isinstance(self, datetime)
        return (datetime if isinstance(self, datetime) else date).__sub__(other, self) if is_alike else NotImplemented


class datetime(date, Clock):
    __module__ = "datetime"
    __slots__ = ("_clock", "_zone", "_fold")
    resolution = span(1)

    def __new__(
        cls,
        year: Any,
        month: Any,
        day: Any,
        hour: Any = 0,
        minute: Any = 0,
        second: Any = 0,
        microsecond: Any = 0,
        tzinfo: Any = None,
        *,
        fold: Any = 0,
    ) -> Self:
        year, month, day = c_int(year), c_int(month), c_int(day)
        clock, fold = (c_int(hour), c_int(minute), c_int(second), c_int(microsecond)), c_int(fold)
        self: Self = _on_day(cls, year, month, day)
        set_clock(self, clock, tzinfo, fold)
        return self

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        """Any local offset gives a reading that the clock could also give, so none is added."""
        check_zone(tz)
        return _now(cls, None) if tz is None else tz.fromutc(_now(cls, tz))

    @classmethod
    def utcnow(cls) -> Any:
        _deprecate_naive("utcnow", "now(datetime.UTC)")
        return _now(cls, None)

    @classmethod
    def fromtimestamp(cls, timestamp: Any, tz: Any = None) -> Any:
        if tz is None:
            moment = _from_timestamp(cls, timestamp)
            _probe_local_zone(moment, -1)
            return moment
        check_zone(tz)
        return tz.fromutc(_from_timestamp(cls, timestamp, tz))

    @classmethod
    def utcfromtimestamp(cls, timestamp: Any, /) -> Any:
        _deprecate_naive("utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)")
        return _from_timestamp(cls, timestamp)

    @classmethod
    def combine(cls, date: Any, time: Any, tzinfo: Any = MISSING) -> Self:
        _check_halves(date, time)
        fields = (*date._date, *time._clock, given(tzinfo, time._zone))
        return cls(*fields, fold=1) if time._fold else cls(*fields)

    @classmethod
    def strptime(cls, text: str, format: str, /) -> Self:
        return cls(*parse_by_format(text, format))

    def replace(
        self,
        year: Any = MISSING,
        month: Any = MISSING,
        day: Any = MISSING,
        hour: Any = MISSING,
        minute: Any = MISSING,
        second: Any = MISSING,
        microsecond: Any = MISSING,
        tzinfo: Any = MISSING,
        *,
        fold: Any = MISSING,
    ) -> Self:
        first = [given(new, old) for new, old in zip((year, month, day), self._date)]
        fields = first + self._replaced(hour, minute, second, microsecond, tzinfo)
        fold = c_int(given(fold, self._fold))
        return type(self)(*fields, fold=fold) if fold else type(self)(*fields)

    __replace__ = replace

    def date(self) -> Any:
        day = _prim.new_object(date)
        day._date, day._ordinal = self._date, self._ordinal
        return day

    def time(self) -> Any:
        return time(*self._clock, fold=self._fold)

    def timetz(self) -> Any:
        return time(*self._clock, self._zone, fold=self._fold)

    def timetuple(self) -> Any:
        saving = self.dst()
        return _time_tuple(self, self._clock[:3], -1 if saving is None else int(bool(saving)))

    def utctimetuple(self) -> Any:
        offset = self.utcoffset()
        moment = self if offset is None else _at_position(datetime, self._position() - offset._total, None)
        return _time_tuple(moment, moment._clock[:3], 0)

    def timestamp(self) -> float:
        if self._zone is None:
            _probe_local_zone(self, 1 if self._fold else -1)
            whole, fraction = divmod(self._position() - EPOCH_ORDINAL * DAY, SECOND)
            return whole + fraction / 1e6
        seconds: float = (self - datetime(1970, 1, 1, tzinfo=UTC)).total_seconds()
        return seconds

    def astimezone(self, tz: Any = None) -> Any:
        check_zone(tz)
        offset = self.utcoffset()
        if offset is None:
            _probe_local_zone(self, -1)
            _probe_local_zone(self, 1)
            offset = timedelta(0)
        if tz is None:
            assume_utc()
            tz = timezone(timedelta(0), "UTC")
        return self if tz is self._zone else tz.fromutc(_at_position(type(self), self._position() - offset._total, tz))

    def isoformat(self, sep: Any = "T", timespec: str = "auto") -> str:
        if not isinstance(sep, str) or len(sep) != 1:
            raise TypeError("isoformat() argument 1 must be a unicode character, not " + type(sep).__name__)
        return date.isoformat(self) + sep + self._iso_clock(timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        year, month, day = self._date
        zone, fold = self._repr_keywords()
        return f"{class_name(self)}({year}, {month}, {day}, {self._repr_fields()}{fold}{zone})"

    def _moment(self) -> object:
        return self

    def _position(self) -> int:
        return self._ordinal * DAY + Clock._position(self)

    def _depends_on_fold(self) -> bool:
        if self._zone is None or type(self._zone) is timezone:
            return False
        return bool(self.replace(fold=1 - self._fold).utcoffset() != self.utcoffset())

    def _difference(self, other: Any, ordering: bool) -> Any:
        if not isinstance(other, datetime):
            return None
        # A repeated or skipped local time equals no time of another zone.
        if not ordering and self._zone is not other._zone and (self._depends_on_fold() or other._depends_on_fold()):
            return 1
        return self._compare(other, ordering, "datetimes")

    def __hash__(self) -> int:
        return (self.replace(fold=0) if self._fold else self)._hash()

    def _shifted(self, microseconds: int) -> Any:
        return _at_position(type(self), self._position() + microseconds, self._zone)

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._shifted(-other._total)
        if not isinstance(other, datetime):
            return NotImplemented
        difference = self._since(other)
        if difference is None:
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return span(difference)


def _probe_local_zone(moment: Any, days: int) -> None:
    """CPython looks for a change of offset a day away, which fails at the ends of the calendar."""
    assume_utc()
    if not 1 <= moment._ordinal + days <= LAST_ORDINAL:
        raise ValueError(f"year {0 if days < 0 else 10000} is out of range")


def _deprecate_naive(name: str, advice: str) -> None:
    deprecate(
        f"datetime.datetime.{name}() is deprecated and scheduled for removal in a future version. "
        f"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.{advice}."
    )


def _time_tuple(day: Any, clock: tuple[int, ...], saving: int) -> Any:
    day_of_year = day._ordinal - to_ordinal(day._date[0], 1, 1) + 1
    return struct_time((*day._date, *clock, weekday(day._ordinal), day_of_year, saving))


def _is_plain_date(value: object) -> bool:
    return isinstance(value, date) and not isinstance(value, datetime)


def _check_halves(first: object, second: object) -> None:
    if not isinstance(first, date):
        raise TypeError("combine() argument 1 must be datetime.date, not " + type(first).__name__)
    if not isinstance(second, time):
        raise TypeError("combine() argument 2 must be datetime.time, not " + type(second).__name__)


def _on_day(cls: Any, year: int, month: int, day: int) -> Any:
    check_date(year, month, day)
    self = _prim.new_object(cls)
    self._date = year, month, day
    self._ordinal = to_ordinal(year, month, day)
    return self


def _at_ordinal(cls: Any, ordinal: int) -> Any:
    if (ordinal < 1) | (ordinal > LAST_ORDINAL):
        raise OverflowError("date value out of range")
    self = _prim.new_object(cls)
    self._date = from_ordinal(ordinal)
    self._ordinal = ordinal
    return self


def _at_position(cls: Any, position: int, zone: object) -> Any:
    self = _at_ordinal(datetime, position // DAY)
    rest = position % DAY
    self._clock = rest // HOUR, rest % HOUR // MINUTE, rest % MINUTE // SECOND, rest % SECOND
    self._zone = zone
    self._fold = 0
    return self if cls is datetime else cls(*self._date, *self._clock, zone)


def _now(cls: Any, zone: object) -> Any:
    return _at_position(cls, EPOCH_ORDINAL * DAY + time_ns() // 1000, zone)


def _from_timestamp(cls: Any, timestamp: Any, zone: object = None) -> Any:
    if isinstance(timestamp, float):
        fraction, whole = modf(timestamp)
        microseconds = int(whole) * SECOND + round(fraction * SECOND)
    else:
        microseconds = _prim.to_index(timestamp) * SECOND
    position = EPOCH_ORDINAL * DAY + microseconds
    if (position < DAY) | (position >= (LAST_ORDINAL + 1) * DAY):
        check_timestamp(microseconds // SECOND)
        check_date(*from_ordinal(position // DAY))
    return _at_position(cls, position, zone)


date.min = date(1, 1, 1)
date.max = date(9999, 12, 31)
datetime.min = datetime(1, 1, 1)
datetime.max = datetime(9999, 12, 31, 23, 59, 59, 999_999)
