"""Inputs that are paths."""

from typing import Any

from .._harness.draws import any_str
from .._harness.inputs import Place
from .._harness.instances import construct


def _any_path(cls: Any, arguments: Any, place: Place) -> Any:
    return construct(cls, [any_str()], {})


BUILDERS = dict.fromkeys(("Path", "PosixPath", "PurePath", "PurePosixPath"), _any_path)
