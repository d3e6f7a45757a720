"""Strategies that are inferred from types. Where Hypothesis would also try other classes, an assumption says so."""

import typing
from collections import abc
from typing import Any

from _prim import MISSING, get_attribute, is_instance, load_model, lookup, note, type_of, unsupported

from ....product._contracts.shapes import is_function, shape_of, written_function
from ....product._harness.registry import is_users
from ._base import SearchStrategy, check, defines_strategy, draw, just, nested, none, one_of
from ._collections import dictionaries, fixed_dictionaries, frozensets, lists, sampled_from, sets, tuples

_BY_NAME = {
    "builtins.bool": "booleans",
    "builtins.bytes": "binary",
    "builtins.complex": "complex_numbers",
    "builtins.float": "floats",
    "builtins.int": "integers",
    "builtins.str": "text",
    "datetime.date": "dates",
    "datetime.datetime": "datetimes",
    "datetime.time": "times",
    "datetime.timedelta": "timedeltas",
    "decimal.Decimal": "decimals",
    "fractions.Fraction": "fractions",
    "uuid.UUID": "uuids",
}
_NARROWED: dict[Any, Any] = {
    abc.Iterable: list,
    abc.Collection: list,
    abc.Sequence: list,
    abc.MutableSequence: list,
    abc.Set: set,
    abc.MutableSet: set,
    abc.Mapping: dict,
    abc.MutableMapping: dict,
}
_registered: dict[Any, Any] = {}


def register_type_strategy(custom_type: Any, strategy: Any) -> None:
    _registered[custom_type] = strategy


def hints_of(target: Any) -> dict[str, Any]:
    """Give the types of a callable's parameters."""
    if not is_instance(target, type):
        return typing.get_type_hints(written_function(get_attribute(target, "__func__", target)), include_extras=True)
    hints = typing.get_type_hints(target, include_extras=True)
    for name in ("__new__", "__init__"):
        if is_function(get_attribute(target, name)):
            hints |= hints_of(get_attribute(target, name))
    return hints


def _parameters(target: Any) -> tuple[list[str], list[str], dict[str, Any]]:
    """Give the names that a call takes by position, those that it takes in any way, and the defaults."""
    fields = get_attribute(target, "__pydantic_fields__", None) if is_instance(target, type) else None
    if fields is not None:
        unsupported("inferring the arguments of a pydantic model, whose validators Hypothesis does not know")
    shape = shape_of(target)
    return list(shape.positional), [*shape.positional, *shape.keyword_only], shape.defaults


@defines_strategy
def builds(target: Any, /, *args: Any, **kwargs: Any) -> Any:
    check(callable(target), "the first argument of builds() must be callable")
    is_complete = is_instance(target, type) and lookup(target, "__pydantic_fields__") is not MISSING
    if is_complete:
        missing = [name for name, field in target.model_fields.items() if field.is_required()]
        is_complete = all([(target.model_fields[name].alias or name) in kwargs for name in missing])
    positional, names, defaults = ([], [], {}) if is_complete else _parameters(target)
    wanted = [name for name in names if name not in (*positional[: len(args)], *kwargs, *defaults)]
    wanted += [name for name, strategy in kwargs.items() if strategy is ...]
    if wanted:
        if hasattr(target, "__attrs_attrs__") and any([field.validator for field in target.__attrs_attrs__]):
            unsupported("inferring the arguments of an attrs class from its validators")
        hints = hints_of(target)
        check(all([name in hints for name in kwargs if name in wanted]), "there is no type to infer a strategy from")
        kwargs = kwargs | {name: from_type(hints[name]) for name in wanted if name in hints}
    return target(*[draw(strategy) for strategy in args], **{name: draw(kwargs[name]) for name in kwargs})


def from_type(thing: Any) -> SearchStrategy:
    return SearchStrategy(lambda: draw(_resolve(thing)))


def _resolve(thing: Any) -> Any:
    origin, arguments = typing.get_origin(thing), typing.get_args(thing)
    if origin is None and thing in _registered:
        strategy = _registered[thing]
        return strategy if is_instance(strategy, SearchStrategy) else strategy(thing)
    if thing is None or thing is type(None):
        return none()
    if origin is typing.Literal:
        return sampled_from(arguments)
    if origin is typing.Union or type_of(thing).__name__ == "UnionType":
        return one_of([from_type(member) for member in arguments])
    if origin is typing.Annotated:
        return _annotated(arguments[0], arguments[1:])
    if origin in (typing.Required, typing.NotRequired, typing.Final):
        return from_type(arguments[0])
    if type_of(thing).__name__ in ("NewType", "TypeAliasType"):
        inner = thing.__value__ if type_of(thing).__name__ == "TypeAliasType" else thing.__supertype__
        return SearchStrategy(lambda: nested(thing, lambda: draw(from_type(inner))))
    if origin is not None and origin not in _registered:
        return _container(thing, origin, arguments)
    return _of_class(thing) if is_instance(thing, type) else _give_up(thing)


def _give_up(thing: Any) -> Any:
    unsupported(f"Hypothesis's strategy `from_type` for {get_attribute(thing, '__name__', None) or repr(thing)}")


def _annotated(base: Any, metadata: tuple[Any, ...]) -> Any:
    for item in metadata[::-1]:
        if is_instance(item, SearchStrategy):
            return item
    if any([type_of(item).__module__.partition(".")[0] in ("annotated_types", "pydantic") for item in metadata]):
        unsupported("Hypothesis's strategy `from_type` for a type with constraints")
    return from_type(base)


def _container(thing: Any, origin: Any, arguments: tuple[Any, ...]) -> Any:
    if origin in _NARROWED:
        note("assumption", f"from_type() gives only a {_NARROWED[origin].__name__} for a {origin.__name__}")
        origin = _NARROWED[origin]
    if not arguments or origin not in (list, set, frozenset, dict, tuple):
        return _give_up(thing)
    if origin is tuple:
        return lists(from_type(arguments[0])).map(tuple) if ... in arguments else tuples(*map(from_type, arguments))
    makers: dict[Any, Any] = {list: lists, set: sets, frozenset: frozensets, dict: dictionaries}
    return makers[origin](*map(from_type, arguments))


def _of_class(cls: Any) -> Any:
    name = _BY_NAME.get(f"{cls.__module__}.{cls.__qualname__}")
    if name is not None:
        return get_attribute(load_model("hypothesis.strategies"), name)()
    if any([is_instance(other, type) and issubclass(other, cls) for other in _registered]):
        return one_of(
            [from_type(other) for other in _registered if is_instance(other, type) and issubclass(other, cls)]
        )
    if hasattr(cls, "__members__"):
        return sampled_from(cls)
    if not is_users(cls) or get_attribute(cls, "__abstractmethods__", None) or get_attribute(cls, "__parameters__", ()):
        return _give_up(cls)
    hints = hints_of(cls)
    if typing.is_typeddict(cls):
        extras = {name: from_type(hints[name]) for name in hints if name in cls.__optional_keys__}
        required = {name: from_type(hints[name]) for name in hints if name not in extras}
        strategy = fixed_dictionaries(required, optional=extras)
    else:
        _, names, defaults = _parameters(cls)
        optional = [name for name in names if name in defaults and name in hints]
        strategy = builds(cls, **{name: just(defaults[name]) | from_type(hints[name]) for name in optional})
    return SearchStrategy(lambda: nested(cls, lambda: draw(strategy)))
