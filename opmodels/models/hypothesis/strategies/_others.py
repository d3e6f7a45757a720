"""Dates and times, and other values of the standard library."""

from datetime import date, datetime, time, timedelta
from typing import Any

from _prim import assume, draw_bool, draw_int, load_model, set_slot, unsupported

from ....product._harness.spelling import is_spelled, remember
from ...datetime._calendar import days_in_month
from ._base import check, defines_strategy, draw
from ._numbers import between


def _any_day(low: date, high: date) -> list[int]:
    year, month, day = between(low.year, high.year), draw_int(1, 12), draw_int(1, 31)
    assume(day <= days_in_month(year, month))  # No other draws are a date.
    return [year, month, day]


def _any_clock() -> list[Any]:
    return [draw_int(0, 23), draw_int(0, 59), draw_int(0, 59), draw_int(0, 999_999)]


def _within(value: Any, low: Any, high: Any) -> Any:
    check(low <= high, "max_value must not be less than min_value")
    assume(low <= value <= high)  # The ends themselves are left.
    return value


@defines_strategy
def dates(min_value: date = date.min, max_value: date = date.max) -> Any:
    check(min_value <= max_value, "max_value must not be less than min_value")
    return _within(date(*_any_day(min_value, max_value)), min_value, max_value)


@defines_strategy
def times(min_value: time = time.min, max_value: time = time.max, *, timezones: Any = None) -> Any:
    value = _within(time(*_any_clock(), fold=draw_int(0, 1)), min_value, max_value)
    return value if timezones is None else value.replace(tzinfo=draw(timezones))


@defines_strategy
def datetimes(
    min_value: Any = None, max_value: Any = None, *, timezones: Any = None, allow_imaginary: bool = True
) -> Any:
    low, high = min_value or datetime.min, max_value or datetime.max
    if low.tzinfo is not None or high.tzinfo is not None or (timezones is not None and not allow_imaginary):
        unsupported("Hypothesis's strategy `datetimes` with aware bounds, or without imaginary times")
    check(low <= high, "max_value must not be less than min_value")
    parts: list[Any] = _any_day(low, high) + _any_clock()
    value = _within(datetime(*parts, fold=draw_int(0, 1)), low, high)
    return value if timezones is None else value.replace(tzinfo=draw(timezones))


@defines_strategy
def timedeltas(min_value: timedelta = timedelta.min, max_value: timedelta = timedelta.max) -> Any:
    check(min_value <= max_value, "max_value must not be less than min_value")
    value = timedelta(between(min_value.days, max_value.days), draw_int(0, 86_399), draw_int(0, 999_999))
    return _within(value, min_value, max_value)


@defines_strategy
def uuids(*, version: int | None = None, allow_nil: bool = False) -> Any:
    number = draw_int(0 if allow_nil else 1, (1 << 128) - 1)
    return __import__("uuid").UUID(int=number, version=version)


@defines_strategy
def ip_addresses(*, v: int | None = None, network: Any = None) -> Any:
    addresses = __import__("ipaddress")
    if network is not None:
        network = addresses.ip_network(network)
        return type(network[0])(between(int(network[0]), int(network[-1])))
    if v == 4 or (v is None and draw_bool()):
        return addresses.IPv4Address(draw_int(0, (1 << 32) - 1))
    return addresses.IPv6Address(draw_int(0, (1 << 128) - 1))


@defines_strategy
def random_module() -> None:
    """Every draw of `random` is an input already."""


@defines_strategy
def randoms(*, note_method_calls: bool = False, use_true_random: bool = False) -> Any:
    generator = load_model("random").Random()
    if is_spelled():
        set_slot(remember(generator, "__import__('random').Random()"), ".is spelled", True)
    return generator
