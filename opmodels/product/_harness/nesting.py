"""Tells which types count against `--max-depth`: objects with fields, and aliases that name themselves."""

from typing import Any

from _prim import get_attribute, host, is_instance, type_of

from .instances import hides_state
from .registry import has_own_builder
from .signatures import Scope, constructor_parameters, quoted

_UNIONS = ("UnionType", "_UnionGenericAlias")


def is_too_deep(annotation: Any, place: Any) -> bool:
    return bool(place.depth >= host.most_depth()) and nests(annotation, place.scope)


def is_leaf(annotation: Any, scope: Scope) -> bool:
    annotation = scope.resolve(annotation)
    cls = get_attribute(annotation, "__origin__", annotation)
    if not is_instance(cls, type):
        return False
    return not any(nests(parameter.annotation, parameter.scope) for parameter in constructor_parameters(cls) or [])


def mentions(annotation: Any, alias: Any) -> bool:
    """`alias` is a `type` statement's, or a quoted name."""
    if annotation is alias or get_attribute(annotation, "__origin__", None) is alias:
        return True
    if quoted(annotation) is not None:
        return quoted(annotation) == quoted(alias)
    if is_instance(annotation, type) or type_of(annotation).__name__ == "_LiteralGenericAlias":
        return False
    return any(mentions(part, alias) for part in get_attribute(annotation, "__args__", ()))


def nests(annotation: Any, scope: Scope) -> bool:
    """Tell whether every value of a type is, or holds, something that counts."""
    if quoted(annotation) is not None:
        meant = scope.evaluate(quoted(annotation))
        return mentions(meant, annotation) or nests(meant, scope)
    kind = type_of(annotation).__name__
    origin = get_attribute(annotation, "__origin__", annotation)
    parts = get_attribute(annotation, "__args__", ())
    if type_of(origin).__name__ == "TypeAliasType":
        return mentions(origin.__value__, origin) or nests(origin.__value__, scope)
    if kind == "_AnnotatedAlias":
        return nests(origin, scope)
    if kind == "NewType":
        return nests(annotation.__supertype__, scope)
    if origin is tuple:
        return ... not in parts and any(nests(part, scope) for part in parts)
    if is_instance(origin, type):
        return _has_fields(origin)
    if kind in _UNIONS:
        return all(nests(part, scope) for part in parts)
    if type_of(origin).__name__ == "_SpecialForm" and kind != "_LiteralGenericAlias":
        return origin._name == "Self" or any(nests(part, scope) for part in parts)
    return False


def _has_fields(cls: Any) -> bool:
    """A date, a path or an enum is one value, as an int is. So is a subclass of one that adds nothing to build."""
    if hasattr(cls, "__members__") or hides_state(cls) or has_own_builder(cls):
        return False
    return constructor_parameters(cls) is not None or not issubclass(cls, (int, float, str, bytes))
