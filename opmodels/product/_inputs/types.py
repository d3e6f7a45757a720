"""Inputs of the type `SimpleNamespace`."""

from typing import Any

from .._harness.inputs import Place
from .._harness.payloads import any_duck


def any_namespace(cls: Any, arguments: Any, place: Place) -> Any:
    return any_duck(place, cls)


BUILDERS = {"SimpleNamespace": any_namespace}
