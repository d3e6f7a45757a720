"""Containers. They have up to `--max-items` items, or as many as they must have."""

from collections.abc import Callable
from typing import Any

from _prim import assume, bounds, build_list, draw_bool, draw_int, host, is_instance, note, set_slot

from ....product._harness.spelling import is_spelled, remember, sketch
from .._spelling import explain
from ._base import SearchStrategy, check, defines_strategy, draw, require


def size_range(min_size: Any, max_size: Any, most: int) -> tuple[int, int]:
    """Give concrete ends for a size, whose own may depend on the input."""
    check(min_size >= 0 and (max_size is None or min_size <= max_size), "min_size must be from 0 to max_size")
    least = max(bounds(min_size)[0] or 0, 0)
    allowed = None if max_size is None else bounds(max_size)[1]
    if least > most:
        if allowed != least:
            note("assumption", f"a strategy whose min_size is {least}, beyond the bounds, has just that size")
        return least, least
    return least, most if allowed is None else min(allowed, most)


def _any_size(min_size: Any, max_size: Any) -> int:
    least, most = size_range(min_size, max_size, host.most_items())
    size = draw_int(least, most)
    assume(min_size <= size and (max_size is None or size <= max_size))  # The rest is beyond the printed bound.
    return size


def _distinct(elements: Any, min_size: Any, max_size: Any, keys: tuple[Callable[[Any], Any], ...]) -> list[Any]:
    seen: list[dict[Any, None]] = [{} for _ in keys]

    def make(position: int) -> Any:
        item = draw(elements)
        for key, known in zip(keys, seen):
            name = key(item)
            require(name not in known)
            known[name] = None
        return item

    return build_list(_any_size(min_size, max_size), make)


@defines_strategy
def lists(
    elements: Any, *, min_size: int = 0, max_size: Any = None, unique_by: Any = None, unique: bool = False
) -> Any:
    check(is_instance(elements, SearchStrategy), "the elements of a list must be a strategy")
    check(not unique or unique_by is None, "give either unique or unique_by")
    keys = (_itself,) if unique else () if unique_by is None else (unique_by,) if callable(unique_by) else unique_by
    return _distinct(elements, min_size, max_size, keys)


def _itself(item: Any) -> Any:
    return item


def sets(elements: Any, *, min_size: int = 0, max_size: Any = None) -> SearchStrategy:
    return lists(elements, min_size=min_size, max_size=max_size, unique=True).map(set)


def frozensets(elements: Any, *, min_size: int = 0, max_size: Any = None) -> SearchStrategy:
    return lists(elements, min_size=min_size, max_size=max_size, unique=True).map(frozenset)


class PrettyIter:
    def __init__(self, values: list[Any]) -> None:
        self._items = iter(values)
        if is_spelled():
            explain(values)
            set_slot(remember(self, f"iter({sketch(values)})"), ".is spelled", True)

    def __iter__(self) -> Any:
        return self._items

    def __next__(self) -> Any:
        return next(self._items)


def iterables(elements: Any, **options: Any) -> SearchStrategy:
    return lists(elements, **options).map(PrettyIter)


@defines_strategy
def tuples(*args: Any) -> tuple[Any, ...]:
    return tuple([draw(strategy) for strategy in args])


def dictionaries(keys: Any, values: Any, *, dict_class: Any = dict, min_size: int = 0, max_size: Any = None) -> Any:
    pairs = lists(tuples(keys, values), min_size=min_size, max_size=max_size, unique_by=lambda pair: pair[0])
    return pairs.map(dict_class)


@defines_strategy
def fixed_dictionaries(mapping: Any, *, optional: Any = None) -> Any:
    check(not any([key in mapping for key in optional or ()]), "a key cannot be both required and optional")
    if len(mapping) + len(optional or ()) > 1:
        note("assumption", "fixed_dictionaries() has its keys in the order in which they are given")
    result = type(mapping)()
    for key, strategy in mapping.items():
        result[key] = draw(strategy)
    for key, strategy in (optional or {}).items():
        if draw_bool():
            result[key] = draw(strategy)
    return result


def sampled_from(elements: Any) -> SearchStrategy:
    is_enum = is_instance(elements, type) and hasattr(elements, "__members__")

    def make() -> Any:
        check(is_enum or not is_instance(elements, (set, frozenset)), "a set has no order to sample in")
        items: Any = elements if is_instance(elements, (range, str, bytes, list, tuple)) else list(elements)
        if is_enum and any([base.__name__ == "Flag" and base.__module__ == "enum" for base in elements.__mro__]):
            return _any_flags(elements, items)
        check(len(items) > 0, "there is nothing to sample from")
        return items[_any_position(len(items))]

    strategy = SearchStrategy(make)
    set_slot(strategy, ".samples", elements)
    return strategy


def _any_position(length: int) -> int:
    position = draw_int(0, bounds(length)[1] - 1)
    assume(position < length)  # The length may depend on the input, and is not zero.
    return position


def _any_flags(cls: Any, members: list[Any]) -> Any:
    combined = cls(0)
    for member in members:
        if draw_bool():
            combined |= member
    return combined


@defines_strategy
def permutations(values: Any) -> list[Any]:
    check(not is_instance(values, (set, frozenset)), "a set has no order to permute")
    items = list(values)
    for start in range(len(items) - 1):
        other = start + _any_position(len(items) - start)
        items[start], items[other] = items[other], items[start]
    return items
