"""Runs a case's program on this CPython, which is the reference for every level."""

import contextlib
import contextvars
import io
import resource
import signal
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .behaviour import COMPLETED, Behaviour, decode
from .domains import Domain, Scalar

RUNTIME = Path(__file__).parent / "runtime"
MOST_SCALARS = 20_000
MOST_BYTES = 1 << 30
CPU_SECONDS = 1.0


class TooCostly(BaseException):
    """The run needs more time, memory or output than a comparison is worth."""


class Primitives:
    """Stands in for `_prim`: draws come from a sample, and observations go to a list."""

    def __init__(self) -> None:
        self.draws: Iterator[Any] = iter(())
        self.observed: list[Scalar] = []

    def draw_bool(self) -> Any:
        return next(self.draws)

    def draw_int(self, low: int, high: int) -> Any:
        return next(self.draws)

    def draw_float(self) -> float:
        # Inputs never alias, so each NaN must be an object of its own.
        return float(repr(next(self.draws)))

    def draw_bytes(self, longest: int) -> bytes:
        return bytes(self.build_list(next(self.draws), lambda _: next(self.draws)))

    def draw_str(self, longest: int) -> str:
        return "".join(self.build_list(next(self.draws), lambda _: chr(next(self.draws))))

    def build_list(self, length: int, make: Callable[[int], Any]) -> list[Any]:
        return [make(index) for index in range(length)]

    def each(self, function: Callable[[Any], Any], value: object) -> Any:
        return function(value)

    def observe(self, value: Scalar) -> None:
        if len(self.observed) > MOST_SCALARS:
            raise TooCostly
        self.observed.append(value)


class Oracle:
    def __init__(self) -> None:
        if sys.version_info[:2] != (3, 13):
            raise SystemExit("the differential tests must run on CPython 3.13")
        self.primitives = Primitives()
        self.probe = types.ModuleType("probe")
        sys.modules.update({"_prim": self.primitives, "probe": self.probe})  # type: ignore[dict-item]
        exec((RUNTIME / "probe.py").read_text(encoding="utf-8"), vars(self.probe))
        warnings.simplefilter("ignore")

    def value(self, domain: Domain, sample: list[Scalar]) -> Any:
        self.primitives.draws = iter(sample)
        return self.probe.draw(domain)

    def run(self, code: types.CodeType, sample: list[Scalar]) -> Behaviour | None:
        """Return `None` when the run is too costly to compare."""
        self.primitives.draws = iter(sample)
        self.primitives.observed = []
        try:
            with limits(), contextlib.redirect_stdout(io.StringIO()):
                # A context of its own keeps one run's `decimal` settings from the next.
                contextvars.Context().run(exec, code, {"__name__": "__main__"})
            end = COMPLETED
        except (TooCostly, MemoryError):
            return None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            end = f"raised {type(error).__name__}"
        return decode(self.primitives.observed, end)


@contextlib.contextmanager
def limits() -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise TooCostly

    memory = resource.getrlimit(resource.RLIMIT_AS)
    signal.signal(signal.SIGVTALRM, interrupt)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, memory[1]))
    # The timer repeats, since the program may catch the first interruption.
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS, 0.01)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        resource.setrlimit(resource.RLIMIT_AS, memory)
