"""The ways to attach a function to a field, to a model or to an annotation."""

from typing import Any

from _prim import is_instance

from ...product._contracts.shapes import is_function, shape_of
from ._errors import PydanticUserError


class Marked:
    """Stands in a class's body for a function with a `role`, until the metaclass puts the function back."""

    def __init__(self, wrapped: Any, role: str, fields: tuple[str, ...] = (), **options: Any) -> None:
        self.wrapped = wrapped
        self.role = role
        self.fields = fields
        self.options = options

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self.wrapped.__get__(instance, owner)

    def setter(self, function: Any) -> "Marked":
        return Marked(self.wrapped.setter(function), self.role, **self.options)


def _with_class(function: Any) -> Any:
    return (
        classmethod(function) if is_function(function) and shape_of(function).positional[:1] == ("cls",) else function
    )


def field_validator(
    *fields: Any, mode: str = "after", check_fields: Any = None, json_schema_input_type: Any = None
) -> Any:
    if not fields or not all([is_instance(field, str) for field in fields]):
        raise PydanticUserError("`@field_validator` takes the names of fields, as separate strings")

    def decorate(function: Any) -> Marked:
        if is_function(function) and shape_of(function).positional[:1] == ("self",):
            raise PydanticUserError("`@field_validator` cannot be applied to instance methods")
        return Marked(_with_class(function), "field_validator", fields, mode=mode, check_fields=check_fields)

    return decorate


def model_validator(*, mode: str) -> Any:
    return lambda function: Marked(_with_class(function), "model_validator", mode=mode)


class AfterValidator:
    mode = "after"

    def __init__(self, func: Any, json_schema_input_type: Any = None) -> None:
        self.func = func


class BeforeValidator(AfterValidator):
    mode = "before"


class PlainValidator(AfterValidator):
    mode = "plain"


class WrapValidator(AfterValidator):
    mode = "wrap"
