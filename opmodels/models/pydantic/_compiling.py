"""Makes the schema of an annotation. What is not modelled becomes a `Missing`, which fails only when used."""

import typing
from typing import Any

from _prim import MISSING, compile_text, get_attribute, get_slot, is_instance, load_model, lookup, type_of

from ...product._import import is_placeholder
from ._choices import Literal, Member, Nullable, Union
from ._containers import AnySequence, Entries, Items, Positions
from ._errors import PydanticUserError
from ._functions import Serialized, Validated
from ._scalars import Bool, Bytes, Float, Function, InstanceOf, Int, Nothing, Str
from ._schema import Config, Missing, Schema
from .fields import Constraints, FieldInfo
from .functional_serializers import PlainSerializer
from .functional_validators import AfterValidator

_SCALARS: dict[Any, Any] = {int: Int, float: Float, bool: Bool, str: Str, bytes: Bytes}
_ABSTRACT = {
    "collections.abc.Mapping": dict,
    "collections.abc.MutableMapping": dict,
    "collections.abc.MutableSequence": list,
    "collections.abc.MutableSet": set,
    "collections.abc.Set": frozenset,
}
_LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length")
_LIMITED = ("Gt", "Ge", "Lt", "Le", "MultipleOf", "MinLen", "MaxLen", "Interval", "Len")
_DEEPEST_ALIAS = 8


class Compiler:
    """`names` and `local_names` give meaning to an annotation that is a string, and `variables` to a type variable."""

    def __init__(
        self, config: Config, names: dict[str, Any], local_names: dict[str, Any], variables: Any = None
    ) -> None:
        self.config = config
        self.names = names
        self.local_names = local_names
        self.variables = variables or {}
        self._aliases = 0

    def resolved(self, annotation: Any) -> Any:
        """Evaluate the strings in an annotation, and fill in its variables. Raises `NameError`."""
        if is_placeholder(annotation):
            return annotation
        if is_instance(annotation, str) or type_of(annotation).__name__ == "ForwardRef":
            source = get_attribute(annotation, "__forward_arg__", annotation)
            return self.resolved(compile_text(source.strip(), "eval", self.names)(self.local_names))
        if type_of(annotation).__name__ == "TypeVar":
            return self.variables.get(annotation, annotation)
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
        if origin is typing.Annotated:
            return typing.Annotated[self.resolved(arguments[0]), *arguments[1:]]
        if not arguments or origin is typing.Literal or get_attribute(origin, "__name__", "") == "Callable":
            return annotation
        parts = tuple([self.resolved(argument) for argument in arguments])
        if all([part is argument for part, argument in zip(parts, arguments)]):
            return annotation
        return (typing.Union if _is_union(annotation) else origin)[parts if len(parts) > 1 else parts[0]]

    def schema(self, annotation: Any, notes: Any = ()) -> Schema:
        schema = self._bare(annotation)
        for note in notes:
            schema = _noted(schema, note)
        return schema

    def _bare(self, annotation: Any) -> Schema:
        if is_placeholder(annotation):
            return Missing(f"validation of `{get_slot(annotation, 'stands_for')[0]}`")
        if annotation is Any or annotation is object:
            return Schema()
        if annotation is None or annotation is type(None):
            return Nothing()
        origin, arguments, kind = (
            typing.get_origin(annotation),
            typing.get_args(annotation),
            type_of(annotation).__name__,
        )
        if origin is typing.Annotated:
            return self.schema(arguments[0], arguments[1:])
        if origin is typing.Literal:
            return (
                Literal(arguments) if not self._gives_values(arguments) else Missing("`use_enum_values` on a Literal")
            )
        if _is_union(annotation):
            members = [self._bare(member) for member in arguments if member is not type(None)]
            inner = members[0] if len(members) == 1 else Union(members)
            return inner if len(members) == len(arguments) else Nullable(inner)
        if kind in ("NewType", "TypeAliasType"):
            return self._aliased(annotation.__supertype__ if kind == "NewType" else annotation.__value__)
        if kind == "TypeVar":
            if annotation.has_default() or annotation.__constraints__:
                return Missing("validation of a type variable with a default or constraints")
            return self._aliased(annotation.__bound__ or Any)
        cls = annotation if origin is None else origin
        return self._of_class(cls, arguments) if is_instance(cls, type) else Missing(f"validation of {annotation!r}")

    def _gives_values(self, values: tuple[Any, ...]) -> bool:
        return bool(self.config.get("use_enum_values")) and any([hasattr(type_of(it), "__members__") for it in values])

    def _aliased(self, annotation: Any) -> Schema:
        if self._aliases == _DEEPEST_ALIAS:
            return Missing("validation of so deep a value of a recursive alias")
        self._aliases += 1
        try:
            return self._bare(self.resolved(annotation))
        finally:
            self._aliases -= 1

    def _of_class(self, cls: Any, arguments: tuple[Any, ...]) -> Schema:
        config, name = self.config, f"{cls.__module__}.{cls.__qualname__}"
        if cls in _SCALARS:
            return _SCALARS[cls](config)
        if cls is tuple and arguments and ... not in arguments:
            return Positions(config, tuple, [self._bare(argument) for argument in arguments])
        cls = _ABSTRACT.get(name, cls)
        if name == "collections.abc.Sequence":
            return AnySequence(config, list, [self._bare(arguments[0] if arguments else Any)])
        if cls in (list, set, frozenset, tuple):
            return Items(config, cls, [self._bare(arguments[0] if arguments else Any)])
        if cls is dict:
            return Entries(config, dict, [self._bare(argument) for argument in arguments or (Any, Any)])
        if name == "collections.abc.Callable":
            return Function()
        if cls is type and arguments and is_instance(arguments[0], type) and arguments[0] is not Any:
            return InstanceOf(arguments[0], is_subclass=True)
        if lookup(cls, "__get_pydantic_core_schema__") is not MISSING:
            return Missing(f"`__get_pydantic_core_schema__` of {cls.__name__}")
        if lookup(cls, "__pydantic_fields__") is not MISSING:
            return load_model("pydantic._records").Model(cls)
        if hasattr(cls, "__members__") and cls.__members__:
            return Member(config, cls)
        if (hasattr(cls, "__dataclass_fields__") or typing.is_typeddict(cls)) and not arguments:
            return load_model("pydantic._records").Record(cls, config)
        return self._of_other(cls, name)

    def _of_other(self, cls: Any, name: str) -> Schema:
        package = name.partition(".")[0]
        if name in ("pydantic.types.SecretStr", "pathlib.Path", "pathlib._local.Path"):
            return load_model("pydantic._library").Wrapped(self.config, cls)
        if package in ("datetime", "decimal", "uuid") and name in load_model("pydantic._library").BY_NAME:
            return load_model("pydantic._library").BY_NAME[name](self.config)
        if package == "pydantic":
            return Missing(f"`{cls.__name__}`", get_attribute(cls, "sample", None))
        if load_model("_import.standard").is_standard(package) or package == "builtins" or issubclass(cls, tuple):
            return Missing(f"validation of `{cls.__name__}`")
        if not self.config.get("arbitrary_types_allowed"):
            raise PydanticSchemaGenerationError(f"Unable to generate pydantic-core schema for {cls!r}.")
        return InstanceOf(cls)


class PydanticSchemaGenerationError(PydanticUserError):
    __module__ = "pydantic.errors"


def _is_union(annotation: Any) -> bool:
    return typing.get_origin(annotation) is typing.Union or type_of(annotation).__name__ == "UnionType"


def _noted(schema: Schema, note: Any) -> Schema:
    """Apply one item of the metadata of `Annotated`. pydantic passes over those that it does not know."""
    if is_placeholder(note):
        return Missing(f"`{get_slot(note, 'stands_for')[0]}`")
    cls = type_of(note)
    if cls is FieldInfo:
        if note.discriminator is not None:
            schema = schema.constrained("discriminator", note.discriminator)
        for inner in note.notes:
            schema = _noted(schema, inner)
    elif cls is Constraints or (cls.__module__ == "annotated_types" and cls.__name__ in _LIMITED):
        limits = note.limits if cls is Constraints else {name: get_attribute(note, name, None) for name in _LIMITS}
        for name, limit in limits.items():
            if limit is not None and not (name == "min_length" and cls.__name__ == "Len" and limit == 0):
                schema = schema.constrained(name, limit)
    elif is_instance(note, AfterValidator):
        schema = Validated(schema, note.mode, note.func)
    elif cls is PlainSerializer:
        schema = Serialized(schema, note.func, note.when_used, False)
    elif cls.__module__ == "annotated_types" or hasattr(note, "__get_pydantic_core_schema__"):
        schema = Missing(f"annotation `{cls.__name__}`")
    return schema
