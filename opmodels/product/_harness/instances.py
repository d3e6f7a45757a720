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
    is_symbolic_run,
    load_model,
    may,
    note,
    set_attribute,
    subclasses,
    unsupported,
)

from .._import import modules
from .arguments import any_arguments, call_with
from .heirs import any_heir
from .inputs import Place, any_value, one_of
from .signatures import annotated_fields, constructor_parameters, is_class_variable
from .spelling import is_spelled, sketch, spell_call, spell_class, spelled

_INTERFACES = (
    *("codecs.Codec", "datetime.tzinfo", "os.PathLike", "contextlib.ContextDecorator"),
    *("contextlib.AbstractContextManager", "contextlib.AbstractAsyncContextManager", "string.Formatter"),
)

observers: list[Any] = []
"""Each is told of a constructor's call before it is made, and returns a function that is given the instance."""


def any_typed_dict(cls: Any, variables: dict[Any, Any], place: Place) -> dict[str, Any]:
    result = {}
    for field in annotated_fields(cls, variables):
        if field.name in cls.__required_keys__ or (place.depth < host.most_depth() and draw_bool()):
            result[field.name] = any_value(field.annotation, place.deeper(f"{place.name}.{field.name}", field.scope))
    return result


def any_instance(cls: Any, variables: dict[Any, Any], place: Place) -> Any:
    """Call the constructor on any arguments that it accepts."""
    if is_abstract(cls):
        return any_subclass_instance(concrete_subclasses(cls), cls, variables, place)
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


def is_abstract(cls: Any) -> bool:
    return _is_declared_abstract(cls) or _is_named_abstract(cls)


def _is_declared_abstract(cls: Any) -> bool:
    return bool(get_attribute(cls, "__abstractmethods__", None) or get_attribute(cls, "_is_protocol", False))


def _is_named_abstract(cls: Any) -> bool:
    """A scan takes a base or a mixin at its name, or it would report all that only the subclasses supply."""
    is_named = any(word in cls.__name__ for word in ("Base", "Mixin", "Abstract"))
    return bool(is_named and subclasses(cls) and not is_modelled(cls))


def concrete_subclasses(cls: Any) -> list[Any]:
    found = []
    for subclass in subclasses(cls):
        if not get_slot(subclass, ".made up", False):
            found += concrete_subclasses(subclass) if is_abstract(subclass) else [subclass]
    return list(dict.fromkeys(found))


def any_subclass_instance(
    choices: list[Any], base: Any, variables: dict[Any, Any], place: Place, kept: str = ""
) -> Any:
    """With no subclass to choose, a scan makes one up. That does not override the method `kept`."""
    if not choices:
        is_open = _is_declared_abstract(base)
        heir = any_heir(base, variables, place, kept) if is_open else None
        if heir is None:
            return place.lacks_values(f"has the abstract type {base.__name__}")
        return any_instance(heir, variables, place)
    note("assumption", f"`{place.name}` is a {' or a '.join([choice.__name__ for choice in choices])}")
    return one_of(choices, lambda choice: any_instance(choice, {}, place))


def construct(cls: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """Call a class, or a function that its module names, and record how to spell the result."""
    # The constructor may change its arguments, so they are written down first.
    expression = spell_call(spell_class(cls), arguments, keywords) if is_spelled() else ""
    followers = [observer(cls, arguments, keywords) for observer in observers]
    value = accepted(cls, lambda: call_with(cls, arguments, keywords))
    for follow in followers:
        follow(value)
    return spelled(value, lambda: expression)


def accepted(cls: Any, make: Callable[[], Any]) -> Any:
    """Drop the inputs on which `make` raises. If that is all of them, the type's values are out of our reach."""
    value, is_made = None, True
    try:
        value = make()
    except Exception:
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
        if field.default is MISSING and not is_class_variable(field.annotation):
            items[field.name] = any_value(field.annotation, place.deeper(f"{place.name}.{field.name}", field.scope))
            set_attribute(value, field.name, items[field.name])

    def write() -> str:
        assignments = [f"setattr(new, {name!r}, {sketch(item)})" for name, item in items.items()]
        return f"(lambda new: {' or '.join(assignments)} or new)({sketch(value)})"

    return spelled(value, write) if items else value
