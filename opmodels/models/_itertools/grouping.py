"""`groupby`. It shares one item of lookahead with the group that it last gave out."""

from typing import Any

from _prim import DONE, MISSING, SKIP, capacity, concretize, is_concrete, iterate, same, step, type_of

from .sources import longest
from .stepper import Stepper

__name__ = "itertools"


class groupby(Stepper):
    def _start(self, iterable: Any, key: Any = None) -> None:
        self._source = iterate(iterable)
        # A sequence of symbolic length is read by index, so that the key is applied to each item rather than to a
        # choice among them.
        is_indexed = type_of(iterable) in (list, tuple, str) and not is_concrete(len(iterable))
        self._sequence = iterable if is_indexed else None
        self._position = 0
        self._most_groups = 0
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
        sequence, position = self._sequence, self._position
        if sequence is None:
            return self._hold(step(self._source))
        self._position = position + 1
        if position >= len(sequence):
            return DONE
        return concretize(lambda at: self._hold(sequence[at]), position, capacity(sequence))

    def _hold(self, item: Any) -> Any:
        if item is DONE or item is SKIP:
            return item
        self._key = item if self._key_of is None else self._key_of(item)
        self._item = item
        self._waiting = True
        return None

    def __step__(self) -> Any:
        self._turn += 1
        if self._sequence is not None:
            self._most_groups = max(self._most_groups, longest(self._sequence))
            if self._turn > self._most_groups:
                return DONE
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
        self._is_fresh = True

    def __step__(self) -> Any:
        parent = self._parent
        if parent._turn != self._turn:
            return DONE
        if self._is_fresh:
            self._is_fresh = False
        else:
            outcome = parent._look_ahead()
            if outcome is not None:
                return outcome
            if not same(self._key, parent._key):
                return DONE
        parent._waiting = False
        return parent._item
