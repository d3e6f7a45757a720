"""Clocks that give any reading they could. The wall clock may step back; the others never do.

Readings are at or after the epoch and fit CPython's 64-bit count of nanoseconds. `sleep` returns at once.
"""

from typing import Any

from _prim import assume, draw_float, draw_int, get_attribute, host, is_instance, to_index
from _prim.threads import are_running, use

from ..product._harness.draws import IS_LIVE, drawn
from ..product._import import loading
from ..product._world import is_installed_import, put_off
from . import _time
from ._lazy import left_out

_LATEST_NS = 2**63 - 1
_LATEST = _LATEST_NS / 10**9

_earliest: dict[str, Any] = {
    "monotonic": 0.0,
    "monotonic_ns": 0,
    "perf_counter": 0.0,
    "perf_counter_ns": 0,
    "process_time": 0.0,
    "process_time_ns": 0,
}
"""The least reading that each steady clock can give next."""
_is_read = False

_LOCAL_ZONE = {"timezone": 0, "altzone": 0, "daylight": 0, "tzname": ("UTC", "UTC")}
_OF_DATES = ("asctime", "ctime", "gmtime", "localtime", "mktime", "strftime", "strptime", "struct_time", "tzset")


def __getattr__(name: str) -> Any:
    if name in _OF_DATES:
        return get_attribute(_time, name)
    if name not in _LOCAL_ZONE:
        return left_out("time", name)
    _time.assume_utc()
    return _LOCAL_ZONE[name]


def _put_off() -> None:
    if loading.chain and is_installed_import():
        put_off("reading the clock")


def _keep(clock: str, reading: float) -> None:
    global _is_read
    _earliest[clock], _is_read = reading, True


def _seconds(clock: str) -> float:
    if IS_LIVE:
        return int(host.clock(clock == "time")) / 10**9
    _put_off()
    reading = draw_float()
    assume((reading >= _earliest.get(clock, 0.0)) & (reading <= _LATEST))  # What a clock can read.
    reading += 0.0  # No clock reads -0.0.
    if clock in _earliest:
        _keep(clock, reading)
    return drawn(f"time.{clock}()", reading)


def _nanoseconds(clock: str) -> int:
    if IS_LIVE:
        return int(host.clock(clock == "time_ns"))
    _put_off()
    reading = draw_int(0, _LATEST_NS)
    if clock in _earliest:
        assume(reading >= _earliest[clock])  # A steady clock never steps back.
        _keep(clock, reading)
    return drawn(f"time.{clock}()", reading)


def time() -> float:
    return _seconds("time")


def time_ns() -> int:
    return _nanoseconds("time_ns")


def monotonic() -> float:
    return _seconds("monotonic")


def monotonic_ns() -> int:
    return _nanoseconds("monotonic_ns")


def perf_counter() -> float:
    return _seconds("perf_counter")


def perf_counter_ns() -> int:
    return _nanoseconds("perf_counter_ns")


def process_time() -> float:
    return _seconds("process_time")


def process_time_ns() -> int:
    return _nanoseconds("process_time_ns")


def sleep(seconds: Any, /) -> None:
    if not is_instance(seconds, float):
        seconds = to_index(seconds)
    elif seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if not -_LATEST < seconds < _LATEST:
        raise OverflowError("timestamp out of range for platform time_t")
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _wait(seconds, lambda: use(object(), "sleep", lambda _: False, seconds))


def _wait(seconds: Any, expires: Any) -> None:
    """Call `expires`, in which other threads may run. Unless that gives `False`, at least `seconds` have passed."""
    # Until a steady clock is read, its start is open. Leaving it so lets a loop that polls change nothing.
    before = _earliest.copy() if _is_read or not are_running() else None
    if expires() is False:
        return
    if IS_LIVE:
        host.sleep(float(seconds))
    elif before is not None:
        for clock in ("monotonic", "perf_counter"):
            for name, span in ((clock, seconds), (clock + "_ns", int(seconds) * 10**9)):
                due = before[name] + span
                _earliest[name] = max(due, _earliest[name]) if are_running() else due
