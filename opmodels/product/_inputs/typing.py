"""Inputs of the classes of `typing`."""

from .._harness.untyped import any_untyped
from .io import any_binary_stream, any_stream, any_text_stream
from .numbers import taken_as

BUILDERS = {
    "Any": lambda cls, arguments, place: any_untyped(place, "has the type Any"),
    "IO": any_stream,
    "TextIO": any_text_stream,
    "BinaryIO": any_binary_stream,
    "SupportsInt": taken_as(int),
    "SupportsIndex": taken_as(int),
    "SupportsFloat": taken_as(int, float),
    "SupportsAbs": taken_as(int, float),
    "SupportsRound": taken_as(int, float),
    "SupportsComplex": taken_as(complex),
}
