"""Time zones, the local one and those of the database, give CPython's answers."""

import os
import subprocess
import sys
import zoneinfo

import pytest

LOCAL = """
def answers():
    for seconds in (0, -0.5, 1.9999999, 1e9, -62135596800, -62135510400, 253402300799, 253402300800, float("nan")):
        yield attempt(datetime.fromtimestamp, seconds), attempt(date.fromtimestamp, seconds)
    for moment in (datetime.min, datetime(1, 1, 2), datetime(1969, 5, 5, 5, 5, 5, 5), datetime.max):
        for it in (moment, moment.replace(fold=1)):
            yield attempt(it.timestamp), attempt(it.astimezone), attempt(it.astimezone, UTC)
"""
NAMED = """
from zoneinfo import ZoneInfo
DAYS = (1850, 1, 1), (1945, 5, 24), (2024, 3, 31), (2024, 10, 27), (2090, 3, 26), (2090, 10, 29)
def answers():
    for key in ("Europe/Berlin", "Europe/Dublin", "Australia/Lord_Howe", "America/Nuuk", "Asia/Kolkata", "UTC"):
        zone = ZoneInfo(key)
        for year, month, day in DAYS:
            for hour in range(4):
                it = datetime(year, month, day, hour, 30, tzinfo=zone)
                local = it.replace(tzinfo=UTC).astimezone(zone)
                yield it.utcoffset(), it.replace(fold=1).utcoffset(), it.dst(), it.tzname(), local, local.fold
    yield [attempt(ZoneInfo, key) for key in ("No/Where", "../x", "/x")]
"""
PRELUDE = """from datetime import *
def attempt(function, *arguments):
    try:
        return function(*arguments)
    except (KeyError, ValueError) as error:
        return type(error).__name__
"""
NO_DATABASE = pytest.mark.skipif("Europe/Berlin" not in zoneinfo.available_timezones(), reason="no time zone database")


@pytest.mark.parametrize("source", [LOCAL, pytest.param(NAMED, marks=NO_DATABASE)], ids=["local", "named"])
def test_zones_agree_with_cpython(project, source):
    command = [sys.executable, "-c", f"{PRELUDE}{source}print([repr(it) for it in answers()])"]
    expected = subprocess.run(command, env=os.environ | {"TZ": "UTC0"}, capture_output=True, text=True).stdout
    check = f"for it, real in zip(answers(), {expected}, strict=True):\n    assert repr(it) == real, (it, real)\n"
    report = project.verify(PRELUDE + source + check)
    assert (report["verdict"], report["violations"], report["unknowns"]) == ("SUCCESSFUL", [], [])
