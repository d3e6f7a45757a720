"""Builds the arguments of a call from its parameters."""

from typing import Any

from _prim import MISSING, concretize, host, limit, note, type_of

from .inputs import Place, any_items, any_value, peer_or
from .signatures import KEYWORD, VAR_KEYWORD, VAR_POSITIONAL, Parameter


def any_arguments(parameters: list[Parameter], outer: Place | None = None) -> tuple[list[Any], dict[str, Any]]:
    """Build the arguments of a call. Those of a constructor are inside the place `outer`."""
    arguments: list[Any] = []
    keywords = {}
    for parameter in parameters:
        if outer is None:
            place = Place(parameter.name, parameter.scope)
        else:
            place = outer.deeper(f"{outer.name}.{parameter.name}", parameter.scope)
        if parameter.kind == VAR_KEYWORD and outer is not None and len(parameters) == 1:
            _leave_open(outer)
        elif parameter.kind == VAR_KEYWORD:
            note("assumption", f"`**{place.name}` is empty")
        elif parameter.kind == VAR_POSITIONAL:
            arguments += any_items(parameter.annotation, place)
        elif parameter.kind == KEYWORD:
            keywords[parameter.name] = _any_argument(parameter, place)
        else:
            arguments.append(_any_argument(parameter, place))
    return arguments, keywords


def _leave_open(place: Place) -> None:
    """Rule out a proof about an object that takes its attributes from `**kwargs`, as `argparse.Namespace` does."""
    if host.samples_untyped():
        host.tell_untyped_input()
    else:
        limit(f"the parameter `{place.name}` has whatever attributes its maker gives it, so only a sample was tried")


def call_with(function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """Make a call whose number of arguments may depend on the input."""
    return concretize(lambda count: function(*[arguments[at] for at in range(count)], **keywords), len(arguments))


def _any_argument(parameter: Parameter, place: Place) -> Any:
    if parameter.annotation is not MISSING:
        return any_value(parameter.annotation, place)
    if parameter.default is MISSING:
        return peer_or(place, lambda unlike: place.lacks_values("has no type", unlike))
    cls = type_of(parameter.default)
    if cls in (bool, int, float, str, bytes):
        note("assumption", f"`{place.name}` has the type of its default, {cls.__name__}")
        return any_value(cls, place)
    note("assumption", f"`{place.name}` has its default value")
    return parameter.default
