"""Lets a condition look at the items of an iterator, and leaves them for the code that the iterator is meant for."""

from collections.abc import Iterator
from typing import Any

from _prim import MISSING, advance, lookup, type_of

from .._harness.rendering import is_unknown_input
from .base import Names


class Recording:
    """The items that conditions have taken from one iterator."""

    def __init__(self, source: Iterator[Any]) -> None:
        self.source = source
        self.items: list[Any] = []
        self.is_read = False

    def replay(self) -> Iterator[Any]:
        position = 0
        while True:
            if position == len(self.items):
                self.is_read = True
                item = advance(self.source, MISSING)
                if item is MISSING:
                    return
                self.items.append(item)
            yield self.items[position]
            position += 1

    def rest(self) -> Iterator[Any]:
        """Give an iterator that has every item still."""
        return self.replay() if self.is_read else self.source


def is_bare_iterator(value: Any) -> bool:
    """Tell an iterator that has nothing to offer but its items. A file has, and so may an object of the user's."""
    if is_unknown_input(value):
        return False
    cls = type_of(value)
    return lookup(cls, "__next__") is not MISSING and cls.__module__ in ("builtins", "itertools")


def viewed(names: Names, reads: tuple[str, ...], recordings: dict[str, Recording]) -> Names:
    """Give a condition its own pass over each iterator that it reads."""
    for name in reads:
        if name in names and is_bare_iterator(names[name]):
            if name not in recordings:
                recordings[name] = Recording(names[name])
            names = names | {name: recordings[name].replay()}
    return names
