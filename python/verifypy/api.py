"""Verifies functions, files and folders from Python. Each keyword is the flag of the same name."""

import logging
import os
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict, Unpack

from . import command
from .locating import locate
from .results import Result, Scan, Verdict, read_result, read_scan

Location = str | os.PathLike[str]

# Each shard lists every function again, so more shards than this cost more than they balance.
MOST_SHARDS = 64
# How often a shard is given to the executor before this process does it itself.
ATTEMPTS = 2

_log = logging.getLogger("verifypy")


class Options(TypedDict, total=False):
    args: Mapping[str, str]
    int_bits: int
    ir: bool
    nondet_str_length: int
    max_items: int
    max_depth: int
    max_calls: int
    externals: str
    context_bound: int
    gil: bool
    data_races_check: bool
    unwind: int
    no_unwinding_assertions: bool
    incremental_bmc: bool
    k_induction: bool
    unbounded: bool
    max_k_step: int
    bitwuzla: bool
    z3: bool
    multi_property: bool
    replay: bool
    path: list[Location]
    models: list[Location]
    timeout: float | str
    memlimit: str
    step_limit: int
    config: Location


class ScanOptions(Options, total=False):
    function: list[str]
    exclude: list[str]
    jobs: int
    all_exceptions: bool
    allow: list[str]
    baseline: Location


def verify(target: object, function: str | None = None, **options: Unpack[Options]) -> Result:
    """Verify a function object, a whole program, or the named function of a file.

    An object is verified from its module's source as that is on disk. Raises `VerifyError` when there is no verdict.
    """
    if isinstance(target, str | os.PathLike):
        words = command.flags({**options, "function": function, "format": "json"})
        return read_result(command.read(command.run([*words, "--", os.fspath(target)])), os.getcwd())
    if function is not None:
        raise TypeError("give either a function object, or a file and a function's name")
    options["path"] = [*options.get("path", []), *import_folders()]
    addresses, assumptions = locate(target)
    results = [verify(shortest(file), name, **options) for file, name in addresses]
    worst = min(results, key=lambda result: [Verdict.FAILED, Verdict.UNKNOWN, Verdict.SUCCESSFUL].index(result.verdict))
    if worst:
        assumptions += [assumption for result in results for assumption in result.assumptions]
    data = worst.data | {"assumptions": list(dict.fromkeys([*worst.assumptions, *assumptions]))}
    return read_result(data, worst.folder)


def shortest(file: Location) -> str:
    path = Path(file).absolute()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def import_folders() -> list[Location]:
    """List the user's own folders on `sys.path`. A library's would hide the models, that of this package included."""
    installed = [Path(prefix, "lib").resolve() for prefix in (sys.prefix, sys.base_prefix)]
    own = Path(__file__).resolve().parent.parent
    folders = [Path(entry).resolve() for entry in sys.path]
    return [
        folder
        for folder in dict.fromkeys(folders)
        if folder.is_dir()
        and folder != own
        and folder.name not in ("site-packages", "dist-packages")
        and not any(folder.is_relative_to(library) for library in installed)
    ]


def scan(*paths: Location, executor: Executor | None = None, **options: Unpack[ScanOptions]) -> Scan:
    """Verify every function in files and folders.

    With an executor, its workers do the work. Each needs this package, and the same files at the same paths.
    """
    folder, targets = os.getcwd(), ["--", *(os.fspath(path) for path in paths)]
    words = ["scan", *command.flags({**options, "format": "json"})]
    if executor is None:
        return read_scan(_report([*words, *targets], folder), folder)
    functions = _report([*words, "--list", *targets], folder)["functions"]
    count = max(1, min(len(functions), MOST_SHARDS))
    words += [] if "jobs" in options else ["--jobs=1"]
    shards = [[*words, f"--shard={index + 1}/{count}", *targets] for index in range(count)]
    return read_scan(command.read(command.merge(_distribute(executor, shards, folder), "json", folder)), folder)


def _report(arguments: Sequence[str], folder: str) -> dict[str, Any]:
    return command.read(command.run(arguments, folder))


def _distribute(executor: Executor, shards: list[list[str]], folder: str) -> list[dict[str, Any]]:
    """Run every shard. A worker that dies costs time, never a result."""
    reports: dict[int, dict[str, Any]] = {}
    for _ in range(ATTEMPTS):
        futures: dict[int, Future[dict[str, Any]]] = {}
        try:
            with suppress(BrokenExecutor):
                for index in range(len(shards)):
                    if index not in reports:
                        futures[index] = executor.submit(_report, shards[index], folder)
            for index, future in futures.items():
                # Executors have no common exception for a lost worker.
                try:
                    reports[index] = future.result()
                except Exception as error:
                    _log.warning("shard %d/%d failed and will be done again: %r", index + 1, len(shards), error)
        finally:
            for future in futures.values():
                future.cancel()
    return [reports.get(index) or _report(shard, folder) for index, shard in enumerate(shards)]
