"""The functions of `time` that work on dates. The local zone is UTC, which is listed as an assumption."""

from typing import Any

from _prim import host, is_instance, note, to_index, unsupported

from ..product._world import process
from . import time
from .datetime import UTC, datetime
from .datetime._calendar import from_ordinal, to_ordinal, weekday

__name__ = "time"

_FIELDS = ("tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst")
_DAY = 86400
_EPOCH = 719163
_DAYS = 3652059


class struct_time(tuple[Any, ...]):
    n_fields, n_sequence_fields, n_unnamed_fields = 11, 9, 0
    __match_args__ = _FIELDS  # type: ignore[literal-required]

    def __new__(cls, sequence: Any, /) -> Any:
        items = tuple(sequence)
        if not 9 <= len(items) <= 11:
            limit = "at least 9" if len(items) < 9 else "at most 11"
            raise TypeError(f"time.struct_time() takes an {limit}-sequence ({len(items)}-sequence given)")
        self = tuple.__new__(cls, items[:9])
        vars(self)["tm_zone"], vars(self)["tm_gmtoff"] = (*items[9:], None, None)[:2]
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("readonly attribute")

    def __repr__(self) -> str:
        return "time.struct_time(" + ", ".join([f"{name}={value!r}" for name, value in zip(_FIELDS, self)]) + ")"


def _field(position: int) -> property:
    return property(lambda self: self[position])


for _position, _name in enumerate(_FIELDS):
    setattr(struct_time, _name, _field(_position))


def assume_utc() -> None:
    if host.is_live() and not host.is_in_utc():
        unsupported("a local time zone other than UTC")
    note("assumption", "the local time zone is UTC")


def check_timestamp(seconds: Any) -> None:
    if not -(2**63) <= seconds < 2**63:
        raise OverflowError("timestamp out of range for platform time_t")
    # The C library keeps the years since 1900 in 32 bits.
    if not -67768040609740800 <= seconds < 67768036191676800:
        raise OSError(75, "Value too large for defined data type")


def _broken_down(seconds: Any, zone: str) -> struct_time:
    seconds = time.time() if seconds is None else seconds
    if is_instance(seconds, float) and seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if not is_instance(seconds, float):
        seconds = to_index(seconds)
    check_timestamp(seconds)
    days, rest = divmod(int(seconds // 1), _DAY)
    if not 1 <= days + _EPOCH <= _DAYS:
        unsupported("a time outside the years 1 to 9999")
    year, month, day = from_ordinal(days + _EPOCH)
    clock = rest // 3600, rest // 60 % 60, rest % 60
    day_of_year = days + _EPOCH - to_ordinal(year, 1, 1) + 1
    return struct_time((year, month, day, *clock, weekday(days + _EPOCH), day_of_year, 0, zone, 0))


def gmtime(seconds: Any = None, /) -> struct_time:
    return _broken_down(seconds, "GMT")


def localtime(seconds: Any = None, /) -> struct_time:
    assume_utc()
    return _broken_down(seconds, "UTC")


def _numbers(fields: Any, function: str) -> list[int]:
    if not is_instance(fields, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(fields) != 9:
        raise TypeError(f"{function}(): illegal time tuple argument")
    numbers = [to_index(field) for field in fields]
    if not all([-(2**31) <= number < 2**31 for number in numbers]):
        raise OverflowError("signed integer is out of range")
    return numbers


def mktime(fields: Any, /) -> float:
    year, month, day, hour, minute, second, _, _, is_dst = _numbers(fields, "mktime")
    assume_utc()
    years, month = divmod(month - 1, 12)
    if not 1 <= year + years <= 9999 or is_dst > 0:
        unsupported("a time outside the years 1 to 9999, or in a summer time that UTC lacks")
    days = to_ordinal(year + years, month + 1, 1) + day - 1 - _EPOCH
    return float(days * _DAY + hour * 3600 + minute * 60 + second)


def _moment(fields: Any, function: str) -> Any:
    """Give the moment of a tuple whose fields agree. C prints each field as it is given."""
    year, month, day, hour, minute, second, week_day, day_of_year, _ = _numbers(fields, function)
    if week_day < -1 or not 0 <= day_of_year <= 366:
        unsupported(f"time.{function} of a day that is out of range")
    try:
        moment = datetime(year, month, day, hour, minute, second, tzinfo=UTC)
    except ValueError:
        unsupported(f"time.{function} of fields that are no date")
    return moment, week_day == moment.weekday() and day_of_year == moment.toordinal() - to_ordinal(year, 1, 1) + 1


def strftime(format: Any, fields: Any = ..., /) -> Any:
    if not is_instance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    moment, agrees = _moment(localtime() if fields is ... else fields, "strftime")
    needs_days = any(["%" + code in format for code in "aAcjuwUVWG"]) or "%-" in format or "%_" in format
    if "%Z" in format or "%z" in format or "%f" in format or "%:" in format or (needs_days and not agrees):
        unsupported("time.strftime of a zone, or of fields that do not agree")
    return moment.strftime(format)


def asctime(fields: Any = ..., /) -> Any:
    moment, agrees = _moment(localtime() if fields is ... else fields, "asctime")
    if not agrees or moment.year < 1000:
        unsupported("time.asctime of fields that do not agree")
    return moment.ctime()


def tzset() -> None:
    if "TZ" in process._changes or process._is_cleared:
        unsupported("time.tzset after a change of the variable TZ")
    assume_utc()


def ctime(seconds: Any = None, /) -> Any:
    return asctime(localtime(seconds))


def strptime(string: Any, format: Any = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    if is_instance(format, str) and any([part in format for part in ("%Z", "%z", "%a", "%A", "%w", "%u", "%j")]):
        unsupported("time.strptime of a zone or a day of the week or year")
    if is_instance(string, str) and is_instance(format, str) and "%S" in format and ("60" in string or "61" in string):
        unsupported("time.strptime of what may be a leap second")
    moment: Any = datetime.strptime(string, format)
    day_of_year = moment.toordinal() - to_ordinal(moment.year, 1, 1) + 1
    clock = moment.hour, moment.minute, moment.second
    return struct_time((moment.year, moment.month, moment.day, *clock, moment.weekday(), day_of_year, -1))
