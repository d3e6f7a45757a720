"""Runs a command within a time limit and measures it."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

type Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    output: str
    status: int
    cpu: float
    """Seconds on all threads. Other load on the machine changes this far less than `wall`."""
    wall: float
    memory: int
    """Peak resident bytes. Linux counts the starting process's own as a floor."""


def run(command: Command, limit: float, folder: Path | None = None) -> Run:
    """Run a command. At the limit its whole process group is killed, since ESBMC can ignore SIGTERM."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
        timer = threading.Timer(limit, kill_group, [process.pid])
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
            kill_group(process.pid)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode(errors="replace")
    return Run(text, process.returncode, usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024)


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def fastest_in_turn(commands: Sequence[Command], limit: float, repeats: int) -> list[Run]:
    """The fastest run of each command. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[run(command, limit) for command in commands] for _ in range(repeats)]
    return [min(runs, key=lambda result: result.cpu) for runs in zip(*rounds, strict=True)]


def fastest(command: Command, limit: float, repeats: int) -> Run:
    return fastest_in_turn([command], limit, repeats)[0]
