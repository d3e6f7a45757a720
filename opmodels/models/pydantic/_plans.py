"""Gathers what a class says about its fields into a plan for validating and dumping them."""

import typing
from typing import Any

from _prim import MISSING, instance_dict, is_instance, type_of

from ...product._contracts.shapes import is_function, shape_of
from ...product._import import is_placeholder, modules
from ._compiling import Compiler
from ._errors import PydanticUndefined
from ._functions import Serialized, Validated
from ._schema import Config, Missing, Schema
from .config import FOLLOWED, FOR_JSON, WITHOUT_EFFECT
from .fields import AliasChoices, AliasGenerator, AliasPath, Field, FieldInfo
from .functional_validators import Marked

_ALIASES = ("alias", "validation_alias", "serialization_alias")
_SETTINGS = (*FOLLOWED, *WITHOUT_EFFECT, *FOR_JSON)


class Slot:
    """One field. `paths` lead to its value by its aliases, or else by its name."""

    def __init__(self, name: str, info: FieldInfo, schema: Schema) -> None:
        self.name = name
        self.info = info
        self.schema = schema
        self.paths = _paths(info.validation_alias or name)
        self.is_optional = False
        """Whether it may be left out though it has no default."""

    def paths_for(self, by_alias: bool, by_name: bool) -> list[tuple[Any, ...]]:
        own = (self.name,)
        return [
            *(self.paths if by_alias else ()),
            *([own] if not by_alias or by_name and own not in self.paths else ()),
        ]


def _paths(alias: Any) -> list[tuple[Any, ...]]:
    if is_instance(alias, AliasChoices):
        return [path for choice in alias.choices for path in _paths(choice)]
    return [tuple(alias.path) if is_instance(alias, AliasPath) else (alias,)]


class Plan:
    """`obstacle` is what keeps the whole class from being validated, if anything does."""

    def __init__(self, cls: Any, config: Config, infos: dict[str, FieldInfo], marked: dict[str, Marked]) -> None:
        self.cls = cls
        self.config = config
        self.marked = marked
        self.by_alias = config.get("validate_by_alias", True)
        self.by_name = config.get("validate_by_name", config.get("populate_by_name", not self.by_alias))
        unknown = [
            name for name, value in config.items() if name not in _SETTINGS and value not in (None, "never", False)
        ]
        self.obstacle = Missing(f"setting `{unknown[0]}`") if unknown else None
        compiler = compiler_for(cls, config)
        self.schema = Schema()
        """That of the whole class, once it has one."""
        self.fields = [Slot(name, info, self._schema(compiler, name, info)) for name, info in infos.items()]

    def with_role(self, role: str) -> list[tuple[str, Marked]]:
        return [(name, marked) for name, marked in self.marked.items() if marked.role == role]

    def has_serializer(self, name: str) -> bool:
        return any([name in marked.fields or "*" in marked.fields for _, marked in self.with_role("field_serializer")])

    def _schema(self, compiler: Compiler, name: str, info: FieldInfo) -> Schema:
        schema = compiler.schema(info.annotation, [info])
        if info.deprecated is not None:
            schema = Missing("`deprecated` fields")
        for attribute, marked in self.marked.items():
            if name not in marked.fields and "*" not in marked.fields:
                continue
            function, mode = getattr(self.cls, attribute), marked.options["mode"]
            if marked.role == "field_validator":
                schema = Validated(schema, mode, function)
            elif mode == "plain":
                takes_model = is_function(function) and shape_of(function).positional[:1] == ("self",)
                schema = Serialized(schema, function, marked.options["when_used"], takes_model)
            else:
                schema = Serialized(schema, lambda value: Missing("serializers that wrap").give_up(), "always", False)
        return schema


def compiler_for(cls: Any, config: Config) -> Compiler:
    module = modules.get(cls.__module__)
    nested = {
        name: item for name, item in instance_dict(cls).items() if not is_placeholder(item) and is_instance(item, type)
    }
    parameters = {parameter.__name__: parameter for parameter in instance_dict(cls).get("__type_params__", ())}
    names = {} if module is None else instance_dict(module)
    return Compiler(config, names, {cls.__name__: cls} | nested | parameters)


def info_of(annotation: Any, assigned: Any) -> FieldInfo:
    """Merge a field's annotation with what is assigned to it, which may be `MISSING`."""
    metadata: list[Any] = []
    given: dict[str, Any] = {}
    while not is_placeholder(annotation) and typing.get_origin(annotation) in (typing.Annotated, typing.Final):
        given |= {"frozen": True} if typing.get_origin(annotation) is typing.Final else {}
        annotation, *more = typing.get_args(annotation)
        metadata = more + metadata
    own = assigned if type_of(assigned) is FieldInfo else Field(PydanticUndefined if assigned is MISSING else assigned)
    notes = list(own.notes)
    for note in metadata:
        is_info = type_of(note) is FieldInfo
        given |= note.given if is_info else {}
        notes += note.notes if is_info else [note]
    return FieldInfo(given | own.given | {"annotation": annotation}, notes)


def with_aliases(name: str, info: FieldInfo, generator: Any) -> FieldInfo:
    """An alias that the field gives outranks the generator's, unless its `alias_priority` is 1."""
    if generator is None:
        return info
    makers = (
        [getattr(generator, kind) for kind in _ALIASES] if is_instance(generator, AliasGenerator) else [generator] * 3
    )
    made = {kind: (make or makers[0])(name) for kind, make in zip(_ALIASES, makers) if make or makers[0]}
    is_outranked = info.alias_priority == 1
    aliased = FieldInfo(info.given, info.notes)
    vars(aliased).update(made if is_outranked else {kind: made[kind] for kind in made if kind not in info.given})
    return aliased
