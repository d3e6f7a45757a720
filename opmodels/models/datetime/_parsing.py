"""Reads dates and times from text.

CPython's ISO parser also accepts some text that ISO 8601 does not. Where it might, this answers unsupported.
"""

from re import IGNORECASE, escape, match
from typing import Any, NoReturn

import _prim

from ...product._import import import_name, is_placeholder
from ._base import HOUR, MINUTE, SECOND
from ._calendar import from_iso_week
from ._deltas import span
from ._printing import MONTHS, WEEKDAYS, check_format
from ._refusal import date_length, is_refused_time
from ._zones import timezone

UNUSUAL = "fromisoformat on text close to, but not in, an ISO 8601 format"
UP_TO_TWELVE = "1[0-2]|0[1-9]|[1-9]"
PATTERNS = {
    "Y": r"\d\d\d\d",
    "y": r"\d\d",
    "m": UP_TO_TWELVE,
    "d": r"3[01]|[12]\d|0[1-9]|[1-9]| [1-9]",
    "H": r"2[0-3]|[01]\d|\d",
    "I": UP_TO_TWELVE,
    "M": r"[0-5]\d|\d",
    "S": r"6[01]|[0-5]\d|\d",
    "f": "[0-9]{1,6}",
    "p": "am|pm",
    "z": r"[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|(?-i:Z)",
    "B": "|".join(MONTHS),
    "b": "|".join([name[:3] for name in MONTHS]),
    "A": "|".join(WEEKDAYS),
    "a": "|".join([name[:3] for name in WEEKDAYS]),
}


def _is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _number(digits: str) -> int:
    """Read ASCII digits, with a smaller formula than `int` would make."""
    value = 0
    for digit in digits:
        value = 10 * value + ord(digit) - 48
    return value


def _invalid(whole: str) -> NoReturn:
    raise ValueError(_prim.lazy(_invalid_message, whole))


def _invalid_message(whole: str) -> str:
    return f"Invalid isoformat string: {whole!r}"


def parse_iso_date(text: str, whole: str) -> tuple[int, int, int]:
    if len(text) < 7 or not _is_digits(text[:4]):
        _invalid(whole)
    year = _number(text[:4])
    if len(text) == 10 and text[4] == "-" and text[7] == "-" and _is_digits(text[5:7] + text[8:10]):
        return year, _number(text[5:7]), _number(text[8:10])
    if len(text) == 8 and _is_digits(text[4:8]):
        return year, _number(text[4:6]), _number(text[6:8])
    if text[4] == "W" or text[4:6] == "-W":
        digits = text[4:].replace("-", "")[1:]
        spellings = ("W" + digits, "-W" + digits[:2] + ("-" + digits[2:] if digits[2:] else ""))
        if not (_is_digits(digits) and 2 <= len(digits) <= 3 and text[4:] in spellings):
            if text.isascii() and len(text) not in (7, 8, 10):
                _invalid(whole)
            _prim.unsupported(UNUSUAL)
        try:
            return from_iso_week(year, _number(digits[:2]), _number(digits[2:] or "1"))
        except ValueError:
            pass
    elif (len(text) == 10 or not text.isascii()) and _is_digits(text[4:8]):
        _prim.unsupported(UNUSUAL)
    _invalid(whole)


def parse_iso_datetime(text: str) -> tuple[Any, ...]:
    length = 10 if text[4:5] == "-" else 8
    if (text[4:5] == "W" or text[4:6] == "-W") and len(text) > 7:
        if not _prim.is_concrete(text):
            _prim.unsupported("datetime.fromisoformat on a week date that depends on the input")
        length = date_length(text)
    date = parse_iso_date(text[:length], text)
    return date if len(text) <= length else (*date, *parse_iso_time(text[length + 1 :], text))


def parse_iso_time(text: str, whole: str) -> tuple[Any, ...]:
    if len(text) < 2 or not _is_digits(text[:2]):
        _invalid(whole)
    if _prim.is_concrete(text) and is_refused_time(text):
        _invalid(whole)
    if text.endswith("Z"):
        return *_clock(text[:-1], whole), timezone.utc
    for sign in "+-":
        clock, found, offset = text.partition(sign)
        if found:
            fields = _clock(clock, whole)
            return *fields, _zone(sign, _clock(offset, whole))
    return *_clock(text, whole), None


def _clock(text: str, whole: str) -> tuple[int, int, int, int]:
    """Read `HH[:MM[:SS[.fff]]]`, with or without the colons."""
    head, point, fraction = text.replace(",", ".").partition(".")
    digits = head.replace(":", "")
    with_colons = (digits[:2] + ":" + digits[2:4] + ":" + digits[4:]).rstrip(":")
    is_regular = _is_digits(digits) and len(digits) in (2, 4, 6) and head in (digits, with_colons)
    if not is_regular or (point and not (len(digits) == 6 and _is_digits(fraction))):
        if text[2:3] == ":" and len(text) > 3 and not _is_digits(text[3:5].ljust(2)):
            _invalid(whole)
        _prim.unsupported(UNUSUAL)
    return _number(digits[:2]), _number(digits[2:4]), _number(digits[4:6]), _number((fraction + "000000")[:6])


def _zone(sign: str, clock: tuple[int, int, int, int]) -> Any:
    size = clock[0] * HOUR + clock[1] * MINUTE + clock[2] * SECOND + clock[3]
    if 0 < size < SECOND:
        _prim.unsupported("a UTC offset of less than a second")
    return timezone(span(-size if sign == "-" else size))


def parse_by_format(text: str, format: str) -> tuple[Any, ...]:
    """Do the work of `strptime`."""
    if not isinstance(text, str):
        raise TypeError("strptime() argument 1 must be str, not " + type(text).__name__)
    check_format(format, "strptime")
    pattern, codes = _translate(format)
    if pattern is None:
        return _by_library(text, format)
    found = match(pattern, text, IGNORECASE)
    if found is None:
        raise ValueError(_prim.lazy("time data {!r} does not match format {!r}".format, text, format))
    if found.end() != len(text):
        raise ValueError("unconverted data remains: " + text[found.end() :])
    return _fields(dict(zip(codes, found.groups())))


def _by_library(text: str, format: str) -> tuple[Any, ...]:
    """Run CPython's own `_strptime` from its source, which knows the rare directives."""
    library = import_name("_strptime", False)
    if is_placeholder(library):
        _prim.unsupported(f"strptime with the format {format!r}, without the source of CPython's library")
    fields: tuple[Any, ...] = library._strptime_datetime(lambda *fields: fields, text, format)
    return fields


def _translate(format: str) -> tuple[str | None, str]:
    pattern = codes = ""
    letters = iter(format)
    for letter in letters:
        code = next(letters, "") if letter == "%" else "%"
        if letter.isspace():
            pattern = pattern.removesuffix(r"\s+") + r"\s+"
        elif code == "%":
            pattern += escape(letter)
        elif code in PATTERNS and code not in codes:
            pattern += "(" + PATTERNS[code] + ")"
            codes += code
        else:
            return None, ""
    return pattern, codes


def _fields(found: dict[str, str]) -> tuple[Any, ...]:
    numbers = {"Y": 1900, "m": 1, "d": 1, "H": 0, "M": 0, "S": 0, "f": 0}
    zone: tuple[Any, ...] = ()
    for code, text in found.items():
        if code == "f":
            numbers[code] = _number((text + "000000")[:6])
        elif code in numbers:
            numbers[code] = int(text)
        elif code == "y":
            numbers["Y"] = 1969 + (int(text) - 69) % 100
        elif code == "I":
            numbers["H"] = int(text) % 12 + 12 * (found.get("p", "").lower() == "pm")
        elif code in "bB":
            numbers["m"] = [name[: len(text)].lower() for name in MONTHS].index(text.lower()) + 1
        elif code == "z":
            zone = (timezone.utc if text == "Z" else _zone(text[0], _clock(text[1:], text)),)
    return *numbers.values(), *zone
