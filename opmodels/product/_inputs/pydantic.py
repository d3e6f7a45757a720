"""Inputs that are models of pydantic: whatever the validators make of any values of the fields' types."""

from typing import Any

from _prim import MISSING, draw_bool, get_slot, note, set_slot, unsupported

from ...models.pydantic._choices import Nullable
from ...models.pydantic._classes import plan_of
from ...models.pydantic._functions import takes_any_input
from ...models.pydantic._schema import Missing
from .._contracts.clauses import syntax_error
from .._contracts.shapes import shape_of
from .._harness.families import heirs_of, stand_ins
from .._harness.inputs import Place, any_value
from .._harness.instances import construct
from .._harness.nesting import is_too_deep
from .._harness.signatures import Scope
from .._harness.spelling import is_spelled, remember, sketch, spell_class
from .._harness.unknowns import placeholder


def _any_model(cls: Any, arguments: Any, place: Place) -> Any:
    if stand_ins(cls, "") != [cls] or (cls.__pydantic_custom_init__ and len(shape_of(cls).names) > 1):
        return MISSING
    plan = plan_of(cls)
    _note_narrowing(plan, place)
    given, texts = {}, {}
    for field in plan.fields:
        inner = place.deeper(f"{place.name}.{field.name}", Scope(place.scope.names, cls))
        # A default is not validated, and a field that is left to it counts as unset.
        if field.info.is_required() or (not is_too_deep(field.info.annotation, inner) and draw_bool()):
            key = _key(field, plan)
            given[key], texts[key] = _any_field(field, inner)
    set_slot(cls, ".is building", True)
    model = construct(cls, [], given)
    return remember(model, _spell(cls, texts)) if is_spelled() else model


def _note_narrowing(plan: Any, place: Place) -> None:
    cls = plan.cls
    names = [field.name for field in plan.fields if takes_any_input(field.schema)]
    is_seen_whole = any([marked.options["mode"] != "after" for _, marked in plan.with_role("model_validator")])
    if names or is_seen_whole or cls.__pydantic_custom_init__:
        listed = "its fields" if is_seen_whole or not names else " and ".join([f"`{name}`" for name in names])
        note("assumption", f"the validators of {cls.__name__} are given {listed} as the declared types")
    if plan.config.get("extra") == "allow":
        note("assumption", f"`{place.name}` has no extra fields")
    if any([get_slot(heir, ".origin", None) is None for heir in heirs_of(cls)]):
        note("assumption", f"`{place.name}` is not of a subclass of {cls.__name__}")


def _key(field: Any, plan: Any) -> str:
    for path in field.paths_for(plan.by_alias, plan.by_name):
        if len(path) == 1:
            return str(path[0])
    unsupported(f"building a {plan.cls.__name__}, whose field `{field.name}` has only a path for an alias")


def _any_field(field: Any, place: Place) -> tuple[Any, str]:
    """An address has no model, so it is a placeholder, and a sample where it has to be written."""
    is_nullable = type(field.schema) is Nullable
    schema = field.schema.inner if is_nullable else field.schema
    if type(schema) is Missing and schema.sample is not None:
        return (
            (None, "None") if is_nullable and draw_bool() else (placeholder(f"pydantic's {schema.what}"), schema.sample)
        )
    value = any_value(field.info.annotation, place)
    return value, sketch(value) if is_spelled() else ""


def _spell(cls: Any, texts: dict[str, str]) -> str:
    parts = [
        f"{key}={text}" if key.isidentifier() and not syntax_error(f"f({key}=0)") else f"**{{{key!r}: {text}}}"
        for key, text in texts.items()
    ]
    return f"{_spell_class(cls)}({', '.join(parts)})"


def _spell_class(cls: Any) -> str:
    origin, arguments = get_slot(cls, ".origin", (cls, ()))
    listed = [_spell_class(it) if isinstance(it, type) else repr(it) for it in arguments]
    return spell_class(origin) + (f"[{', '.join(listed)}]" if listed else "")


BUILDERS = {"SecretStr": lambda cls, arguments, place: construct(cls, [any_value(str, place)], {})}
HEIR_BUILDERS = {"BaseModel": _any_model}
