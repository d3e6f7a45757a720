"""Inputs of the type `UUID`, whose constructor takes exactly one of its five arguments."""

from typing import Any

from _prim import draw_int

from .._harness.inputs import Place
from .._harness.instances import construct


def _any_uuid(cls: Any, arguments: Any, place: Place) -> Any:
    return construct(cls, [], {"int": draw_int(0, (1 << 128) - 1)})


BUILDERS = {"UUID": _any_uuid}
