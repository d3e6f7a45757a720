"""Builds inputs that are functions."""

from typing import Any

from _prim import assume, draw_int, limit, note

from .draws import any_list, most_items
from .inputs import Place, any_item
from .spelling import sketch, spelled


def any_function(returns: Any, place: Place) -> Any:
    """Stand for any function that returns the annotated type: each call gives the next of the results drawn."""
    note("assumption", f"the function `{place.name}` only returns a value")
    most = most_items()
    results = any_list(draw_int(0, most), lambda: any_item(returns, place))
    calls = 0

    def function(*arguments: object, **keywords: object) -> Any:
        nonlocal calls
        if calls == most:
            limit(f"`{place.name}` is called more than {most} times, which is --max-items")
        assume(calls < len(results))  # A longer list of results covers this run.
        calls += 1
        return results[calls - 1]

    return spelled(function, lambda: f"(lambda *_, results={sketch(results)}, **__: results.pop(0))")
