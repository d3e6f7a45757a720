"""Races `verify` against CrossHair, Hypothesis and Atheris on `corpus/`, with the same CPU time for each."""

import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.checkers import (
    GRACE,
    PEERS,
    ROOT,
    VERDICT,
    Attempt,
    Checker,
    Program,
    crosshair_verdict,
    labelled,
    with_contract,
)
from bench.fuzzers import FOUND
from bench.measure import Command, Run, run
from bench.targets import Bench, Row

CORPUS = ROOT / "bench" / "corpus"
LIMIT = 10
# A peer stops at its CPU time. The clock only ends one that waits for something.
SLOWDOWN = 20
GROUPS = {
    "bugs": ("shipped", "properties", "text"),
    "bugs set aside": ("set_aside",),
}


def packages_for(program: Program) -> Path:
    """A folder with just the packages that the program needs, installed once."""
    needs = re.findall(r"^# needs: *(.*)$", program.path.read_text(encoding="utf-8"), re.MULTILINE)
    pins = " ".join(needs).split()
    folder = ROOT / ".deps" / "corpus" / "+".join(["python", *pins])
    if pins and not folder.is_dir():
        install = ["install", "--quiet", "--disable-pip-version-check", "--no-deps", "--target", str(folder), *pins]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return folder


def race(command: Command, program: Program, folder: Path) -> Run:
    limits: Command = ["prlimit", f"--cpu={LIMIT}", "env", f"PYTHONPATH={packages_for(program)}"]
    return run([*limits, *command], LIMIT * SLOWDOWN + GRACE, folder)


def own(verify: Path) -> Checker:
    def check(program: Program, limit: int) -> tuple[str | None, Run]:
        flags = [*program.flags, "--timeout", str(LIMIT)]
        result = race(["env", f"VERIFYPY_PYTHON={sys.executable}", verify, program.path, *flags], program, CORPUS)
        return next(reversed(VERDICT.findall(result.output)), None), result

    return check


def crosshair(program: Program, limit: int) -> tuple[str | None, Run]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "task.py").write_text(with_contract(program.path, "check"), encoding="utf-8")
        flags = ["--analysis_kind=PEP316", "--report_all", f"--per_condition_timeout={LIMIT}"]
        result = race([PEERS / "bin" / "crosshair", "check", *flags, "task.check"], program, Path(folder))
    return crosshair_verdict(result), result


def fuzzer(name: str) -> Checker:
    def check(program: Program, limit: int) -> tuple[str | None, Run]:
        driver: Command = [PEERS / "bin" / "python", "-P", ROOT / "bench" / "fuzzers.py", name, program.path]
        with tempfile.TemporaryDirectory() as folder:
            result = race(driver, program, Path(folder))
        return "FAILED" if FOUND in result.output else None, result

    return check


def installed_peers() -> dict[str, Checker]:
    peers = {"CrossHair": crosshair, "Hypothesis": fuzzer("hypothesis"), "Atheris": fuzzer("atheris")}
    return {name: peer for name, peer in peers.items() if any(PEERS.glob(f"lib/*/site-packages/{name.lower()}"))}


def right(attempts: list[Attempt]) -> dict[str, float]:
    return {each.program: each.cpu for each in attempts if each.outcome == "right"}


def bugs(bench: Bench) -> Iterator[Row]:
    peers, programs = installed_peers(), labelled(CORPUS)
    if not peers:
        yield Row("Bugs, beside the peers", "", "none is installed; see `make bench-peers`", None)
        return
    checkers = {"verify": own(bench.verify), **peers}
    for group, folders in GROUPS.items():
        chosen = [each for each in programs if each.expected == "FAILED" and each.path.parent.name in folders]
        found = {name: right(bench.attempt_all(group, name, each, chosen)) for name, each in checkers.items()}
        yield from compare(f"{len(chosen)} {group}, {LIMIT} s each", found)
    claims = [each for each in programs if each.expected == "SUCCESSFUL"]
    provers = [name for name in ("verify", "CrossHair") if name in checkers]
    proved = {name: len(right(bench.attempt_all("claims", name, checkers[name], claims))) for name in provers}
    measured = ", ".join(f"{name} {count}" for name, count in proved.items())
    yield Row(f"Proofs of {len(claims)} claims, {LIMIT} s each", "At least 13", measured, proved["verify"] >= 13)


def compare(what: str, found: dict[str, dict[str, float]]) -> Iterator[Row]:
    """`found` has each checker's CPU time for each bug that it found."""
    ours, *others = found.values()
    best = {bug: min(times[bug] for times in others if bug in times) for times in others for bug in times}
    missed = sorted(best.keys() - ours.keys())
    counts = ", ".join(f"{name} {len(times)}" for name, times in found.items())
    yield Row(what, "None that only a peer finds", f"{counts}; only a peer: {', '.join(missed) or 'none'}", not missed)
    if ratios := [best[bug] / ours[bug] for bug in best.keys() & ours.keys()]:
        times = statistics.geometric_mean(ratios)
        measured = f"{times:.1f} times on {len(ratios)} bugs"
        yield Row(f"{what}: time to the bug", "5 times as fast as the fastest peer on each", measured, times >= 5)
