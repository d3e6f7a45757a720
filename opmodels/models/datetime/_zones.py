"""`tzinfo` and fixed offsets."""

from typing import Any, ClassVar, Self

import _prim

from ._base import DAY, HOUR, MINUTE, SECOND
from ._dates import datetime
from ._deltas import span, timedelta


class tzinfo:
    __module__ = "datetime"
    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        self: Self = _prim.new_object(cls)
        return self

    def tzname(self, moment: Any, /) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def utcoffset(self, moment: Any, /) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, moment: Any, /) -> Any:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def fromutc(self, moment: Any, /) -> Any:
        _check_own(self, moment)
        offset = _required(ask_offset(self, "utcoffset", moment), "utcoffset")
        standard = moment + (offset - _required(ask_offset(self, "dst", moment), "dst"))
        return standard + _required(ask_offset(self, "dst", standard), "dst")


class timezone(tzinfo):
    __module__ = "datetime"
    __slots__ = ("_offset", "_name")
    _offset: timedelta
    _name: str | None
    utc: ClassVar["timezone"]
    min: ClassVar["timezone"]
    max: ClassVar["timezone"]

    def __new__(cls, offset: Any, name: Any = _prim.MISSING) -> Any:
        if not isinstance(offset, timedelta):
            raise TypeError("timezone() argument 1 must be datetime.timedelta, not " + type(offset).__name__)
        if name is _prim.MISSING:
            return _fixed(_check_offset(offset), None) if offset else UTC
        if not isinstance(name, str):
            raise TypeError("timezone() argument 2 must be str, not " + type(name).__name__)
        return _fixed(_check_offset(offset), name)

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'datetime.timezone' is not an acceptable base type")

    def utcoffset(self, moment: Any, /) -> timedelta:
        _check_moment(moment, "utcoffset")
        return self._offset

    def dst(self, moment: Any, /) -> None:
        _check_moment(moment, "dst")

    def tzname(self, moment: Any, /) -> str:
        _check_moment(moment, "tzname")
        return str(self)

    def fromutc(self, moment: Any, /) -> Any:
        _check_own(self, moment)
        return moment + self._offset

    def __eq__(self, other: object) -> Any:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __reduce__(self) -> tuple[Any, ...]:
        return timezone, (self._offset,) if self._name is None else (self._offset, self._name)

    def __str__(self) -> str:
        if self._name is not None:
            return self._name
        return "UTC" + offset_text(self._offset, ":") if self._offset else "UTC"

    def __repr__(self) -> str:
        if self is UTC:
            return "datetime.timezone.utc"
        return f"datetime.timezone({self._offset!r}{'' if self._name is None else ', ' + repr(self._name)})"


def _fixed(offset: timedelta, name: str | None) -> timezone:
    zone: timezone = _prim.new_object(timezone)
    zone._offset = offset
    zone._name = name
    return zone


def _check_offset(offset: timedelta) -> timedelta:
    if abs(offset._total) >= DAY:
        raise ValueError("offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24).")
    return offset


def _check_moment(moment: object, method: str) -> None:
    if moment is not None and not isinstance(moment, datetime):
        raise TypeError(f"{method}(dt) argument must be a datetime instance or None, not {type(moment).__name__}")


def _check_own(zone: tzinfo, moment: object) -> None:
    if not isinstance(moment, datetime):
        raise TypeError("fromutc: argument must be a datetime")
    if moment.tzinfo is not zone:
        raise ValueError("fromutc: dt.tzinfo is not self")


def _required(offset: Any, method: str) -> Any:
    if offset is None:
        raise ValueError(f"fromutc: non-None {method}() result required")
    return offset


def check_zone(zone: object) -> None:
    if zone is not None and not isinstance(zone, tzinfo):
        raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{type(zone).__name__}'")


def ask_offset(zone: Any, method: str, moment: object) -> Any:
    offset = None if zone is None else getattr(zone, method)(moment)
    if offset is not None and not isinstance(offset, timedelta):
        raise TypeError(f"tzinfo.{method}() must return None or timedelta, not '{type(offset).__name__}'")
    return None if offset is None else _check_offset(offset)


def offset_text(offset: timedelta | None, separator: str) -> str:
    if offset is None:
        return ""
    size = abs(offset._total)
    text = f"{'-' if offset._total < 0 else '+'}{size // HOUR:02}{separator}{size // MINUTE % 60:02}"
    if size % MINUTE:
        text += f"{separator}{size // SECOND % 60:02}"
    return text + f".{size % SECOND:06}" if size % SECOND else text


UTC = timezone.utc = _fixed(span(0), None)
timezone.min = _fixed(span(MINUTE - DAY), None)
timezone.max = _fixed(span(DAY - MINUTE), None)
