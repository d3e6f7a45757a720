"""Runs a task's `check` under Hypothesis or Atheris: `python fuzzers.py hypothesis|atheris TASK`.

It runs in the peers' environment, and ends at the first exception, with no shrinking.
"""

import importlib
import os
import runpy
import sys
import typing
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

FOUND = "FOUND A FAILURE"


def load(path: str) -> tuple[Callable[..., None], dict[str, Any]]:
    check = runpy.run_path(path)["check"]
    return check, {name: hint for name, hint in typing.get_type_hints(check).items() if name != "return"}


def attempt(check: Callable[..., None], arguments: dict[str, Any]) -> None:
    try:
        check(**arguments)
    except Exception as error:
        print(FOUND, type(error).__name__, ascii(arguments), flush=True)
        os._exit(1)


def with_hypothesis(path: str) -> None:
    hypothesis, strategies = map(importlib.import_module, ("hypothesis", "hypothesis.strategies"))
    check, hints = load(path)
    settings = hypothesis.settings(
        max_examples=10**9, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    calls = strategies.fixed_dictionaries({name: strategies.from_type(hint) for name, hint in hints.items()})

    def test(arguments: dict[str, Any]) -> None:
        attempt(check, arguments)

    hypothesis.seed(0)(settings(hypothesis.given(calls)(test)))()


def with_atheris(path: str) -> None:
    atheris = importlib.import_module("atheris")
    with atheris.instrument_imports():
        check, hints = load(path)
    # The task's own functions were not imported, and so have not been instrumented.
    for value in check.__globals__.values():
        if getattr(value, "__globals__", None) is check.__globals__:
            atheris.instrument_func(value)

    def test(data: bytes) -> None:
        provider = atheris.FuzzedDataProvider(data)
        last = list(hints)[-1]
        attempt(check, {name: consume(provider, hint, name == last) for name, hint in hints.items()})

    atheris.Setup([sys.argv[0], "-seed=1", "-verbosity=0"], test)
    atheris.Fuzz()


def consume(provider: Any, hint: Any, takes_rest: bool = False) -> Any:
    if hint in (str, bytes):
        size = provider.remaining_bytes() if takes_rest else provider.ConsumeIntInRange(0, 32)
        return provider.ConsumeUnicode(size) if hint is str else provider.ConsumeBytes(size)
    if hint is int:
        return provider.ConsumeInt(provider.ConsumeIntInRange(1, 16))
    if hint is float:
        return provider.ConsumeFloat()
    if hint is Decimal:
        return Decimal(consume(provider, int)).scaleb(provider.ConsumeIntInRange(-20, 20))
    if hint is date:
        return date.fromordinal(provider.ConsumeIntInRange(1, date.max.toordinal()))
    if typing.get_origin(hint) is list:
        return [consume(provider, *typing.get_args(hint)) for _ in range(provider.ConsumeIntInRange(0, 8))]
    sys.exit(f"no way to build a {hint} from bytes")


if __name__ == "__main__":
    {"hypothesis": with_hypothesis, "atheris": with_atheris}[sys.argv[1]](sys.argv[2])
