import copy
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo


def _span(value):
    return value.days, value.seconds, value.microseconds


def _day(value):
    return value.year, value.month, value.day


def _moment(value):
    return *_day(value), value.hour, value.minute, value.second, value.microsecond, value.fold


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, AttributeError, TypeError, ValueError) as error:
        return type(error)


class _Summer(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=1) + self.dst(moment)

    def dst(self, moment):
        return timedelta(hours=moment is not None and 4 <= moment.month <= 9)

    def tzname(self, moment):
        return "summer"


class _Day(date):
    pass


def construct(year: int[-1, 10001] | Literal[1900, 2000, 2024], month: int[0, 13], day: int[0, 3] | int[27, 32]):
    value = date(year, month, day)
    return value.toordinal(), value.weekday(), value.isoweekday(), tuple(value.isocalendar())


def oversized(year: int, hour: int):
    return _moment(datetime(year, 1, 1, hour))


def from_ordinal(ordinal: int[-1, 3652061] | int[730000, 731000]):
    return _day(date.fromordinal(ordinal))


def from_week(year: int[2014, 2021], week: int[0, 2] | int[51, 54], day: int[0, 8]):
    return _day(date.fromisocalendar(year, week, day))


def shift_date(days: int[-800000, 3000000], seconds: int[-90000, 90000]):
    start, step = date(2024, 2, 28), timedelta(days, seconds)
    return _day(start + step), _day(start - step), (start + step - start).days, start + step > start


def shift_moment(hour: int[0, 23], days: int[-400, 400], microseconds: int[-10**12, 10**12]):
    start = datetime(1999, 12, 31, hour, 59, 59, 999999)
    end = start + timedelta(days, 0, microseconds)
    return _moment(end), _span(end - start), end <= start, end == start, _day(end.date())


def replace(month: int[0, 13], minute: int[-1, 61], fold: int[0, 2]):
    return _moment(datetime(2023, 1, 31, 5).replace(month=month, minute=minute, fold=fold))


def span_fields(days: int, hours: int[-100, 100], milliseconds: int[-10**6, 10**6]):
    value = timedelta(days, hours=hours, milliseconds=milliseconds, weeks=1)
    return _span(value), _span(-value), _span(abs(value)), bool(value), value < timedelta(7)


def span_of_floats(seconds: Literal[0.5e-6, 1.5e-6, -2.5e-6, 0.1, 1e20, 2.675], microseconds: int[0, 3]):
    return _span(timedelta(0.25, seconds, microseconds))


def span_arithmetic(first: int[-10**7, 10**7], factor: int[-4, 4]):
    value = timedelta(microseconds=first)
    whole, rest = divmod(value, timedelta(seconds=-2))
    return _span(value * factor), whole, _span(rest), _span(value // factor), _span(value / factor), _span(value * 0.5)


def span_text(days: int[-2, 2], seconds: Literal[0, 59, 3661], microseconds: Literal[0, 7]):
    value = timedelta(days, seconds, microseconds)
    return str(value), repr(value), value.total_seconds()


def zones(hours: int[-25, 25], hour: int[0, 23]):
    here = datetime(2020, 3, 1, hour, tzinfo=timezone(timedelta(hours=hours)))
    there = datetime(2020, 3, 1, 12, tzinfo=UTC)
    return here < there, here == there, _span(here - there), _moment(here.astimezone(UTC))


def own_zone(month: int[1, 12]):
    value = datetime(2021, month, 1, tzinfo=UTC).astimezone(_Summer())
    return _moment(value), value.tzname(), value == datetime(2021, month, 1, tzinfo=UTC)


def times(hour: int[-1, 24], second: int[0, 60]):
    value = time(hour, 30, second)
    return value < time(3, 30, 2), value.isoformat(), _moment(datetime.combine(date.min, value))


def iso_date_text(month: int[1, 12], day: int[1, 28]):
    return date(987, month, day).isoformat()


def parse_date(month: str[2, "012"], day: str[2, "0123"]):
    return _day(date.fromisoformat("2024-" + month + "-" + day))


def timestamps():
    stamps = (0, 1.5, -0.0000015, 1e9 + 0.1234565, 253402300800, -62135596801, float("nan"), 1e30, "1")
    return [_attempt(lambda: repr(datetime.fromtimestamp(stamp, UTC))) for stamp in stamps], datetime(2001, 2, 3, tzinfo=UTC).timestamp()


def texts():
    zone = timezone(timedelta(hours=-5, minutes=-30), "X")
    moments = datetime(2021, 1, 3, 0, 4, 5, 60, zone, fold=1), datetime(2020, 12, 31, 13), date(1999, 9, 9)
    values = (*moments, time(1, tzinfo=UTC, fold=1), time(23, 1, 2, 3))
    layout = "%Y %y %m %d %e %H %I %M %S %f %j %a %A %b %B %p %u %w %U %W %V %G %z %:z %Z %% %F %T %D"
    zones = zone, UTC, timezone(timedelta(seconds=61)), timezone.min
    return (
        [(str(each), repr(each), format(each, layout), f"{each}") for each in values],
        [(each.ctime(), repr(each.isocalendar())) for each in moments],
        [(str(each), repr(each)) for each in zones],
        [moments[0].isoformat("_", part) for part in ("hours", "minutes", "milliseconds")],
        repr(_Day(2000, 1, 1) + timedelta(1)),
    )


def parse_iso():
    dates = "2020-02-29", "2021-02-29", "20200229", "2020-W53-7", "2021W531", "2020W10", "", "2020-1-1", "2020/01/01"
    clocks = "", "T", "T04", " 04:05", "T040506", "T04:05:06.7", "T04:05:06,1234567Z", "T04:05+01:30", "T24:00", "T4:05", "T04:5"
    return (
        [_attempt(date.fromisoformat, text) for text in dates],
        [_attempt(datetime.fromisoformat, "2020-01-02" + text) for text in clocks],
        [_attempt(time.fromisoformat, text.strip()) for text in clocks],
    )


def parse_by_format():
    attempts = (
        ("2020-1-31", "%Y-%m-%d"), ("2020-2-31", "%Y-%m-%d"), ("2020-1-31x", "%Y-%m-%d"), ("1112", "%m%d"),
        ("68  MAR 12:05pm", "%y %b %I:%M%p"), ("69 march 12am", "%y %B %I%p"), ("1:2:3.04 -01:30", "%H:%M:%S.%f %z"),
        ("Mon 5Z", "%a %H%z"), ("61", "%S"), ("5%", "%d%%"),
    )
    return [_attempt(datetime.strptime, *each) for each in attempts]


def mixed_kinds():
    values = date(2020, 1, 1), datetime(2020, 1, 1), datetime(2020, 1, 1, tzinfo=UTC), time(), timedelta(), 0
    operations = lambda a, b: a == b, lambda a, b: a < b, lambda a, b: a - b, lambda a, b: a + b
    return [[_attempt(operation, a, b) for a in values for b in values] for operation in operations]


def as_values():
    day = date(2020, 1, 1)
    aware = {datetime(2020, 1, 1, 1, tzinfo=timezone(timedelta(hours=1))): 1}
    return {day: 1}[date(2020, 1, 1)], aware[datetime(2020, 1, 1, tzinfo=UTC)], copy.deepcopy([day]), _attempt(setattr, day, "year", 1)


def rare_directives():
    moment = datetime(2020, 3, 4, 15, 6)
    return moment.strftime("%-d %_m %c %k|%l %r %h%n%"), datetime.strptime("2020 70", "%Y %j")


def unusual_iso_texts():
    found = []
    for text in "2020-W01-3T10:00", "2020W01T10", "2020-W54-1", "0000-W25-1", "2020-01-01T12:3", "2020-01-01T12:30a+1":
        try:
            found.append(datetime.fromisoformat(text))
        except ValueError as error:
            found.append(type(error))
    return found
