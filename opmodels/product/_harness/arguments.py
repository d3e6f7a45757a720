"""Builds the arguments of a call from its parameters."""

from typing import Any

from _prim import MISSING, concretize, draw_bool, draws_any_length, get_attribute, host, is_symbolic_run, note, type_of

from .._import import is_placeholder
from .declarations import Declaration, declaration_of
from .inputs import any_items, any_value
from .places import Place
from .signatures import KEYWORD, VAR_KEYWORD, VAR_POSITIONAL, Parameter, Scope, unpacked
from .spelling import is_spelled
from .untyped import any_untyped, keeps_default

overridden: list[tuple[str, Any]] = []
"""The parameters with a default to which a spelled run gives another value, each with that value."""


def any_arguments(
    parameters: list[Parameter], outer: Place | None = None, uses_defaults: bool = True
) -> tuple[list[Any], dict[str, Any]]:
    """Build the arguments of a call. Those of a constructor are inside the place `outer`.

    A default that its parameter's type does not cover is one more value. A symbolic run passes it, so that the states
    merge, and a replay leaves the argument out where it can.
    """
    arguments: list[Any] = []
    keywords: dict[str, Any] = {}
    may_leave_gaps = not is_symbolic_run() and not any([it.kind == VAR_POSITIONAL for it in parameters])
    is_past_a_gap = False
    declaration = declaration_of(parameters)
    for parameter in parameters:
        place = Place.of(parameter, outer)
        if parameter.kind == VAR_KEYWORD:
            keywords |= _any_keywords(parameter, place)
            continue
        if parameter.kind == VAR_POSITIONAL:
            arguments += _any_positionals(parameter, place, declaration)
            continue
        is_default = uses_defaults and _takes_default(parameter, place, declaration)
        if is_default and may_leave_gaps and not parameter.is_positional_only:
            is_past_a_gap = True
            continue
        value = parameter.default if is_default else _any_argument(parameter, place, declaration)
        if not is_default and parameter.default is not MISSING and is_spelled() and _is_chosen(parameter, place):
            overridden.append((parameter.name, value))
        if parameter.kind == KEYWORD or is_past_a_gap:
            keywords[parameter.name] = value
        else:
            arguments.append(value)
    return arguments, keywords


def _takes_default(parameter: Parameter, place: Place, declaration: Declaration | None) -> bool:
    is_option = _is_option(parameter)
    if covers_default(parameter) and not is_option:
        return False
    if parameter.annotation is MISSING and declaration is not None and declaration.leaves_out(parameter):
        return True
    # A counterexample shrinks to a false draw.
    return keeps_default(place) or draw_bool() != is_option


def _is_option(parameter: Parameter) -> bool:
    """Tell a parameter whose default a scan's counterexample keeps if it can, as a format or an encoding is kept."""
    if parameter.default is MISSING or is_placeholder(parameter.default) or not host.excuses_exceptions():
        return False
    return parameter.name.startswith("_") or (type_of(parameter.default) is str and parameter.default != "")


def _is_chosen(parameter: Parameter, place: Place) -> bool:
    """Tell whether the counterexample had a plainer choice than to pass a text or a negative number."""
    default = parameter.default
    is_plain = not is_placeholder(default) and (default is None or (type_of(default) is int and default >= 0))
    return _is_option(parameter) or (is_plain and not place.is_part)


def covers_default(parameter: Parameter) -> bool:
    """Tell whether a parameter has no default, or its type plainly has the default among its values."""
    default = parameter.default
    if default is MISSING or parameter.annotation is MISSING:
        return default is MISSING
    return not is_placeholder(default) and _covers(parameter.annotation, default, parameter.scope)


def _covers(annotation: Any, value: Any, scope: Scope) -> bool:
    annotation = scope.resolve(annotation)
    kind, cls = type_of(annotation).__name__, type_of(value)
    if kind in ("UnionType", "_UnionGenericAlias"):
        return any([_covers(member, value, scope) for member in annotation.__args__])
    if kind == "_LiteralGenericAlias":
        return any([type_of(member) is cls and member == value for member in annotation.__args__])
    if cls is tuple:
        return not value and get_attribute(annotation, "__args__", ())[1:] == (...,)
    if annotation is not cls:
        return annotation is None and value is None
    if cls is int:
        return host.int_bits() is None or value.bit_length() < host.int_bits()
    if cls is str or cls is bytes:
        return draws_any_length() or len(value) <= (host.str_length() if cls is str else host.most_items())
    return value is None or cls in (bool, float) or hasattr(cls, "__members__")


def _any_positionals(parameter: Parameter, place: Place, declaration: Declaration | None) -> Any:
    if parameter.annotation is MISSING and declaration is not None:
        return declaration.any_argument(parameter, place, any_items)
    annotation = place.scope.resolve(parameter.annotation)
    return any_items(annotation, place) if unpacked(annotation) is MISSING else any_value(tuple[annotation], place)  # type: ignore[valid-type]


def _any_keywords(parameter: Parameter, place: Place) -> Any:
    keys = unpacked(place.scope.resolve(parameter.annotation))
    if keys is not MISSING:
        return any_value(keys, place)
    note("assumption", f"`**{place.name}` is empty")
    return {}


def call_with(function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """Make a call whose number of arguments may depend on the input."""
    if not keywords and not is_symbolic_run():
        return function(*arguments)
    return concretize(lambda count: function(*[arguments[at] for at in range(count)], **keywords), len(arguments))


def _any_argument(parameter: Parameter, place: Place, declaration: Declaration | None) -> Any:
    if parameter.annotation is not MISSING:
        return any_value(parameter.annotation, place)
    return any_untyped(place, "has no type") if declaration is None else declaration.any_argument(parameter, place)
