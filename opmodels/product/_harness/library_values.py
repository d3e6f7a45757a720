"""Builds inputs whose type is a stream, a path, a decimal or a time zone. Each is narrowed, and the report says how."""

from typing import Any

from _prim import concretize, draw_bool, draw_int, load_model, note

from .draws import any_bytes, any_int, any_str, is_replay
from .inputs import Place
from .instances import construct, is_modelled
from .spelling import remember, spell_call, spell_class

_KINDS = {
    "IO": "stream",
    "IOBase": "stream",
    "TextIO": "text",
    "TextIOBase": "text",
    "StringIO": "text",
    "BinaryIO": "binary",
    "BufferedIOBase": "binary",
    "BytesIO": "binary",
    "PathLike": "path",
    "Path": "path",
    "PosixPath": "path",
    "PurePath": "path",
    "PurePosixPath": "path",
    "Decimal": "decimal",
    "tzinfo": "zone",
    "timezone": "zone",
}
_MOST_PLACES = 2
_MINUTES_IN_A_DAY = 24 * 60


def is_library_value(cls: Any) -> bool:
    return cls.__name__ in _KINDS and (cls.__module__ in ("typing", "_io") or is_modelled(cls))


def any_library_value(cls: Any, argument: Any, place: Place) -> Any:
    """`argument` is the first in the type's brackets."""
    kind = _KINDS[cls.__name__]
    if kind == "path":
        return _any_path(cls, argument, place)
    if kind == "decimal":
        return _any_decimal(cls, place)
    if kind == "zone":
        return _any_zone(place)
    if kind == "stream" and argument is not str and argument is not bytes:
        return place.lacks_values(f"has the type {cls.__name__}, which does not say whether it holds str or bytes")
    note("assumption", f"the stream `{place.name}` is in memory, open and at its start")
    if kind == "text" or argument is str:
        return construct(load_model("io").StringIO, [any_str()], {})
    return construct(load_model("io").BytesIO, [any_bytes()], {})


def _any_path(cls: Any, argument: Any, place: Place) -> Any:
    if cls.__name__ != "PathLike":
        return construct(cls, [any_str()], {})
    if argument is bytes:
        return place.lacks_values("has the type PathLike[bytes], of which no input can be built")
    note("assumption", f"a PathLike in `{place.name}` is a Path")
    return construct(load_model("pathlib").Path, [any_str()], {})


def _any_decimal(cls: Any, place: Place) -> Any:
    note("assumption", f"a Decimal in `{place.name}` is finite, and is an int with up to {_MOST_PLACES} decimal places")
    make = load_model("decimal._number").make
    whole = any_int()
    is_negative = draw_bool() if whole == 0 else whole < 0
    value = concretize(lambda places: make(is_negative, abs(whole), -places), draw_int(0, _MOST_PLACES))
    return remember(value, spell_call(spell_class(cls), [str(value)], {})) if is_replay() else value


def _any_zone(place: Place) -> Any:
    note("assumption", f"a time zone in `{place.name}` is a fixed offset of whole minutes")
    datetime = load_model("datetime")
    minutes = draw_int(1 - _MINUTES_IN_A_DAY, _MINUTES_IN_A_DAY - 1)
    return construct(datetime.timezone, [construct(datetime.timedelta, [], {"minutes": minutes})], {})
