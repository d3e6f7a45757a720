"""Sorts a long list with the comparisons that CPython makes: runs merged in powersort's order, with galloping."""

from typing import Any

from .sorting import SHORTEST_MERGED, Run

# A gallop pays off when it passes this many entries.
_WORTHWHILE_GALLOP = 7

Entries = list[tuple[Any, Any]]


def merge_sort(items: list[Any], keys: list[Any]) -> list[Any]:
    merger = _Merger()
    runs, powers, start = merger.runs, merger.powers, 0
    while start < len(keys):
        run = _next_run(items, keys, start)
        if runs:
            power = _power(2 * start - len(runs[-1]), 2 * start + len(run), 2 * len(keys))
            while powers and powers[-1] > power:
                powers.pop()
                merger.merge_at(len(runs) - 2)
            powers.append(power)
        runs.append(run)
        start += len(run)
    while len(runs) > 1:
        merger.merge_at(len(runs) - (3 if len(runs) > 2 and len(runs[-3]) < len(runs[-1]) else 2))
    return [item for _, item in runs[0]]


def _next_run(items: list[Any], keys: list[Any], start: int) -> Entries:
    shortest = len(keys)
    shift = max(shortest.bit_length() - SHORTEST_MERGED.bit_length() + 1, 0)
    shortest = -(-shortest >> shift)
    run = Run()
    for index in range(start, len(keys)):
        position = run.continuation(keys[index])
        if position < 0 and len(run.keys) >= shortest:
            break
        run.insert(position, keys[index], items[index])
    return list(zip(run.keys, run.items))


def _power(first: int, second: int, whole: int) -> int:
    """Count the halvings of the list that it takes to part the middles of two neighbouring runs."""
    power = 1
    while (first << power) // whole == (second << power) // whole:
        power += 1
    return power


class _Pile:
    """What is left of a run, which is used up from one end."""

    def __init__(self, entries: Entries, forwards: bool) -> None:
        self.entries, self.forwards = entries, forwards
        self.low, self.size = 0, len(entries)
        self.streak = 0

    def top(self) -> Any:
        return self.entries[self.low if self.forwards else self.low + self.size - 1][0]

    def move(self, count: int, merged: Entries) -> None:
        self.size -= count
        if self.forwards:
            merged.extend(self.entries[self.low : self.low + count])
            self.low += count
        else:
            merged.extend(reversed(self.entries[self.low + self.size : self.low + self.size + count]))

    def gallop(self, precedes: Any) -> int:
        """Count the entries from the top to the boundary below which `precedes` holds for keys."""
        hint = 0 if self.forwards else self.size - 1
        boundary = _gallop(lambda index: precedes(self.entries[self.low + index][0]), self.size, hint)
        return boundary if self.forwards else self.size - boundary


def _gallop(precedes: Any, size: int, hint: int) -> int:
    """Find the first position that fails a test, by doubling steps from a hint and then by bisection."""
    upwards = bool(precedes(hint))
    direction, room = (1, size - hint) if upwards else (-1, hint + 1)
    near, far = 0, 1
    while far < room and bool(precedes(hint + direction * far)) == upwards:
        near, far = far, 2 * far + 1
    far = min(far, room)
    low, high = (hint + near + 1, hint + far) if upwards else (hint - far + 1, hint - near)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if precedes(middle) else (low, middle)
    return low


class _Merger:
    def __init__(self) -> None:
        self.runs: list[Entries] = []
        self.powers: list[int] = []
        # How long a streak starts a gallop. It adapts from one merge to the next.
        self.patience = _WORTHWHILE_GALLOP

    def merge_at(self, index: int) -> None:
        left, right = self.runs[index], self.runs.pop(index + 1)
        start = _gallop(lambda at: not right[0][0] < left[at][0], len(left), 0)
        end = _gallop(lambda at: right[at][0] < left[-1][0], len(right), len(right) - 1) if start < len(left) else 0
        middle = self._merge(left[start:], right[:end]) if end > 0 else left[start:]
        self.runs[index] = left[:start] + middle + right[end:]

    def _merge(self, first: Entries, second: Entries) -> Entries:
        """Merge from the end at which the shorter run lies. Its entry at the far end is known to belong there."""
        forwards = len(first) <= len(second)
        left, right = _Pile(first, forwards), _Pile(second, forwards)
        shorter, longer = (left, right) if forwards else (right, left)
        merged: Entries = []
        longer.move(1, merged)
        moves = self._moves(left, right, shorter, longer)
        while shorter.size > 1 and longer.size > 0:
            pile, count = next(moves)
            pile.move(count, merged)
        longer.move(longer.size, merged)
        shorter.move(shorter.size, merged)
        return merged if forwards else merged[::-1]

    def _moves(self, left: _Pile, right: _Pile, shorter: _Pile, longer: _Pile) -> Any:
        """Yield, without end, a pile and how many entries to take from it."""
        while True:
            left.streak = right.streak = 0
            while max(left.streak, right.streak) < self.patience:
                winner, loser = (longer, shorter) if right.top() < left.top() else (shorter, longer)
                winner.streak, loser.streak = winner.streak + 1, 0
                yield winner, 1
            self.patience += 1
            passed = _WORTHWHILE_GALLOP
            while passed >= _WORTHWHILE_GALLOP:
                self.patience = max(self.patience - 1, 1)
                from_left = left.gallop(lambda key: not right.top() < key)
                yield left, from_left
                yield right, 1
                from_right = right.gallop(lambda key: key < left.top())
                yield right, from_right
                yield left, 1
                passed = max(from_left, from_right)
            self.patience += 1
