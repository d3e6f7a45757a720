"""Inputs that are dates, times, durations and time zones."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, assume, draw_int, is_symbolic_run, load_model, note

from ...models.datetime._calendar import days_in_month
from .._harness.inputs import Place
from .._harness.instances import construct
from .._harness.signatures import constructor_parameters

_MINUTES_IN_A_DAY = 24 * 60


def _any_day() -> list[int]:
    year, month, day = draw_int(1, 9999), draw_int(1, 12), draw_int(1, 31)
    if not is_symbolic_run():
        return [year, month, min(day, days_in_month(year, month))]
    assume(day <= days_in_month(year, month))  # No other draws are a date.
    return [year, month, day]


def _any_moment(cls: Any, day: list[int], place: Place) -> Any:
    note("assumption", f"`{place.name}` has no time zone")
    clock = [draw_int(0, 23), draw_int(0, 59), draw_int(0, 59), draw_int(0, 999_999)]
    fold = draw_int(0, 1)
    return construct(cls, day + clock, {"fold": fold} if is_symbolic_run() or fold else {})


def _any_duration(cls: Any, place: Place) -> Any:
    return construct(cls, [draw_int(-999_999_999, 999_999_999), draw_int(0, 86_399), draw_int(0, 999_999)], {})


def _any_zone(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a time zone in `{place.name}` is a fixed offset of whole minutes, with no name")
    datetime = load_model("datetime")
    minutes = draw_int(1 - _MINUTES_IN_A_DAY, _MINUTES_IN_A_DAY - 1)
    return construct(datetime.timezone, [construct(datetime.timedelta, [], {"minutes": minutes})], {})


def _unless_overridden(make: Callable[[Any, Place], Any]) -> Any:
    return lambda cls, arguments, place: make(cls, place) if constructor_parameters(cls) is None else MISSING


BUILDERS = {"tzinfo": _any_zone, "timezone": _any_zone}
HEIR_BUILDERS = {
    "date": _unless_overridden(lambda cls, place: construct(cls, _any_day(), {})),
    "datetime": _unless_overridden(lambda cls, place: _any_moment(cls, _any_day(), place)),
    "time": _unless_overridden(lambda cls, place: _any_moment(cls, [], place)),
    "timedelta": _unless_overridden(_any_duration),
}
