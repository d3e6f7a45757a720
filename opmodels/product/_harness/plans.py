"""Keeps what planning runs work out about the inputs, so that no other run pays for it and all draw alike."""

from collections.abc import Callable
from typing import Any

from _prim import host


def planned(key: str, work_out: Callable[[], Any]) -> Any:
    """`work_out` gives concrete data that JSON can hold, other than `None`."""
    value = host.planned(key)
    if value is None:
        value = work_out()
        if host.is_planning():
            host.tell_plan(key, value)
    return value


def full_name(named: Any) -> str:
    return f"{named.__module__}:{named.__qualname__}"
