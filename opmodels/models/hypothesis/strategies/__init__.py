"""Strategies. One that is not listed here is unsupported, by name, when a test draws from it."""

from typing import Any

from _prim import get_attribute, load_model, unsupported

from ..._lazy import left_out

_PARTS = {
    "_base": "DataObject DrawFn SearchStrategy composite data deferred just none nothing one_of recursive shared",
    "_collections": "dictionaries fixed_dictionaries frozensets iterables lists permutations sampled_from sets tuples",
    "_numbers": "booleans complex_numbers decimals floats fractions integers",
    "_others": "dates datetimes ip_addresses random_module randoms timedeltas times uuids",
    "_texts": "binary characters from_regex text",
    "_types": "builds from_type register_type_strategy",
}
_LEFT_OUT = ("emails", "functions", "runner", "slices", "timezone_keys", "timezones")


def __getattr__(name: str) -> Any:
    for part, names in _PARTS.items():
        if name in names.split():
            return get_attribute(load_model("hypothesis.strategies." + part), name)
    if name == "__all__":
        return [*" ".join(_PARTS.values()).split(), *_LEFT_OUT]
    if name in _LEFT_OUT:
        strategy = load_model("hypothesis.strategies._base").SearchStrategy
        return lambda *arguments, **keywords: strategy(lambda: unsupported(f"Hypothesis's strategy `{name}`"))
    return left_out("hypothesis.strategies", name)
