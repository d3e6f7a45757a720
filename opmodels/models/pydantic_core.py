"""What users of pydantic take from its core."""

from typing import Any

from _prim import get_attribute, load_model

from ._lazy import left_out


def __getattr__(name: str) -> Any:
    if name in ("PydanticCustomError", "PydanticUndefined", "ValidationError"):
        return get_attribute(load_model("pydantic._errors"), name)
    return left_out("pydantic_core", name)
