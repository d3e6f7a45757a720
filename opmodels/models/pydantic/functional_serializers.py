"""The ways to say how a field or a model is dumped. Those that wrap pydantic's own are unsupported."""

from typing import Any

from .functional_validators import Marked


def field_serializer(
    *fields: str, mode: str = "plain", return_type: Any = None, when_used: str = "always", check_fields: Any = None
) -> Any:
    options = {"mode": mode, "when_used": when_used, "check_fields": check_fields}
    return lambda function: Marked(function, "field_serializer", fields, **options)


def model_serializer(
    f: Any = None, /, *, mode: str = "plain", when_used: str = "always", return_type: Any = None
) -> Any:
    def decorate(function: Any) -> Marked:
        return Marked(function, "model_serializer", mode=mode, when_used=when_used)

    return decorate if f is None else decorate(f)


class PlainSerializer:
    def __init__(self, func: Any, return_type: Any = None, when_used: str = "always") -> None:
        self.func = func
        self.when_used = when_used
