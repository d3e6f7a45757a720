"""Dates and times. The local time zone is taken to be UTC, and the clock gives any value that `time` allows."""

from ._dates import date, datetime
from ._deltas import timedelta
from ._times import time
from ._zones import UTC, timezone, tzinfo

__all__ = ["date", "datetime", "time", "timedelta", "timezone", "tzinfo", "MINYEAR", "MAXYEAR", "UTC"]

MINYEAR = 1
MAXYEAR = 9999
