"""`groupby`. It shares one item of lookahead with the group that it last gave out."""

from typing import Any

from _prim import DONE, MISSING, SKIP, iterate, same, step

from .stepper import Stepper

__name__ = "itertools"


class groupby(Stepper):
    def _start(self, iterable: Any, key: Any = None) -> None:
        self._source = iterate(iterable)
        self._key_of = key
        self._waiting = False
        self._item: Any = MISSING
        self._key: Any = MISSING
        self._group_key: Any = MISSING
        self._turn = 0

    def _look_ahead(self) -> Any:
        """Make sure that an item is waiting, and return `None`; or return `SKIP` or `DONE`."""
        if self._waiting:
            return None
        item = step(self._source)
        if item is DONE or item is SKIP:
            return item
        self._key = item if self._key_of is None else self._key_of(item)
        self._item = item
        self._waiting = True
        return None

    def __step__(self) -> Any:
        self._turn += 1
        while True:
            outcome = self._look_ahead()
            if outcome is DONE:
                return DONE
            if outcome is None:
                if self._group_key is MISSING or not same(self._group_key, self._key):
                    self._group_key = self._key
                    return self._key, _grouper(self)
                self._waiting = False


class _grouper(Stepper):
    def _start(self, parent: groupby) -> None:
        self._parent = parent
        self._key = parent._key
        self._turn = parent._turn

    def __step__(self) -> Any:
        parent = self._parent
        if parent._turn != self._turn:
            return DONE
        outcome = parent._look_ahead()
        if outcome is not None:
            return outcome
        if not same(self._key, parent._key):
            return DONE
        parent._waiting = False
        return parent._item
