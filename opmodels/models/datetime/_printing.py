"""Writes dates and times as text, in the C locale."""

from typing import Any

import _prim

from ._calendar import to_iso_week, to_ordinal, weekday
from ._zones import offset_text

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SHORTHANDS = {"D": "%m/%d/%y", "x": "%m/%d/%y", "F": "%Y-%m-%d", "T": "%H:%M:%S", "X": "%H:%M:%S", "R": "%H:%M"}
SHORTHANDS |= {"c": "%a %b %e %H:%M:%S %Y", "h": "%b", "n": "\n", "t": "\t", "r": "%I:%M:%S %p", "k": "%_H", "l": "%_I"}
TIMESPEC_LENGTHS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}


class IsoCalendarDate(tuple[int, int, int]):
    __module__ = "datetime"
    __slots__ = ()
    year = property(lambda self: self[0])
    week = property(lambda self: self[1])
    weekday = property(lambda self: self[2])

    def __repr__(self) -> str:
        return f"datetime.IsoCalendarDate(year={self[0]}, week={self[1]}, weekday={self[2]})"


def clock_text(clock: tuple[int, int, int, int], timespec: str) -> str:
    hour, minute, second, microsecond = clock
    if not isinstance(timespec, str):
        raise TypeError("isoformat() argument must be str, not " + type(timespec).__name__)
    if timespec == "auto":
        timespec = "microseconds" if microsecond else "seconds"
    if timespec not in TIMESPEC_LENGTHS:
        raise ValueError("Unknown timespec value")
    return f"{hour:02}:{minute:02}:{second:02}.{microsecond:06}"[: TIMESPEC_LENGTHS[timespec]]


def format_by(value: Any, format: str) -> str:
    if not isinstance(format, str):
        raise TypeError("__format__() argument 1 must be str, not " + type(format).__name__)
    return value.strftime(format) if format else str(value)


def check_format(format: object, function: str) -> None:
    if not isinstance(format, str):
        raise TypeError(f"{function}() argument must be str, not {type(format).__name__}")
    if not _prim.is_concrete(format):
        _prim.unsupported(function + " with a format that depends on the input")


def strftime(format: str, date: tuple[int, int, int], clock: Any) -> str:
    check_format(format, "strftime")
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in format):
        _prim.unsupported("strftime with a format that holds a null or a surrogate, on which releases differ")
    text = ""
    while "%" in format:
        literal, _, format = format.partition("%")
        length = 2 if format.startswith(":z") or format[:1] in ("-", "_") else 1
        text += literal + _directive(format[:length], date, clock)
        format = format[length:]
    return text + format


def _directive(code: str, date: tuple[int, int, int], clock: Any) -> str:
    year, month, day = date
    hour, minute, second, microsecond = clock._clock
    ordinal = to_ordinal(year, month, day)
    days_before = ordinal - to_ordinal(year, 1, 1)
    pairs = {"y": year % 100, "m": month, "d": day, "H": hour, "I": (hour + 11) % 12 + 1, "M": minute, "S": second}
    if code in pairs:
        return f"{pairs[code]:02}"
    if code in SHORTHANDS:
        return strftime(SHORTHANDS[code], date, clock)
    if len(code) == 2 and code[0] != ":" and code[1] in "deHIjmMSUVWy":
        padded = _directive(code[1], date, clock)
        return str(int(padded)).rjust(0 if code[0] == "-" else len(padded))
    match code:
        case "%" | "":
            return "%"
        case "Y" | "G":
            number = year if code == "Y" else to_iso_week(ordinal)[0]
            if number >= 1000:
                return str(number)
            if not _prim.is_symbolic_run():
                _prim.unsupported("strftime of a year below 1000, whose padding depends on the platform")
            return f"{number:04}" if _prim.havoc_bool() else str(number)
        case "e":
            return f"{day:2}"
        case "f":
            return f"{microsecond:06}"
        case "j":
            return f"{days_before + 1:03}"
        case "a" | "A":
            return WEEKDAYS[weekday(ordinal)][: 3 if code == "a" else None]
        case "b" | "B":
            return MONTHS[month - 1][: 3 if code == "b" else None]
        case "p":
            return "AM" if hour < 12 else "PM"
        case "u" | "w":
            return str(weekday(ordinal) + 1 if code == "u" else ordinal % 7)
        case "U" | "W":
            return f"{(days_before + 7 - (ordinal % 7 if code == 'U' else weekday(ordinal))) // 7:02}"
        case "V":
            return f"{to_iso_week(ordinal)[1]:02}"
        case "z" | ":z":
            return offset_text(clock.utcoffset(), code[:-1])
        case "Z":
            name = clock.tzname()
            if name is not None and type(name) is not str and not isinstance(name.replace("%", "%%"), str):
                raise TypeError("tzname.replace() did not return a string")
            return name or ""
    _prim.unsupported("the strftime directive %" + code)
