"""Inputs that are streams."""

from typing import Any

from _prim import load_model, note

from .._harness.draws import any_bytes, any_str
from .._harness.inputs import Place, argument
from .._harness.instances import construct


def any_stream(cls: Any, arguments: Any, place: Place) -> Any:
    contents = place.scope.resolve(argument(arguments, 0))
    if contents is not str and contents is not bytes:
        why = f"has the type {cls.__name__}, which does not say whether it holds str or bytes"
        return place.lacks_values(why, "TextIO")
    return (any_text_stream if contents is str else any_binary_stream)(cls, arguments, place)


def any_text_stream(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"the stream `{place.name}` is in memory, open and at its start")
    return construct(load_model("io").StringIO, [any_str()], {})


def any_binary_stream(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"the stream `{place.name}` is in memory, open and at its start")
    return construct(load_model("io").BytesIO, [any_bytes()], {})


BUILDERS = {
    "IOBase": any_stream,
    "TextIOBase": any_text_stream,
    "StringIO": any_text_stream,
    "BufferedIOBase": any_binary_stream,
    "BytesIO": any_binary_stream,
}
