"""The Gregorian calendar in closed form: no tables and no loops, so a symbolic date stays a small formula.

Years are counted from March here. That puts the leap day last, and five months then always hold 153 days.
"""

import _prim

LAST_ORDINAL = 3_652_059
EPOCH_ORDINAL = 719_163
DAYS_FROM_MARCH_TO_JANUARY = 306
DAYS_IN_400_YEARS = 146_097


def days_in_month(year: int, month: int) -> int:
    is_leap = (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
    is_short = (month == 4) | (month == 6) | (month == 9) | (month == 11)
    return _prim.choose(month == 2, 28 + is_leap, 31 - is_short)


def check_date(year: int, month: int, day: int) -> None:
    if (year < 1) | (year > 9999):
        raise ValueError(_prim.lazy(_bad_year, year))
    if (month < 1) | (month > 12):
        raise ValueError("month must be in 1..12")
    if (day < 1) | (day > days_in_month(year, month)):
        raise ValueError("day is out of range for month")


def _bad_year(year: int) -> str:
    return f"year {year} is out of range"


def to_ordinal(year: int, month: int, day: int) -> int:
    years = year - (month < 3)
    months = _prim.choose(month < 3, month + 9, month - 3)
    days = 365 * years + years // 4 - years // 100 + years // 400 + (153 * months + 2) // 5
    return days + day - DAYS_FROM_MARCH_TO_JANUARY


def from_ordinal(ordinal: int) -> tuple[int, int, int]:
    centuries, rest = divmod(4 * (ordinal + DAYS_FROM_MARCH_TO_JANUARY) - 1, DAYS_IN_400_YEARS)
    years, rest = divmod(rest // 4 * 4 + 3, 1461)
    months, rest = divmod(5 * (rest // 4) + 2, 153)
    return 100 * centuries + years + (months >= 10), (months + 2) % 12 + 1, rest // 5 + 1


def weekday(ordinal: int) -> int:
    return (ordinal + 6) % 7


def to_iso_week(ordinal: int) -> tuple[int, int, int]:
    """A week belongs to the year of its Thursday."""
    thursday = ordinal - weekday(ordinal) + 3
    year = from_ordinal(thursday)[0]
    return year, (thursday - to_ordinal(year, 1, 1)) // 7 + 1, weekday(ordinal) + 1


def from_iso_week(year: int, week: int, day: int) -> tuple[int, int, int]:
    if (year < 1) | (year > 9999):
        raise ValueError(f"Year is out of range: {year}")
    fourth = to_ordinal(year, 1, 4)
    monday = fourth - weekday(fourth) + 7 * (week - 1)
    if (week < 1) | (monday + 3 > to_ordinal(year, 12, 31)):
        raise ValueError(f"Invalid week: {week}")
    if (day < 1) | (day > 7):
        raise ValueError(f"Invalid day: {day} (range is [1, 7])")
    return from_ordinal(monday + day - 1)
