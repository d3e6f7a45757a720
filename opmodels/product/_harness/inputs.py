"""Builds one symbolic value that covers every value of an annotated type, within the run's bounds."""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    assume,
    concretize,
    draw_bool,
    draw_float,
    draw_int,
    get_attribute,
    host,
    is_instance,
    limit,
    load_model,
    note,
    type_of,
    unsupported,
)

from .._import.placeholders import unknown_input
from .draws import any_bytes, any_complex, any_distinct, any_int, any_list, any_str, is_replay, most_items
from .instances import any_instance, any_member, any_typed_dict
from .library_values import any_library_value, is_library_value
from .signatures import KEYWORD, VAR_KEYWORD, VAR_POSITIONAL, Parameter, Scope, Unreadable, constructor_parameters
from .spelling import remember, spell, spell_call, spell_class

_REQUIRED_LEVELS = 8
"""How far past `--max-depth` an object is still built when its type leaves no way to stop."""

_ABSTRACT: dict[str, Any] = {
    "Iterable": list,
    "Collection": list,
    "Container": list,
    "Sized": list,
    "Reversible": list,
    "Sequence": list,
    "MutableSequence": list,
    "Set": set,
    "MutableSet": set,
    "Mapping": dict,
    "MutableMapping": dict,
}
_SCALARS: dict[str, tuple[Any, ...]] = {
    "typing.SupportsInt": (int,),
    "typing.SupportsIndex": (int,),
    "typing.SupportsFloat": (int, float),
    "typing.SupportsAbs": (int, float),
    "typing.SupportsRound": (int, float),
    "typing.SupportsComplex": (complex,),
    "numbers.Integral": (int,),
    "numbers.Rational": (int,),
    "numbers.Real": (int, float),
    "numbers.Complex": (int, float, complex),
    "numbers.Number": (int, float, complex),
    "collections.abc.Hashable": (int, str),
}
_TRANSPARENT = ("Final", "ClassVar", "Required", "NotRequired", "ReadOnly")


class Place:
    """Where a value goes: the parameter that it is part of, and the number of objects around it."""

    def __init__(self, name: str, scope: Scope, depth: int = 0) -> None:
        self.name = name
        self.scope = scope
        self.depth = depth

    def deeper(self, name: str, scope: Scope) -> "Place":
        if self.depth >= host.most_depth() + _REQUIRED_LEVELS:
            limit(f"the type of `{self.name}` nests without end")
        return Place(name, scope, self.depth + 1)

    def lacks_values(self, why: str, unlike: Any = None) -> Any:
        if "." in self.name or self.name == "self":
            return _give_up(f"the input `{self.name}` {why}", unlike)
        advice = f"give it one, in the source or as in --args {self.name}:int"
        return _give_up(f"the parameter `{self.name}` {why}; {advice}", unlike)


def _give_up(detail: str, unlike: Any = None) -> Any:
    """Give up on building a value. A scan passes a placeholder, and gives up only where that is used."""
    if not host.uses_placeholders():
        unsupported(detail)
    return unknown_input(lambda: unsupported(detail), unlike)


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
            arguments += _any_items(parameter.annotation, place)
        elif parameter.kind == KEYWORD:
            keywords[parameter.name] = _any_argument(parameter, place)
        else:
            arguments.append(_any_argument(parameter, place))
    return arguments, keywords


def _leave_open(place: Place) -> None:
    """Rule out a proof about an object that takes its attributes from `**kwargs`, as `argparse.Namespace` does."""
    why = "has whatever attributes its maker gives it"
    if host.samples_untyped():
        host.tell_untyped_input()
    elif host.uses_placeholders():
        limit(f"the parameter `{place.name}` {why}, so only a sample was tried")
    else:
        place.lacks_values(why)


def call_with(function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """Make a call whose number of arguments may depend on the input."""
    return concretize(lambda count: function(*[arguments[at] for at in range(count)], **keywords), len(arguments))


def _any_argument(parameter: Parameter, place: Place) -> Any:
    if parameter.annotation is not MISSING:
        return any_value(parameter.annotation, place)
    if parameter.default is MISSING or not host.uses_placeholders():
        return _peer_or(place, lambda unlike: place.lacks_values("has no type", unlike))
    cls = type_of(parameter.default)
    if cls in (bool, int, float, str, bytes):
        note("assumption", f"`{place.name}` has the type of its default, {cls.__name__}")
        return any_value(cls, place)
    note("assumption", f"`{place.name}` has its default value")
    return parameter.default


def any_value(annotation: Any, place: Place) -> Any:
    if annotation is int:
        return any_int()
    if annotation is bool:
        return draw_bool()
    if annotation is float:
        return draw_float()
    if annotation is str:
        return any_str()
    if annotation is bytes:
        return any_bytes()
    if annotation is None or annotation is type_of(None):
        return None
    if is_instance(annotation, str):
        return any_value(place.scope.evaluate(annotation), place)
    if is_instance(annotation, type):
        return _any_of_class(annotation, None, place)
    return _any_of_form(annotation, place)


def one_of[T](alternatives: list[Any], make: Callable[[Any], T]) -> T:
    choice = draw_int(0, len(alternatives) - 1)
    for index in range(len(alternatives) - 1):
        if choice == index:
            return make(alternatives[index])
    return make(alternatives[-1])


def _any_of_form(form: Any, place: Place) -> Any:
    """Build from an annotation that is not a class."""
    if is_instance(form, Unreadable):
        return _give_up(form.detail)
    kind = type_of(form).__name__
    if kind == "UnionType":
        return _any_of_union(form.__args__, place)
    if kind == "ForwardRef":
        return any_value(form.__forward_arg__, place)
    if kind == "NewType":
        return any_value(form.__supertype__, place)
    if kind == "InitVar":
        return any_value(form.type, place)
    if kind == "TypeVar":
        return _any_of_variable(form, place)
    if kind == "TypeAliasType":
        return any_value(form.__value__, _within_alias(form, place, place.scope))
    origin = get_attribute(form, "__origin__", None)
    if origin is not None and hasattr(form, "__metadata__"):
        return any_value(origin, place)
    arguments: Any = get_attribute(form, "__args__", None)
    if is_instance(origin, type):
        return _any_of_class(origin, arguments, place)
    if type_of(origin).__name__ == "TypeAliasType":
        scope = Scope(place.scope.names, place.scope.owner, _bind(origin.__type_params__, arguments, place))
        return any_value(origin.__value__, _within_alias(origin, place, scope))
    typing = load_model("typing")
    if origin is typing.Union:
        return _any_of_union(arguments, place)
    if origin is typing.Literal:
        return one_of(list(arguments), lambda value: value)
    if origin is not None and any(origin is getattr(typing, name) for name in _TRANSPARENT):
        return any_value(arguments[0], place)
    if form is typing.LiteralString:
        return any_str()
    if form is typing.Self and place.scope.owner is not None:
        return any_value(place.scope.owner, place)
    if form is typing.Any:
        return _any_untyped(place, "has the type Any")
    return place.lacks_values(f"has the type {form!r}, of which no input can be built")


def _within_alias(alias: Any, place: Place, scope: Scope) -> Place:
    """An alias that names itself nests as objects do."""
    if _mentions(alias.__value__, alias):
        return place.deeper(place.name, scope)
    return Place(place.name, scope, place.depth)


def _mentions(annotation: Any, alias: Any) -> bool:
    if annotation is alias or get_attribute(annotation, "__origin__", None) is alias:
        return True
    return not is_instance(annotation, type) and any(
        _mentions(part, alias) for part in get_attribute(annotation, "__args__", ())
    )


def _any_untyped(place: Place, why: str) -> Any:
    """No finite choice covers every type. A scan tries ints to find failures, and a placeholder to find a proof."""
    if not host.uses_placeholders():
        return place.lacks_values(why)
    if host.samples_untyped():
        host.tell_untyped_input()
        return any_int()
    detail = f"the parameter `{place.name}` {why}, so only a sample was tried"
    return _peer_or(place, lambda unlike: unknown_input(lambda: limit(detail), unlike))


def _peer_or(place: Place, make_other: Callable[[Any], Any]) -> Any:
    """Split the operand of a comparison into instances of the receiver's class and all else, as most methods do."""
    peer = place.scope.peer
    if peer is not None and draw_bool():
        note("assumption", f"`{place.name}` is not of a subclass of {peer.__name__}")
        return any_value(peer, Place(place.name, Scope(place.scope.names, peer), place.depth))
    return make_other(peer)


def _any_of_variable(variable: Any, place: Place) -> Any:
    known = place.scope.variables.get(variable)
    if known is not None:
        return any_value(known[0], Place(place.name, known[1], place.depth))
    if variable.__constraints__:
        # One choice serves every use of the variable in the signature.
        choices = place.scope.choices
        if variable not in choices:
            choices[variable] = draw_int(0, len(variable.__constraints__) - 1)
        return concretize(lambda at: any_value(variable.__constraints__[at], place), choices[variable])
    if variable.__bound__ is not None:
        return any_value(variable.__bound__, place)
    note("assumption", f"the type variable {variable.__name__} is int")
    return any_int()


def _bind(variables: Any, arguments: Any, place: Place) -> dict[Any, Any]:
    pairs = zip(variables, arguments or (), strict=False)
    return {variable: (argument, place.scope) for variable, argument in pairs}


def _any_of_union(members: Any, place: Place) -> Any:
    alternatives = [member for member in members if not _is_too_deep(member, place)]
    # Where every member is an object, as in a syntax tree, the leaves end the nesting.
    alternatives = alternatives or [member for member in members if _is_leaf(member, place)] or list(members)
    # The first alternative is the one that a counterexample shrinks to.
    if type_of(None) in alternatives:
        alternatives.remove(type_of(None))
        alternatives.insert(0, None)
    return one_of(alternatives, lambda member: any_value(member, place))


def _is_too_deep(annotation: Any, place: Place) -> bool:
    return bool(place.depth >= host.most_depth()) and _nests(annotation, place)


def _is_leaf(annotation: Any, place: Place) -> bool:
    if is_instance(annotation, str) or type_of(annotation).__name__ == "ForwardRef":
        annotation = place.scope.evaluate(get_attribute(annotation, "__forward_arg__", annotation))
    cls = get_attribute(annotation, "__origin__", annotation)
    if not is_instance(cls, type):
        return False
    parameters = constructor_parameters(cls) or []
    return not any(_nests(parameter.annotation, Place(place.name, parameter.scope)) for parameter in parameters)


def _nests(annotation: Any, place: Place) -> bool:
    """Tell whether every value of a type is, or holds, an object that counts against `--max-depth`."""
    kind = type_of(annotation).__name__
    if is_instance(annotation, str) or kind == "ForwardRef":
        return _nests(place.scope.evaluate(get_attribute(annotation, "__forward_arg__", annotation)), place)
    origin = get_attribute(annotation, "__origin__", annotation)
    if type_of(origin).__name__ == "TypeAliasType":
        return _mentions(origin.__value__, origin) or _nests(origin.__value__, place)
    parts = get_attribute(annotation, "__args__", ())
    if origin is tuple:
        return ... not in parts and any(_nests(part, place) for part in parts)
    if is_instance(origin, type):
        is_library = origin.__module__ in ("builtins", "collections", "collections.abc", "numbers", "typing")
        return not is_library and not hasattr(origin, "__members__")
    if kind == "UnionType" or origin is load_model("typing").Union:
        return all(_nests(part, place) for part in parts)
    return annotation is load_model("typing").Self


def _any_size(items: Any, place: Place) -> int:
    if any(item is not MISSING and _is_too_deep(item, place) for item in items):
        return 0
    return draw_int(0, most_items())


def _any_item(annotation: Any, place: Place) -> Any:
    if annotation is MISSING:
        return _any_untyped(place, "does not say what type its items have")
    return any_value(annotation, place)


def _any_items(annotation: Any, place: Place) -> list[Any]:
    return any_list(_any_size((annotation,), place), lambda: _any_item(annotation, place))


def _any_entries(key: Any, value: Any, place: Place) -> dict[Any, Any]:
    return any_distinct(_any_size((key, value), place), lambda: _any_item(key, place), lambda: _any_item(value, place))


def _any_of_class(cls: Any, arguments: Any, place: Place) -> Any:
    """Build from a class. `arguments` are those in its brackets, or `None`."""
    first = arguments[0] if arguments else MISSING
    second = arguments[1] if arguments and len(arguments) > 1 else MISSING
    if cls is list:
        return _any_items(first, place)
    if cls is tuple:
        if arguments is None or second is ...:
            return tuple(_any_items(first, place))
        return tuple([any_value(argument, place) for argument in arguments])
    if cls is dict:
        return _any_entries(first, second, place)
    if cls is set or cls is frozenset:
        return cls(list(_any_entries(first, None, place)))
    if cls is complex:
        return any_complex()
    if cls is bytearray:
        return bytearray(any_bytes())
    if cls is range:
        step = any_int()
        return range(any_int(), any_int(), 1 if step == 0 else step)
    if cls is slice:
        note("assumption", f"the parts of the slice `{place.name}` are ints or None")
        return slice(*[_any_of_union((type_of(None), int), place) for _ in range(3)])
    if cls is type and is_instance(first, type) and first.__module__ != "typing":
        note("assumption", f"`{place.name}` is the class {first.__name__}, not a subclass")
        return first
    if cls is object or (cls.__module__ == "typing" and cls.__name__ == "Any"):
        return _any_untyped(place, f"has the type {cls.__name__}")
    scalars = _SCALARS.get(f"{cls.__module__}.{cls.__name__}")
    if scalars is not None:
        note("assumption", f"a {cls.__name__} is of type {' or '.join([scalar.__name__ for scalar in scalars])}")
        return _any_of_union(scalars, place)
    if cls.__module__ in ("collections", "collections.abc", "_collections_abc"):
        return _any_collection(cls, arguments, first, second, place)
    if hasattr(cls, "__members__"):
        return any_member(cls)
    if is_library_value(cls):
        return any_library_value(cls, first, place)
    variables = _bind(get_attribute(cls, "__parameters__", ()), arguments, place) if arguments else {}
    if hasattr(cls, "__required_keys__"):
        return any_typed_dict(cls, variables, place)
    return any_instance(cls, variables, place)


def _any_collection(cls: Any, arguments: Any, first: Any, second: Any, place: Place) -> Any:
    name = cls.__name__
    if name in _ABSTRACT:
        note("assumption", f"a {name} in `{place.name}` is a {_ABSTRACT[name].__name__}")
        return _any_of_class(_ABSTRACT[name], arguments, place)
    contents: Any
    if name == "Callable":
        return any_function(arguments[-1] if arguments else MISSING, place)
    if name == "Generator":
        note("assumption", f"a Generator in `{place.name}` runs over a list")
        contents = _any_items(first, place)
        generator = (item for item in contents)
        return remember(generator, f"(item for item in {spell(contents)})") if is_replay() else generator
    if name == "Iterator":
        note("assumption", f"an Iterator in `{place.name}` runs over a list")
        contents = _any_items(first, place)
        return remember(iter(contents), f"iter({spell(contents)})") if is_replay() else iter(contents)
    if name == "deque":
        note("assumption", f"a deque in `{place.name}` has no maxlen")
        contents = [_any_items(first, place)]
    elif name == "OrderedDict":
        contents = [_any_entries(first, second, place)]
    elif name == "Counter":
        contents = [_any_entries(first, int, place)]
    elif name == "defaultdict" and get_attribute(second, "__origin__", second) in (int, float, str, list, set, dict):
        factory = get_attribute(second, "__origin__", second)
        note("assumption", f"the factory of a defaultdict in `{place.name}` is {factory.__name__}")
        contents = [factory, _any_entries(first, second, place)]
    else:
        return place.lacks_values(f"has the type {name}, of which no input can be built")
    value = cls(*contents)
    return remember(value, spell_call(spell_class(cls), contents, {})) if is_replay() else value


def any_function(returns: Any, place: Place) -> Any:
    """Stand for any function that returns the annotated type: each call gives the next of the results drawn."""
    note("assumption", f"the function `{place.name}` only returns a value")
    most = most_items()
    results = any_list(draw_int(0, most), lambda: _any_item(returns, place))
    expression = f"(lambda *_, results={spell(results)}, **__: results.pop(0))" if is_replay() else ""
    calls = 0

    def function(*arguments: object, **keywords: object) -> Any:
        nonlocal calls
        if calls == most:
            limit(f"`{place.name}` is called more than {most} times, which is --max-items")
        assume(calls < len(results))  # A longer list of results covers this run.
        calls += 1
        return results[calls - 1]

    return remember(function, expression) if is_replay() else function
