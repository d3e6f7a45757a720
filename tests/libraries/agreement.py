"""Holds the model of a library to the library itself, on programs that define `observe(n)`.

Set `LIBRARY_PROGRAMS` to try more programs than `make test` does.
"""

import contextvars
import json
import os
import socket
import subprocess
import sys
import types
from pathlib import Path

from tests.cli.conftest import BINARY

INPUTS = range(-1, 3)

PRELUDE = """
def attempt(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except Exception as error:
        return explain(error)

def finish(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
"""


def seeds(usual: int) -> range:
    return range(int(os.environ.get("LIBRARY_PROGRAMS", usual)))


def on_cpython(file: Path, n: int) -> object:
    """Run the program afresh. deal may leave the streams replaced."""
    module = sys.modules["observed"] = types.ModuleType("observed")
    module.__file__ = str(file)
    streams = sys.stdout, sys.stderr, socket.socket
    try:
        exec(compile(file.read_text(), file, "exec", dont_inherit=True), vars(module))
        return contextvars.Context().run(module.observe, n)
    finally:
        sys.stdout, sys.stderr, socket.socket = streams  # type: ignore[misc]
        del sys.modules["observed"]


def check_agreement(folder: Path, source: str, inputs: range = INPUTS, first: str = "") -> None:
    """One symbolic run must prove that each input gives what it gives on CPython. `first` starts the file."""
    file = folder / f"{folder.name}.py"
    file.write_text(first + PRELUDE + source)
    expected = {n: on_cpython(file, n) for n in inputs}
    arms = "".join(f"    if n == {n}:\n        same(found, {wanted!r})\n" for n, wanted in expected.items())
    file.write_text(
        f"""{first}{PRELUDE}{source}
def same(found, wanted):
    assert len(found) == len(wanted), (found, wanted)
    for position, (one, other) in enumerate(zip(found, wanted)):
        assert one == other, (position, *difference(one, other))

def difference(one, other):
    if type(one) is type(other) and type(one) in (list, tuple) and len(one) == len(other):
        return next(difference(*pair) for pair in zip(one, other) if pair[0] != pair[1])
    return one, other

def agrees(n: int):
    if not {inputs.start} <= n < {inputs.stop}:
        return
    found = observe(n)
{arms}"""
    )
    command = [BINARY, str(file), "--function=agrees", "--format=json", "--timeout=60"]
    done = subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "VERIFYPY_PYTHON": sys.executable}
    )
    report = json.loads(done.stdout)
    problems = [f"{found['call']}: {found['exception']} {found['message']}" for found in report.get("violations", [])]
    problems += [f"{unknown['detail']} on line {unknown['line']}" for unknown in report.get("unknowns", [])]
    assert report.get("verdict") == "SUCCESSFUL", f"{file}: {problems or report}"
