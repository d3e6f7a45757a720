"""Builds one symbolic value that covers every value of an annotated type, within the run's bounds.

The forms of `typing` are handled here. A class goes to the builder that the registry has, or else to its constructor.
"""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    concretize,
    draw_int,
    draw_open_list,
    draws_any_length,
    get_attribute,
    is_instance,
    load_model,
    note,
    type_of,
)

from . import places
from .draws import any_distinct, any_int, any_list, any_str, most_items
from .instances import any_instance, any_typed_dict
from .nesting import is_leaf, is_too_deep, mentions
from .payloads import any_payload
from .registry import builder_of
from .signatures import Scope, Unreadable, quoted
from .unknowns import placeholder
from .untyped import any_untyped, is_guessed_as

Place = places.Place

_TRANSPARENT = ("Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly")

_choices: dict[Any, int] = {}
"""One choice among a type variable's constraints serves a signature, the constructor and the earlier calls."""


def any_value(annotation: Any, place: Place) -> Any:
    if annotation is int:
        return any_int()
    if annotation is str:
        return any_str()
    if annotation is None:
        return None
    if is_instance(annotation, type):
        return any_of_class(annotation, None, place)
    return _FORMS.get(type_of(annotation).__name__, _any_of_subscript)(annotation, place)


def any_of_class(cls: Any, arguments: Any, place: Place) -> Any:
    """`arguments` are those in the class's brackets, or `None`."""
    builder = builder_of(cls)
    value = MISSING if builder is None else builder(cls, arguments, place)
    if value is not MISSING:
        return value
    variables = _bind(get_attribute(cls, "__parameters__", ()), arguments, place) if arguments else {}
    if hasattr(cls, "__required_keys__"):
        return any_typed_dict(cls, variables, place)
    return any_instance(cls, variables, place)


def argument(arguments: Any, index: int) -> Any:
    """Give one of the types in a class's brackets, or `MISSING`."""
    return arguments[index] if arguments is not None and index < len(arguments) else MISSING


def one_of[T](alternatives: list[Any], make: Callable[[Any], T]) -> T:
    choice = draw_int(0, len(alternatives) - 1)
    for index in range(len(alternatives) - 1):
        if choice == index:
            return make(alternatives[index])
    return make(alternatives[-1])


def _any_of_subscript(form: Any, place: Place) -> Any:
    origin = get_attribute(form, "__origin__", None)
    arguments: Any = get_attribute(form, "__args__", None)
    if type_of(form).__name__ == "_AnnotatedAlias":
        return any_value(origin, place)
    if is_instance(origin, type):
        return any_of_class(origin, arguments, place)
    if type_of(origin).__name__ == "TypeAliasType":
        scope = Scope(place.scope.names, place.scope.owner, _bind(origin.__type_params__, arguments, place))
        return _any_of_alias(origin, place.seen_from(scope))
    if type_of(origin).__name__ == "_SpecialForm" and origin._name in _TRANSPARENT:
        return any_value(arguments[0], place)
    typing = load_model("typing")
    if form is typing.LiteralString:
        return any_str()
    if form is typing.Self and place.scope.owner is not None:
        return any_value(place.scope.owner, place)
    return place.lacks_values(f"has the type {form!r}, of which no input can be built")


def _any_of_alias(alias: Any, place: Place) -> Any:
    """An alias that names itself nests as objects do."""
    is_recursive = mentions(alias.__value__, alias)
    return any_value(alias.__value__, place.deeper(place.name, place.scope) if is_recursive else place)


def _any_of_text(text: Any, place: Place) -> Any:
    annotation = place.scope.evaluate(quoted(text))
    return any_value(annotation, place.deeper(place.name, place.scope) if mentions(annotation, text) else place)


def _any_of_variable(variable: Any, place: Place) -> Any:
    known = place.scope.variables.get(variable)
    if known is not None:
        return any_value(known[0], place.seen_from(known[1]))
    if variable.__constraints__:
        if variable not in _choices:
            _choices[variable] = draw_int(0, len(variable.__constraints__) - 1)
        return concretize(lambda at: any_value(variable.__constraints__[at], place), _choices[variable])
    if variable.__bound__ is not None:
        return any_value(variable.__bound__, place)
    note("assumption", f"the type variable {variable.__name__} is int")
    return any_int()


def _bind(variables: Any, arguments: Any, place: Place) -> dict[Any, Any]:
    pairs = zip(variables, arguments or (), strict=False)
    return {variable: (argument, place.scope) for variable, argument in pairs}


def any_of_union(members: Any, place: Place) -> Any:
    alternatives = [member for member in members if not is_too_deep(member, place)]
    # Where every member is an object, as in a syntax tree, the leaves end the nesting.
    alternatives = alternatives or [member for member in members if is_leaf(member, place.scope)] or list(members)
    # The first alternative is the one that a counterexample shrinks to.
    if type_of(None) in alternatives:
        alternatives.remove(type_of(None))
        alternatives.insert(0, None)
    return one_of(alternatives, lambda member: any_value(member, place))


def _any_size(items: Any, place: Place) -> int:
    if any(item is not MISSING and is_too_deep(item, place) for item in items):
        return 0
    return draw_int(0, most_items())


def any_item(annotation: Any, place: Place) -> Any:
    if annotation is MISSING:
        return any_untyped(place, "does not say what type its items have")
    return any_value(annotation, place)


def any_items(annotation: Any, place: Place) -> list[Any]:
    inner = place.within("[]")
    if draws_any_length() and _is_flat(annotation, place):
        return draw_open_list(lambda: any_value(annotation, inner))
    return any_list(_any_size((annotation,), place), lambda: any_item(annotation, inner))


def _is_flat(annotation: Any, place: Place) -> bool:
    """Tell a number, a text, or a tuple of a fixed number of those."""
    annotation = annotation if annotation is MISSING else place.scope.resolve(annotation)
    if any([annotation is cls for cls in (bool, int, float, str, bytes)]):
        return True
    parts = get_attribute(annotation, "__args__", ()) if get_attribute(annotation, "__origin__", None) is tuple else ()
    return len(parts) > 0 and all([_is_flat(part, place) for part in parts])


def any_entries(key: Any, value: Any, place: Place) -> dict[Any, Any]:
    keys, values = place.within(".keys()"), place.within("[]")
    if _is_any(value, place) and (key is str or (_is_any(key, place) and is_guessed_as(str, keys))):
        return any_payload(place, key is str)
    return any_distinct(_any_size((key, value), place), lambda: any_item(key, keys), lambda: any_item(value, values))


def _is_any(annotation: Any, place: Place) -> bool:
    annotation = place.scope.resolve(annotation)
    return annotation is MISSING or annotation is object or type_of(annotation).__name__ == "_AnyMeta"


_FORMS: dict[str, Callable[[Any, Place], Any]] = {
    "str": _any_of_text,
    "ForwardRef": _any_of_text,
    Unreadable.__name__: lambda form, place: placeholder(form.detail),
    "UnionType": lambda form, place: any_of_union(form.__args__, place),
    "_UnionGenericAlias": lambda form, place: any_of_union(form.__args__, place),
    "_LiteralGenericAlias": lambda form, place: one_of(list(form.__args__), lambda value: value),
    "NewType": lambda form, place: any_value(form.__supertype__, place),
    "InitVar": lambda form, place: any_value(form.type, place),
    "TypeVar": _any_of_variable,
    "TypeAliasType": _any_of_alias,
}
"""By the name of the annotation's class, so that `typing` is loaded only for a program that uses it."""
