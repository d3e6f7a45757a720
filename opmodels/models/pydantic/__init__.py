"""pydantic 2, whose core is compiled. What is left out is unsupported by name, and only where it is used."""

from typing import Any

from _prim import get_attribute, load_model

from .._lazy import left_out

VERSION = __version__ = "2.14.4"

_PARTS = {
    "_errors": "PydanticUserError ValidationError",
    "_calls": "TypeAdapter validate_call",
    "_functions": "ValidationInfo ValidatorFunctionWrapHandler ModelWrapValidatorHandler",
    "config": "ConfigDict",
    "fields": "AliasChoices AliasGenerator AliasPath Field PrivateAttr computed_field",
    "functional_serializers": "PlainSerializer field_serializer model_serializer",
    "functional_validators": (
        "AfterValidator BeforeValidator PlainValidator WrapValidator field_validator model_validator"
    ),
    "main": "BaseModel RootModel create_model",
    "networks": "AnyHttpUrl AnyUrl EmailStr HttpUrl",
    "types": (
        "AllowInfNan AwareDatetime FiniteFloat NaiveDatetime NegativeFloat NegativeInt NonNegativeFloat NonNegativeInt "
        "NonPositiveFloat NonPositiveInt PositiveFloat PositiveInt SecretStr Strict StrictBool StrictBytes StrictFloat "
        "StrictInt StrictStr StringConstraints UUID4 conbytes condate condecimal confloat confrozenset conint conlist "
        "conset constr"
    ),
}


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names.split():
            return get_attribute(load_model("pydantic." + part), name)
    return left_out("pydantic", name)
