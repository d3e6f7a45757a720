"""Inputs of the builtin classes, and of their subclasses that have no constructor."""

from typing import Any

from _prim import MISSING, draw_bool, draw_float, get_attribute, instance_dict, is_instance, note, subclasses, type_of

from .._harness.draws import any_bytes, any_complex, any_int, any_str
from .._harness.inputs import Place, any_entries, any_items, any_of_union, any_value, argument, one_of
from .._harness.instances import construct, hides_state
from .._harness.registry import is_users
from .._harness.signatures import constructor_parameters, scope_of, unpacked
from .._harness.untyped import any_untyped


def _any_tuple(cls: Any, arguments: Any, place: Place) -> tuple[Any, ...]:
    return tuple(_any_parts(arguments, place))


def _any_parts(arguments: Any, place: Place) -> list[Any]:
    if arguments is None or argument(arguments, 1) is ...:
        return any_items(argument(arguments, 0), place)
    parts = []
    for index, part in enumerate(arguments):
        starred = unpacked(place.scope.resolve(part))
        if starred is MISSING:
            parts.append(any_value(part, place.within(f"[{index}]")))
        elif get_attribute(starred, "__origin__", None) is tuple:
            parts += _any_parts(starred.__args__, place)
        else:
            note("assumption", f"the type variable {starred.__name__} stands for ints")
            parts += any_items(int, place)
    return parts


def _any_set(cls: Any, arguments: Any, place: Place) -> Any:
    return cls(list(any_entries(argument(arguments, 0), None, place)))


def _any_range(cls: Any, arguments: Any, place: Place) -> range:
    step = any_int()
    return range(any_int(), any_int(), 1 if step == 0 else step)


def _any_slice(cls: Any, arguments: Any, place: Place) -> slice:
    note("assumption", f"the parts of the slice `{place.name}` are ints or None")
    return slice(*[any_of_union((type_of(None), int), place) for _ in range(3)])


def _any_view(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a memoryview in `{place.name}` is of a whole bytes object")
    return construct(cls, [any_bytes()], {})


def _any_class(cls: Any, arguments: Any, place: Place) -> Any:
    base = place.scope.resolve(argument(arguments, 0))
    if type_of(base).__name__ == "TypeVar" and base.__bound__ is not None:
        base = place.scope.resolve(base.__bound__)
    is_union = type_of(base).__name__ in ("UnionType", "_UnionGenericAlias")
    bases = [place.scope.resolve(member) for member in base.__args__] if is_union else [base]
    if not all(is_instance(member, type) and member.__module__ != "typing" for member in bases):
        return place.lacks_values("is a class of no particular kind")
    choices = [choice for member in bases for choice in _family(member)]
    note("assumption", f"`{place.name}` is the class {' or '.join([choice.__name__ for choice in choices])}")
    return one_of(choices, lambda choice: choice)


def _family(cls: Any) -> list[Any]:
    heirs = [heir for heir in subclasses(cls) if "<locals>" not in heir.__qualname__] if is_users(cls) else []
    return list(dict.fromkeys([cls] + [member for heir in heirs for member in _family(heir)]))


def _heir_builder(base: Any) -> Any:
    def build(cls: Any, arguments: Any, place: Place) -> Any:
        if hasattr(cls, "__members__") or hasattr(cls, "__required_keys__") or constructor_parameters(cls) is not None:
            return MISSING
        if base is BaseException:
            note("assumption", f"the exception `{place.name}` has one argument, a str")
            return construct(cls, [any_str()], {})
        if base in (int, float, str, bytes):
            return construct(cls, [any_value(base, place)], {})
        if base is not next(filter(hides_state, cls.__mro__)):
            return MISSING
        return construct(cls, [any_value(_as_inherited(cls, base), place.deeper(place.name, scope_of(cls)))], {})

    return build


def _as_inherited(cls: Any, base: Any) -> Any:
    """Find `list[int]` for `list` in `class Row(list[int])`."""
    for ancestor in cls.__mro__:
        for written in instance_dict(ancestor).get("__orig_bases__", ()):
            if get_attribute(written, "__origin__", None) is base:
                return written
    return base


BUILDERS: dict[str, Any] = {
    "NoneType": lambda *_: None,
    "ellipsis": lambda *_: ...,
    "bool": lambda *_: draw_bool(),
    "int": lambda *_: any_int(),
    "float": lambda *_: draw_float(),
    "complex": lambda *_: any_complex(),
    "str": lambda *_: any_str(),
    "bytes": lambda *_: any_bytes(),
    "bytearray": lambda *_: bytearray(any_bytes()),
    "memoryview": _any_view,
    "list": lambda cls, arguments, place: any_items(argument(arguments, 0), place),
    "dict": lambda cls, arguments, place: any_entries(argument(arguments, 0), argument(arguments, 1), place),
    "tuple": _any_tuple,
    "set": _any_set,
    "frozenset": _any_set,
    "range": _any_range,
    "slice": _any_slice,
    "type": _any_class,
    "object": lambda cls, arguments, place: any_untyped(place, "has the type object"),
}
HEIR_BUILDERS = {
    base.__name__: _heir_builder(base)
    for base in (int, float, str, bytes, list, tuple, dict, set, frozenset, BaseException)
}
