"""Builds inputs whose type is an enum, a `TypedDict` or a class with a constructor."""

from typing import Any

from _prim import (
    MISSING,
    assume,
    concretize,
    draw_bool,
    draw_int,
    get_attribute,
    get_slot,
    host,
    instance_dict,
    load_model,
    note,
    set_attribute,
    subclasses,
)

from .._import import modules
from .draws import any_int, any_str, is_replay
from .heirs import any_heir
from .inputs import Place, any_arguments, any_value, call_with, one_of
from .signatures import annotated_fields, constructor_parameters, is_class_variable, scope_of
from .spelling import remember, spell, spell_call, spell_class

_DATE = ((1, 9999), (1, 12), (1, 31))
_TIME = ((0, 23), (0, 59), (0, 59), (0, 999_999))
_RANGES = {
    "datetime.date": _DATE,
    "datetime.time": _TIME,
    "datetime.datetime": _DATE + _TIME,
    "datetime.timedelta": ((-999_999_999, 999_999_999), (0, 86_399), (0, 999_999)),
}
"""The constructors of modelled classes, which have no annotations at run time."""

_INTERFACES = (
    *("codecs.Codec", "datetime.tzinfo", "os.PathLike", "contextlib.ContextDecorator"),
    *("contextlib.AbstractContextManager", "contextlib.AbstractAsyncContextManager", "string.Formatter"),
)

observers: list[Any] = []
"""Each is told of a constructor's call before it is made, and returns a function that is given the instance."""


def any_member(cls: Any) -> Any:
    members = list(cls.__members__.values())
    if not members:
        assume(False)  # The type has no values.
    if not any(base.__name__ == "Flag" for base in cls.__mro__):
        return one_of(members, lambda member: member)
    bits = 0
    for member in members:
        if draw_bool():
            bits |= member._value_
    return concretize(cls, bits, 256)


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
    if cls.__module__ != "typing" and not any(_hides_state(base) for base in cls.__mro__[:-1]):
        return _any_record(cls, variables, place)
    builtin_arguments = _any_builtin_arguments(cls, place)
    if builtin_arguments is None:
        return place.lacks_values(f"has the type {cls.__name__}, of which no input can be built")
    return construct(cls, builtin_arguments, {})


def _hides_state(cls: Any) -> bool:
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
    is_named = host.uses_placeholders() and any(word in cls.__name__ for word in ("Base", "Mixin", "Abstract"))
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
        is_open = host.uses_placeholders() and _is_declared_abstract(base)
        heir = any_heir(base, variables, place, kept) if is_open else None
        if heir is None:
            return place.lacks_values(f"has the abstract type {base.__name__}")
        return any_instance(heir, variables, place)
    note("assumption", f"`{place.name}` is a {' or a '.join([choice.__name__ for choice in choices])}")
    return one_of(choices, lambda choice: any_instance(choice, {}, place))


def _any_builtin_arguments(cls: Any, place: Place) -> list[Any] | None:
    for base in cls.__mro__:
        name = f"{base.__module__}.{base.__name__}"
        if name in _RANGES:
            if name in ("datetime.time", "datetime.datetime"):
                note("assumption", f"`{place.name}` has no time zone")
            return [draw_int(low, high) for low, high in _RANGES[name]]
        if name == "fractions.Fraction":
            return [any_int(), any_int()]
        if base in (int, float, str, bytes):
            return [any_value(base, place)]
        if base in (list, tuple, dict, set, frozenset) and base is next(filter(_hides_state, cls.__mro__)):
            return [any_value(_as_inherited(cls, base), place.deeper(place.name, scope_of(cls)))]
        if base is BaseException:
            note("assumption", f"the exception `{place.name}` has one argument, a str")
            return [any_str()]
    return None


def _as_inherited(cls: Any, base: Any) -> Any:
    """Find `list[int]` for `list` in `class Row(list[int])`."""
    for ancestor in cls.__mro__:
        for written in instance_dict(ancestor).get("__orig_bases__", ()):
            if get_attribute(written, "__origin__", None) is base:
                return written
    return base


def construct(cls: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    # The constructor may change its arguments, so they are written down first.
    expression = spell_call(spell_class(cls), arguments, keywords) if is_replay() else ""
    followers = [observer(cls, arguments, keywords) for observer in observers]
    try:
        value = call_with(cls, arguments, keywords)
    except Exception:
        assume(False)  # The domain of the type is what its constructor accepts.
    for follow in followers:
        follow(value)
    return remember(value, expression) if is_replay() else value


def _any_record(cls: Any, variables: dict[Any, Any], place: Place) -> Any:
    """Build an instance of a class with no constructor, and set the attributes that it only annotates."""
    value = construct(cls, [], {})
    assignments = []
    for field in annotated_fields(cls, variables):
        if field.default is MISSING and not is_class_variable(field.annotation):
            item = any_value(field.annotation, place.deeper(f"{place.name}.{field.name}", field.scope))
            set_attribute(value, field.name, item)
            if is_replay():
                assignments.append(f"setattr(new, {field.name!r}, {spell(item)})")
    if assignments:
        remember(value, f"(lambda new: {' or '.join(assignments)} or new)({spell(value)})")
    return value
