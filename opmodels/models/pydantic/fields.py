"""`Field`, and what else describes the attributes of a model."""

from copy import deepcopy
from typing import Any, NoReturn

from _prim import is_instance, type_of, unsupported

from ...product._contracts.shapes import shape_of
from ._errors import PydanticUndefined
from .functional_validators import Marked

_DEFAULTS: dict[str, Any] = {
    "annotation": None,
    "default": PydanticUndefined,
    "repr": True,
    **dict.fromkeys("default_factory alias alias_priority validation_alias serialization_alias exclude".split()),
    **dict.fromkeys("exclude_if discriminator deprecated frozen validate_default init init_var kw_only".split()),
    **dict.fromkeys("title field_title_generator description examples json_schema_extra".split()),
}
_CONSTRAINTS = (
    "strict gt ge lt le multiple_of min_length max_length pattern allow_inf_nan max_digits decimal_places union_mode "
    "coerce_numbers_to_str fail_fast"
).split()


class Constraints:
    """Metadata for `Annotated`."""

    def __init__(self, **limits: Any) -> None:
        self.limits = {name: limit for name, limit in limits.items() if limit is not None}


class FieldInfo:
    """`given` has the options that were set, and `notes` the metadata, in the order of their effect."""

    def __init__(self, given: dict[str, Any], notes: list[Any]) -> None:
        self.given = given
        self.notes = notes
        vars(self).update(_DEFAULTS | given)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        unsupported(f"pydantic's `FieldInfo.{name}`")

    def __repr__(self) -> NoReturn:
        unsupported("the text of pydantic's `FieldInfo`")

    def is_required(self) -> bool:
        return self.given.get("default", PydanticUndefined) is PydanticUndefined and self.default_factory is None

    def takes_data(self) -> bool:
        shape = None if self.default_factory is None else shape_of(self.default_factory)
        return shape is not None and len(shape.names) == len(shape.positional) == 1 and not shape.defaults

    def get_default(self, *, call_default_factory: bool = False, validated_data: Any = None) -> Any:
        if self.default_factory is None:
            return self.default if type_of(self.default).__hash__ is not None else deepcopy(self.default)
        if not call_default_factory:
            return None
        return self.default_factory(validated_data) if self.takes_data() else self.default_factory()


def Field(default: Any = PydanticUndefined, **options: Any) -> Any:
    given = {name: value for name, value in options.items() if name in _DEFAULTS and value is not None}
    if default is not PydanticUndefined and default is not ...:
        if "default_factory" in given:
            raise TypeError("cannot specify both default and default_factory")
        given["default"] = default
    if "alias" in given:
        given = {"validation_alias": given["alias"], "serialization_alias": given["alias"]} | given
    limits = {name: options[name] for name in _CONSTRAINTS if name in options}
    # pydantic takes any other keyword for a note on the JSON schema, but for those of its first version.
    limits |= {
        name: options[name]
        for name in ("min_items", "max_items", "regex", "const", "allow_mutation")
        if name in options
    }
    return FieldInfo(given, [Constraints(**limits)])


def PrivateAttr(default: Any = PydanticUndefined, *, default_factory: Any = None, init: bool = False) -> Any:
    return ModelPrivateAttr({"default": default, "default_factory": default_factory}, [])


class ModelPrivateAttr(FieldInfo):
    pass


def computed_field(func: Any = None, /, **options: Any) -> Any:
    def decorate(member: Any) -> Marked:
        is_descriptor = is_instance(member, property) or type_of(member).__name__ == "cached_property"
        return Marked(member if is_descriptor else property(member), "computed_field", **options)

    return decorate if func is None else decorate(func)


class AliasPath:
    def __init__(self, first_arg: str, *args: Any) -> None:
        self.path = [first_arg, *args]


class AliasChoices:
    def __init__(self, first_choice: Any, *choices: Any) -> None:
        self.choices = [first_choice, *choices]


class AliasGenerator:
    def __init__(self, alias: Any = None, validation_alias: Any = None, serialization_alias: Any = None) -> None:
        self.alias = alias
        self.validation_alias = validation_alias
        self.serialization_alias = serialization_alias
