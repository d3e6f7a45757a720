"""Inputs of the type `os.PathLike`."""

from typing import Any

from _prim import load_model, note

from .._harness.draws import any_str
from .._harness.inputs import Place, argument
from .._harness.instances import construct


def _any_path(cls: Any, arguments: Any, place: Place) -> Any:
    if argument(arguments, 0) is bytes:
        return place.lacks_values("has the type PathLike[bytes], of which no input can be built", "bytes")
    note("assumption", f"a PathLike in `{place.name}` is a Path")
    return construct(load_model("pathlib").Path, [any_str()], {})


BUILDERS = {"PathLike": _any_path}
