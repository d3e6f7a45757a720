"""Types whose domains are whole, and a description of their values as literals that `==` tells apart."""

import collections
import dataclasses
import datetime
import enum
import math
import uuid
from typing import Annotated, Literal, NamedTuple, NewType, NotRequired, Optional, TypedDict


class Colour(enum.Enum):
    RED = 1
    GREEN = "green"


class Access(enum.Flag):
    READ = 1
    WRITE = 4


class Mode(enum.IntFlag):
    FAST = 2
    SAFE = 8


class Point(NamedTuple):
    x: int
    tag: Optional[bytes] = None


class Film(TypedDict):
    age: int
    new: NotRequired[bool]


@dataclasses.dataclass
class Trip:
    stops: list[datetime.date]
    start: Point
    seats: int = None


@dataclasses.dataclass
class Plan:
    trip: Trip


UserId = NewType("UserId", int)

ANNOTATIONS = [
    "int", "bool", "float", "complex", "str", "bytes", "bytearray", "range", "UserId", "Annotated[int, 'a']",
    "Literal[1, True, 'a', None]", "int | str | None", "list[bool | None]", "tuple[int, ...]", "tuple[str, float]",
    "tuple[()]", "set[int]", "frozenset[Colour]", "dict[str, bool]", "list[list[int]]", "Colour", "Access", "Mode",
    "Point", "Film", "Plan", "datetime.date", "datetime.time", "datetime.datetime", "datetime.timedelta", "uuid.UUID",
    "collections.deque[int]", "collections.OrderedDict[bool, int]",
]


def parts(value):
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, (list, tuple, set, frozenset, collections.deque)):
        return list(value)
    if isinstance(value, Plan):
        return [value.trip]
    if isinstance(value, Trip):
        return [value.stops, value.start, value.seats]
    return None


def is_within(value, size):
    if isinstance(value, (str, bytes, bytearray)):
        return len(value) <= size
    return parts(value) is None or (len(parts(value)) <= size and all(is_within(part, size) for part in parts(value)))


def shape(value):
    name = type(value).__name__
    if isinstance(value, enum.Enum):
        return (name, value.value)
    if isinstance(value, (set, frozenset)):
        return (name, {shape(part) for part in value})
    if parts(value) is not None:
        return (name, tuple([shape(part) for part in parts(value)]))
    if isinstance(value, float):
        if value != value:
            return "nan"
        return (name, "inf" if math.isinf(value) else value, math.copysign(1, value))
    if isinstance(value, complex):
        return (shape(value.real), shape(value.imag))
    if isinstance(value, range):
        return (value.start, value.stop, value.step)
    if isinstance(value, datetime.datetime):
        return (shape(value.date()), shape(value.time()))
    if isinstance(value, datetime.date):
        return (value.year, value.month, value.day)
    if isinstance(value, datetime.time):
        return (value.hour, value.minute, value.second, value.microsecond, value.fold)
    if isinstance(value, datetime.timedelta):
        return (value.days, value.seconds, value.microseconds)
    if isinstance(value, uuid.UUID):
        return value.int
    return (name, bytes(value) if isinstance(value, bytearray) else value)

