"""Tries every thread before every step, on every input. It knows nothing of races, and leaves out only equal states."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

compiled = cache(compile)


@dataclass(frozen=True)
class Step:
    """One access. Its texts are Python over variables that hold immutable values; `me` is the thread's number."""

    effect: str = ""
    guard: str = "True"
    """The thread waits until it holds."""
    is_timed: bool = False
    """Whether it may also go on without."""
    advance: str = "1"
    opens: bool = False
    """Whether the GIL can be taken just before it."""
    closes: bool = False
    """And just after."""


@dataclass(frozen=True)
class State:
    values: tuple[Any, ...]
    positions: tuple[int, ...]
    current: int
    may_lose_gil: bool
    have_waited: frozenset[int]
    """A thread that has to wait for a lock takes it without the GIL."""


@dataclass(frozen=True)
class System:
    threads: list[list[Step]]
    daemons: set[int]
    starts: list[dict[str, Any]]
    """The variables at first, for each input. Setting `seen` is an outcome."""
    has_gil: bool

    def outcomes(self, bound: int) -> dict[Any, int]:
        """Each value of `seen` and each failure's name, with the fewest preemptions that lead to it."""
        found: dict[Any, int] = {}
        origin = (0,) * len(self.threads)
        pending = deque((0, State(tuple(start.values()), origin, 0, True, frozenset())) for start in self.starts)
        visited = set()
        while pending:
            cost, state = pending.popleft()
            if state in visited:
                continue
            visited.add(state)
            for extra, outcome, following in self.moves(state):
                if cost + extra > bound:
                    continue
                if outcome is not None:
                    found[outcome] = min(cost + extra, found.get(outcome, bound))
                if following is not None:
                    (pending.append if extra else pending.appendleft)((cost + extra, following))
        return found

    def moves(self, state: State) -> Iterator[tuple[int, Any, State | None]]:
        scope = dict(zip(self.starts[0], state.values, strict=True))
        steps = {
            me: own[at] for me, (own, at) in enumerate(zip(self.threads, state.positions, strict=True)) if own[at:]
        }
        scope["unfinished"] = steps
        ready = {me for me, step in steps.items() if eval(compiled(step.guard, "", "eval"), {"me": me}, scope)}
        able = [me for me, step in steps.items() if me in ready or step.is_timed]
        if not able and not steps.keys() <= self.daemons:
            yield 0, "Deadlock", None
        is_running = state.current in ready
        if self.has_gil and is_running and not state.may_lose_gil and not steps[state.current].opens:
            able = [state.current]
        waited = state.have_waited | (steps.keys() - ready) if self.has_gil else state.have_waited
        for me in able:
            step, after, cost = steps[me], scope | {"me": me}, int(is_running and me != state.current)
            try:
                exec(compiled(step.effect, "", "exec"), {}, after)
            except IndexError:
                yield cost, "IndexError", None
                continue
            positions = list(state.positions)
            positions[me] += eval(compiled(step.advance, "", "eval"), {}, after)
            values = tuple(after[name] for name in self.starts[0])
            may_lose_gil = not self.has_gil or step.closes or me in waited
            yield cost, after.get("seen"), State(values, tuple(positions), me, may_lose_gil, waited - {me})
