"""Inputs of the abstract numbers, which are narrowed to the builtin ones."""

from typing import Any

from _prim import note

from .._harness.inputs import Place, any_of_union


def taken_as(*scalars: Any) -> Any:
    def build(cls: Any, arguments: Any, place: Place) -> Any:
        note("assumption", f"a {cls.__name__} is of type {' or '.join([scalar.__name__ for scalar in scalars])}")
        return any_of_union(scalars, place)

    return build


BUILDERS = {
    "Integral": taken_as(int),
    "Rational": taken_as(int),
    "Real": taken_as(int, float),
    "Complex": taken_as(int, float, complex),
    "Number": taken_as(int, float, complex),
}
