"""Inputs of the type `Decimal`."""

from typing import Any

from _prim import concretize, draw_bool, draw_int, load_model, note

from .._harness.draws import any_int
from .._harness.inputs import Place
from .._harness.spelling import spell_class

_MOST_PLACES = 2


def _any_decimal(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a Decimal in `{place.name}` is finite, and is an int with up to {_MOST_PLACES} decimal places")
    make = load_model("decimal._number").make
    whole = any_int()
    is_negative = draw_bool() if whole == 0 else whole < 0
    return concretize(lambda places: make(is_negative, abs(whole), -places), draw_int(0, _MOST_PLACES))


BUILDERS = {"Decimal": _any_decimal}
SPELLERS = {"Decimal": lambda value: f"{spell_class(type(value))}({str(value)!r})"}
