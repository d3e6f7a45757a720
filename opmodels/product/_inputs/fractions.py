"""Inputs of the type `Fraction`."""

from typing import Any

from _prim import MISSING

from .._harness.draws import any_int
from .._harness.inputs import Place
from .._harness.instances import construct
from .._harness.signatures import constructor_parameters


def _any_fraction(cls: Any, arguments: Any, place: Place) -> Any:
    if constructor_parameters(cls) is not None:
        return MISSING
    numerator, denominator = any_int(), any_int()
    return construct(cls, [numerator, 1 if denominator == 0 else denominator], {})


HEIR_BUILDERS = {"Fraction": _any_fraction}
