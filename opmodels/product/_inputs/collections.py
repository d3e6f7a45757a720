"""Inputs of the classes of `collections` and `collections.abc`. An interface is narrowed to one class that has it."""

from typing import Any

from _prim import MISSING, get_attribute, note

from .._harness.callbacks import any_function
from .._harness.inputs import Place, any_entries, any_item, any_items, any_of_class, any_of_union, argument
from .._harness.instances import construct
from .._harness.spelling import sketch, spelled

_FACTORIES = (bool, int, float, str, bytes, list, tuple, set, dict)


def _taken_as(builtin: Any) -> Any:
    def build(cls: Any, arguments: Any, place: Place) -> Any:
        article = "an" if cls.__name__[0] in "AEIOU" else "a"
        note("assumption", f"{article} {cls.__name__} in `{place.name}` is a {builtin.__name__}")
        return any_of_class(builtin, arguments, place)

    return build


def _any_hashable(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", "a Hashable is of type int or str")
    return any_of_union((int, str), place)


def _any_generator(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a Generator in `{place.name}` runs over a list")
    items = any_items(argument(arguments, 0), place)
    return spelled(construct(_generate, [items], {}), lambda: f"(item for item in {sketch(items)})")


def _generate(items: list[Any]) -> Any:
    return (item for item in items)


def _any_awaitable(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"awaiting `{place.name}` gives a value at once")
    result = any_item(arguments[-1] if arguments else MISSING, place)
    return spelled(construct(_give, [result], {}), lambda: f"__import__('asyncio').sleep(0, {sketch(result)})")


async def _give(result: Any) -> Any:
    return result


def _any_iterator(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"an Iterator in `{place.name}` runs over a list")
    return construct(iter, [any_items(argument(arguments, 0), place)], {})


def _any_deque(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a deque in `{place.name}` has no maxlen")
    return construct(cls, [any_items(argument(arguments, 0), place)], {})


def _any_ordered_dict(cls: Any, arguments: Any, place: Place) -> Any:
    return construct(cls, [any_of_class(dict, arguments, place)], {})


def _any_chain_map(cls: Any, arguments: Any, place: Place) -> Any:
    note("assumption", f"a ChainMap in `{place.name}` has one map")
    return _any_ordered_dict(cls, arguments, place)


def _any_counter(cls: Any, arguments: Any, place: Place) -> Any:
    return construct(cls, [any_entries(argument(arguments, 0), int, place)], {})


def _any_default_dict(cls: Any, arguments: Any, place: Place) -> Any:
    values = place.scope.resolve(argument(arguments, 1))
    factory = get_attribute(values, "__origin__", values)
    if factory is MISSING or factory not in _FACTORIES:
        return place.lacks_values("has the type defaultdict, and its values do not tell its factory")
    note("assumption", f"the factory of a defaultdict in `{place.name}` is {factory.__name__}")
    return construct(cls, [factory, any_of_class(dict, arguments, place)], {})


BUILDERS: dict[str, Any] = {
    **dict.fromkeys(("Iterable", "Collection", "Container", "Sized", "Reversible"), _taken_as(list)),
    **dict.fromkeys(("Sequence", "MutableSequence"), _taken_as(list)),
    **dict.fromkeys(("Set", "MutableSet"), _taken_as(set)),
    **dict.fromkeys(("Mapping", "MutableMapping"), _taken_as(dict)),
    **dict.fromkeys(("Buffer", "ByteString"), _taken_as(bytes)),
    "Hashable": _any_hashable,
    "Callable": lambda cls, arguments, place: any_function(arguments[-1] if arguments else MISSING, place),
    "Awaitable": _any_awaitable,
    "Coroutine": _any_awaitable,
    "Generator": _any_generator,
    "Iterator": _any_iterator,
    "deque": _any_deque,
    "OrderedDict": _any_ordered_dict,
    "ChainMap": _any_chain_map,
    "Counter": _any_counter,
    "defaultdict": _any_default_dict,
}
