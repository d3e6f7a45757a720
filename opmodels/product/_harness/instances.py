"""Builds inputs whose type is a `TypedDict` or a class with a constructor."""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    assume,
    draw_bool,
    get_attribute,
    get_slot,
    host,
    is_concrete,
    is_instance,
    is_symbolic_run,
    load_model,
    may,
    note,
    set_attribute,
    set_slot,
    type_of,
    unsupported,
)

from .._import import modules
from .arguments import any_arguments, call_with
from .families import heirs_of, stand_ins
from .heirs import any_heir
from .inputs import Place, any_value, one_of
from .nesting import is_too_deep
from .registry import builder_of
from .relevance import has_changers
from .signatures import Parameter, annotated_fields, constructor_parameters, is_class_variable
from .spelling import is_spelled, sketch, spell_call, spell_class, spelled

_INTERFACES = (
    *("codecs.Codec", "datetime.tzinfo", "os.PathLike", "contextlib.ContextDecorator"),
    *("contextlib.AbstractContextManager", "contextlib.AbstractAsyncContextManager", "string.Formatter"),
)

_MOST_SHUFFLED = 4

observers: list[Any] = []
"""Each is told of a constructor's call before it is made, and returns a function that is given the instance."""
built: list[Any] = []
"""The classes that the inputs of a spelled run call."""


def any_typed_dict(cls: Any, variables: dict[Any, Any], place: Place) -> dict[str, Any]:
    entries = {}
    fields = annotated_fields(cls, variables)
    for field in fields:
        inner = Place.of(field, place)
        if _is_required(cls, field) or (not is_too_deep(field.annotation, inner) and draw_bool()):
            entries[field.name] = any_value(field.annotation, inner)
    return in_any_order(entries, [field.name for field in fields], place)


def _is_required(cls: Any, field: Parameter) -> bool:
    """`__required_keys__` does not see a qualifier in a string annotation."""
    annotation = field.scope.resolve(field.annotation)
    while type_of(annotation).__name__ in ("_GenericAlias", "_AnnotatedAlias"):
        if annotation._name in ("Required", "NotRequired"):
            return bool(annotation._name == "Required")
        if annotation._name not in ("Annotated", "ReadOnly"):
            break
        annotation = field.scope.resolve(annotation.__args__[0])
    return field.name in cls.__required_keys__


def in_any_order(entries: dict[str, Any], keys: list[str], place: Place) -> dict[str, Any]:
    """Shuffle a dict whose keys are among `keys`. Each round moves some to the end, and so adds as many positions."""
    if len(keys) > _MOST_SHUFFLED:
        note("assumption", f"the keys of `{place.name}` come in one fixed order")
        return entries
    for _ in range(len(keys) - 1):
        for key in keys:
            if draw_bool() and key in entries:
                entries[key] = entries.pop(key)
    return entries


def any_instance(cls: Any, variables: dict[Any, Any], place: Place, method: str = "") -> Any:
    """Build an instance of a class, or of those that stand in for it. `method` is the one that it is to receive."""
    if place.is_part and is_symbolic_run() and has_changers(cls):
        note("assumption", f"a {cls.__name__} inside an input is as its constructor leaves it")
    choices = stand_ins(cls, method)
    is_open = not choices or (not method and bool(get_attribute(cls, "_is_protocol", False)))
    heir = any_heir(cls, variables, place, method) if is_open else None
    if heir is None and not choices:
        return place.lacks_values(f"has the abstract type {cls.__name__}")
    if heir is None and choices != [cls]:
        note("assumption", f"`{place.name}` is a {' or a '.join([choice.__name__ for choice in choices])}")
    elif heir is None and not hides_state(cls) and heirs_of(cls):
        note("assumption", f"`{place.name}` is not of a subclass of {cls.__name__}")
    if choices == [cls]:
        value = _any_exact(cls, variables, place)
        if variables:
            set_slot(value, ".variables", variables)
        return value
    choices = choices if heir is None else [heir, *choices]
    return one_of(choices, lambda choice: _any_stand_in(choice, variables if choice in (cls, heir) else {}, place))


def _any_stand_in(cls: Any, variables: dict[Any, Any], place: Place) -> Any:
    builder = builder_of(cls)
    value = MISSING if builder is None else builder(cls, None, place)
    return _any_exact(cls, variables, place) if value is MISSING else value


def _any_exact(cls: Any, variables: dict[Any, Any], place: Place) -> Any:
    """Call the constructor on any arguments that it accepts."""
    parameters = constructor_parameters(cls, variables)
    if parameters is not None:
        arguments, keywords = any_arguments(parameters, place)
        return construct(cls, arguments, keywords)
    if cls.__module__ != "typing" and not any(hides_state(base) for base in cls.__mro__[:-1]):
        return _any_record(cls, variables, place)
    return place.lacks_values(f"has the type {cls.__name__}, of which no input can be built")


def hides_state(cls: Any) -> bool:
    """Tell whether instances may keep state that no source shows. An interface such as `codecs.Codec` has none."""
    return is_modelled(cls) and f"{cls.__module__}.{cls.__name__}" not in _INTERFACES


def is_modelled(cls: Any) -> bool:
    """Tell whether a class comes from the model of a library module that is more than interfaces."""
    name = cls.__module__
    if name in ("abc", "collections.abc", "numbers", "typing"):
        return False
    model = load_model(name)
    return bool(name == "builtins" or (model is not None and modules.get(name, model) is model))


def construct(cls: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """Call a class, or a function that its module names, and record how to spell the result."""
    # The constructor may change its arguments, so they are written down first.
    expression = spell_call(spell_class(cls), arguments, keywords) if is_spelled() else ""
    if expression and is_instance(cls, type):
        built.append(cls)
    followers = [observer(cls, arguments, keywords) for observer in observers]
    value = accepted(cls, lambda: call_with(cls, arguments, keywords))
    for follow in followers:
        follow(value)
    return spelled(value, lambda: expression)


def note_misfit(error: BaseException) -> None:
    """Tell a planning run of an exception that it would not otherwise see, if a guessed type may be the cause."""
    if is_instance(error, (TypeError, AttributeError)) and host.is_planning():
        host.tell_misfit()


def accepted(cls: Any, make: Callable[[], Any]) -> Any:
    """Drop the inputs on which `make` raises. If that is all of them, the type's values are out of our reach."""
    value, is_made = None, True
    try:
        value = make()
    except Exception as error:
        note_misfit(error)
        is_made = False
    if is_symbolic_run() and not (is_made if is_concrete(is_made) else may(is_made)):
        unsupported(f"building a {cls.__name__}, which rejects all the arguments that the bounds and its types allow")
    assume(is_made)  # The domain of the type is what its constructor accepts.
    return value


def _any_record(cls: Any, variables: dict[Any, Any], place: Place) -> Any:
    """Build an instance of a class with no constructor, and set the attributes that it only annotates."""
    value = construct(cls, [], {})
    items = {}
    for field in annotated_fields(cls, variables):
        is_slot = type_of(field.default).__name__ == "member_descriptor"
        is_open = field.default is MISSING or is_slot or get_slot(cls, ".made up", False)
        if is_class_variable(field.annotation) or is_instance(field.default, property):
            continue
        if not is_open and place.name != "self":
            note("assumption", f"`{place.name}.{field.name}` has the value that its class gives it")
        if is_open:
            items[field.name] = any_value(field.annotation, Place.of(field, place))
            set_attribute(value, field.name, items[field.name])
    set_slot(value, ".fields", tuple(items))

    def write() -> str:
        assignments = [f"setattr(new, {name!r}, {sketch(item)})" for name, item in items.items()]
        return f"(lambda new: {' or '.join(assignments)} or new)({sketch(value)})"

    return spelled(value, write) if items else value
