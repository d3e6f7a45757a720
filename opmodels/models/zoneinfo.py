"""Time zones from the database that is installed, in the format of RFC 8536. A key must have few values."""

import re
from typing import Any

from _prim import concretize, count_at_most, host, is_instance, new_object, note, unsupported

from ..product._import.finding import find_top_level
from ._unmodelled import leave_out
from .datetime import datetime, timedelta, tzinfo
from .datetime._calendar import days_in_month, to_ordinal

TZPATH = ("/usr/share/zoneinfo", "/usr/lib/zoneinfo", "/usr/share/lib/zoneinfo", "/etc/zoneinfo")

_DAY = 86400
_EPOCH = 719163
_ZONE = r"(<[^>]*>|[A-Za-z]+)([-+0-9:]*)"
_FOOTER = rf"{_ZONE}(?:{_ZONE},M([0-9.]+)/?([-+0-9:]*),M([0-9.]+)/?([-+0-9:]*))?"

_zones: dict[tuple[type, str], Any] = {}


class ZoneInfoNotFoundError(KeyError):
    pass


class InvalidTZPathWarning(RuntimeWarning):
    pass


class ZoneInfo(tzinfo):
    """A *period* is an offset, its share of summer time, and a name. Transition `i` leads to period `i + 1`."""

    key: str
    _transitions: list[int]
    _wall_times: tuple[list[int], list[int]]
    _periods: list[tuple[int, int, str]]
    _rule: Any

    def __new__(cls, key: Any) -> Any:
        if not is_instance(key, str):
            unsupported("the key of a time zone that is no string")
        return concretize(
            lambda known: _zones.get((cls, known)) or _zones.setdefault((cls, known), cls.no_cache(known)), key
        )

    def __init__(self, key: Any) -> None:
        """`__new__` has done it all."""

    @classmethod
    def no_cache(cls, key: str) -> Any:
        self = new_object(cls)
        self.key = key
        _load(self, _read(key))
        return self

    def _period(self, moment: Any) -> Any:
        if moment is None:
            return self._periods[0] if len(self._periods) == 1 and self._rule is None else None
        if not is_instance(moment, datetime):
            unsupported("asking a time zone about what is no datetime")
        seconds, times = _seconds(moment), self._wall_times
        count = count_at_most(times[1], seconds) if moment.fold else count_at_most(times[0], seconds)
        if self._rule is None or (count or 0) < len(self._transitions):
            return self._periods[count or 0]
        standard, summer, start, end = self._rule.of_year(moment.year)
        # A wall time that is skipped or repeated belongs to the earlier period, unless it has a fold.
        pick = min if moment.fold else max
        shift = pick(standard[0], summer[0])
        return summer if _is_within(seconds, start + shift, end + shift) else standard

    def utcoffset(self, moment: Any, /) -> Any:
        period = self._period(moment)
        return None if period is None else timedelta(seconds=period[0])

    def dst(self, moment: Any, /) -> Any:
        period = self._period(moment)
        return None if period is None else timedelta(seconds=period[1])

    def tzname(self, moment: Any, /) -> Any:
        period = self._period(moment)
        return None if period is None else period[2]

    def fromutc(self, moment: Any, /) -> Any:
        if not is_instance(moment, datetime):
            raise TypeError("fromutc: argument must be a datetime")
        if moment.tzinfo is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")
        seconds = _seconds(moment)
        count = count_at_most(self._transitions, seconds) or 0
        offset = self._periods[count][0]
        is_repeat = count > 0 and seconds - self._transitions[count - 1] < self._periods[count - 1][0] - offset
        if (
            self._rule is not None
            and count == len(self._transitions)
            and (not count or seconds > self._transitions[-1])
        ):
            standard, summer, start, end = self._rule.of_year(moment.year)
            offset = summer[0] if _is_within(seconds, start, end) else standard[0]
            is_repeat = 0 <= seconds - (end if summer[1] > 0 else start) < abs(summer[1])
        local = moment + timedelta(seconds=offset)
        return local.replace(fold=1) if is_repeat else local

    def __str__(self) -> str:
        return self.key

    def __repr__(self) -> str:
        return f"{'zoneinfo.' * (type(self) is ZoneInfo)}{type(self).__name__}(key={self.key!r})"

    def __reduce__(self) -> Any:
        return type(self), (self.key,)


class _Rule:
    """The summer time of every year after the last transition."""

    def __init__(self, fields: tuple[Any, ...]) -> None:
        offset = -_duration(fields[1], 0)
        summer = -_duration(fields[3], -offset - 3600)
        self.standard, self.summer = (
            (offset, 0, fields[0].strip("<>")),
            (summer, summer - offset, fields[2].strip("<>")),
        )
        self.dates = [
            [int(part) for part in fields[at].split(".")] + [_duration(fields[at + 1], 7200)] for at in (4, 6)
        ]

    def of_year(self, year: int) -> Any:
        """Give both periods, and the times in UTC at which summer starts and ends."""
        start, end = [_weekday_in_month(year, *date) for date in self.dates]
        return self.standard, self.summer, start - self.standard[0], end - self.summer[0]


def _weekday_in_month(year: int, month: int, week: int, weekday: int, time: int) -> int:
    first = to_ordinal(year, month, 1)
    day = (weekday - first) % 7 + 7 * (week - 1)
    day -= 7 * (day >= days_in_month(year, month))
    return (first + day - _EPOCH) * _DAY + time


def _is_within(seconds: int, start: int, end: int) -> bool:
    return start <= seconds < end if start < end else not end <= seconds < start


def _duration(text: str, default: int) -> int:
    parts = text.lstrip("+-").split(":") if text else []
    size = sum([int(part) * unit for part, unit in zip(parts, (3600, 60, 1))])
    return default if not text else -size if text[0] == "-" else size


def _seconds(moment: Any) -> Any:
    return (moment.toordinal() - _EPOCH) * _DAY + moment.hour * 3600 + moment.minute * 60 + moment.second


def _read(key: str) -> bytes:
    if key.startswith("/") or ".." in key.split("/") or key.endswith(("/", "/.")) or "//" in key or "./" in key:
        raise ValueError(f"ZoneInfo keys must be normalized relative paths, got: {key}")
    if not re.fullmatch(r"[A-Za-z0-9_+/-]+", key) or "//" in key:
        unsupported("the key of a time zone with unusual characters")
    note("assumption", "the time zones are those of the database that is installed here")
    files = [f"{folder}/{key}" for folder in TZPATH if host.is_file(f"{folder}/{key}")]
    package = None if files else find_top_level("tzdata")
    files += [f"{folder}/zoneinfo/{key}" for folder in (package.folders if package else None) or ()]
    if files and host.is_dir(files[0]):
        unsupported("the key of a time zone that names a folder")
    text = host.read_file(files[0]) if files else None
    if text is None:
        raise ZoneInfoNotFoundError(f"No time zone found with key {key}")
    if text[:4] != "TZif":
        raise ValueError("Invalid TZif file: magic not found")
    return text.encode("latin-1")


def _numbers(data: bytes, start: int, count: int, size: int, stride: int = 0) -> list[int]:
    places = [start + index * (stride or size) for index in range(count)]
    return [int.from_bytes(data[at : at + size], "big", signed=size > 1) for at in places]


def _load(zone: ZoneInfo, data: bytes) -> None:
    in_utc, in_standard, leaps, count, kinds, letters = _numbers(data, 20, 6, 4)
    # The second block repeats the first with times of 64 bits.
    data = data[44 + 5 * count + 6 * kinds + letters + 8 * leaps + in_standard + in_utc :]
    footer = re.fullmatch(_FOOTER, data.split(b"\n")[-2].decode("latin-1")) if data else None
    if footer is None:
        unsupported("a time zone whose file is in an old format, or whose rule counts days")
    _, _, _, count, kinds, letters = _numbers(data, 20, 6, 4)
    table = 44 + 9 * count
    offsets, is_summer, names = [_numbers(data, table + at, kinds, size, 6) for at, size in ((0, 4), (4, 1), (5, 1))]
    used = _numbers(data, 44 + 8 * count, count, 1)
    shares = _summer_shares(used, offsets, is_summer)
    texts = [data[table + 6 * kinds + at :].partition(b"\0")[0].decode() for at in names]
    first = is_summer.index(0) if 0 in is_summer else 0
    zone._transitions = _numbers(data, 44, count, 8)
    zone._periods = [(offsets[kind], shares[kind], texts[kind]) for kind in (first, *used)]
    sides = [(time, offsets[old], offsets[new]) for time, old, new in zip(zone._transitions, (0, *used), used)]
    zone._wall_times = [time + max(*pair) for time, *pair in sides], [time + min(*pair) for time, *pair in sides]
    zone._rule = None if footer[3] is None else _Rule(footer.groups())


def _summer_shares(used: list[int], offsets: list[int], is_summer: list[int]) -> list[int]:
    """The file does not say by how much summer time is ahead. As CPython does, compare it with a neighbour."""
    shares = [0] * len(offsets)
    for at, kind in enumerate(used):
        if at > 0 and is_summer[kind] and not shares[kind]:
            neighbours = used[at - 1 : at + 2 : 2] if kind < len(offsets) - 1 else [used[at - 1]]
            gaps = [offsets[kind] - offsets[other] for other in neighbours if not is_summer[other]]
            shares[kind] = next((gap for gap in gaps if gap), 0)
    return [share or 3600 * flag for share, flag in zip(shares, is_summer)]


leave_out(ZoneInfo, "clear_cache from_file")
