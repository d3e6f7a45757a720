"""`in`, for a container that has no `__contains__`."""

from typing import Any

from _prim import DONE, SKIP, same, step


def occurs_in(wanted: Any, iterator: Any) -> bool:
    # A `for` would call the iterator's `__iter__`, which it need not have.
    while (item := step(iterator)) is not DONE:
        if item is not SKIP and same(item, wanted):
            return True
    return False
