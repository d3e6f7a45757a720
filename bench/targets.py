"""Measures each row of the table of targets."""

import itertools
import json
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bench import daily, packages, programs
from bench.checkers import ROOT, Attempt, Checker, Program, attempt, bounded_checker, find_crosshair, find_esbmc
from bench.kernels import KERNELS
from bench.measure import fastest, fastest_in_turn, run

TASKS, ESBMC_PROGRAMS = "tasks", "ESBMC's programs"
MEGABYTE = 1 << 20
SORTED_ITEMS = 16
# For the rows that are not about a time limit.
PATIENCE = 120


@dataclass(frozen=True)
class Row:
    what: str
    target: str
    measured: str
    met: bool | None
    """None when it could not be measured."""


@dataclass
class Bench:
    verify: Path
    limit: int
    programs: dict[str, list[Program]]
    """By the name of their set."""
    scratch: Path
    attempts: dict[str, dict[str, list[Attempt]]] = field(default_factory=dict)
    """By set of programs, then by checker."""

    def attempt_all(self, group: str, name: str, checker: Checker, group_programs: list[Program]) -> list[Attempt]:
        known = self.attempts.setdefault(group, {})
        if name not in known:
            print(f"bench: {name} on {len(group_programs)} {group}", file=sys.stderr)
            known[name] = [attempt(checker, program, self.limit) for program in group_programs]
        return known[name]

    def own_attempts(self, group: str) -> list[Attempt]:
        return self.attempt_all(group, "verify", bounded_checker(self.verify), self.programs[group])

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path

    def prove(self, source: str, repeats: int = 3) -> tuple[float, dict[str, Any]]:
        """The CPU time and the statistics of a proof."""
        result = fastest([self.verify, self.write("program.py", source), "--format", "json"], PATIENCE + 5, repeats)
        if result.status != 0:
            raise MeasurementError(f"no proof: exit status {result.status}")
        return result.cpu, json.loads(result.output)["stats"]


class MeasurementError(Exception):
    pass


def tasks(bench: Bench) -> Iterator[Row]:
    attempts = bench.own_attempts(TASKS)
    right, wrong = (sum(each.outcome == outcome for each in attempts) for outcome in ("right", "wrong"))
    memory = max(each.memory for each in attempts) // MEGABYTE
    yield Row(
        f"Tasks, {bench.limit} s each",
        "All but 2 right, none wrong, each under 1 GB",
        f"{right} of {len(attempts)} right, {wrong} wrong, at most {memory} MB",
        len(attempts) - right <= 2 and wrong == 0 and memory < 1024,
    )


def against(bench: Bench, peer: str, checker: Checker | None, group: str, chosen: list[Program], times: int) -> Row:
    what, target = f"Against {peer}, on {group} that both get right", f"{times} times as fast"
    if checker is None:
        return Row(what, target, "not installed; see `make bench-peers`", None)
    if not chosen:
        return Row(what, target, "no programs; see `--esbmc-suite`", None)
    right = {own.program: own for own in bench.own_attempts(group) if own.outcome == "right"}
    others = bench.attempt_all(group, peer, checker, chosen)
    both = [(right[other.program], other) for other in others if other.outcome == "right" and other.program in right]
    if not both:
        return Row(what, target, "there are none", None)
    cpu = statistics.geometric_mean(other.cpu / own.cpu for own, other in both)
    wall = statistics.geometric_mean(other.wall / own.wall for own, other in both)
    return Row(what, target, f"{cpu:.1f} times on {len(both)} programs ({wall:.1f} by the clock)", cpu >= times)


def esbmc(bench: Bench) -> Iterator[Row]:
    yield against(bench, "ESBMC", find_esbmc(), ESBMC_PROGRAMS, bench.programs[ESBMC_PROGRAMS], 50)


def crosshair(bench: Bench) -> Iterator[Row]:
    functions = [task for task in bench.programs[TASKS] if "--function" in task.flags]
    yield against(bench, "CrossHair", find_crosshair(), TASKS, functions, 10)


def start_up(bench: Bench) -> Iterator[Row]:
    cpu, stats = bench.prove("assert 1 + 1 == 2\n", repeats=20)
    python = fastest([interpreter(), "-I", "-c", "pass"], PATIENCE, 20).cpu
    memory = stats["peak_memory"] // MEGABYTE
    yield Row(
        "A trivial program, whole process",
        "Under half the time of `python3 -I -c pass`; under 40 MB",
        f"{cpu * 1000:.1f} ms against {python * 1000:.1f} ms; {memory} MB",
        cpu <= python / 2 and memory < 40,
    )


def interpreter() -> Path:
    """CPython itself: a virtual environment would add its `.pth` files to the start-up."""
    return Path(sys.executable).resolve()


def running(bench: Bench) -> Iterator[Row]:
    ratios = []
    for name, source in KERNELS.items():
        path = bench.write("program.py", source)
        own, python = fastest_in_turn([[bench.verify, "run", path], [interpreter(), path]], PATIENCE, 7)
        if (own.output, own.status) != (python.output, 0):
            raise MeasurementError(f"the kernel `{name}` gives another output than on CPython")
        ratios.append(ratio := own.cpu / python.cpu)
        measured = f"{ratio:.1f} times ({own.cpu:.2f} s)"
        yield Row(f"`verify run`: {name}", "Within 4 times CPython's time", measured, ratio <= 4)
    mean = statistics.geometric_mean(ratios)
    yield Row("`verify run`: geometric mean", "Within 1.5 times CPython's time", f"{mean:.2f} times", mean <= 1.5)


def scaling(bench: Bench) -> Iterator[Row]:
    for name, (generate, size) in programs.SCALING.items():
        (small_cpu, small), (large_cpu, large) = bench.prove(generate(size)), bench.prove(generate(10 * size))
        time, memory = large_cpu / small_cpu, large["peak_memory"] / small["peak_memory"]
        solving = " (with solving)" if large["solver_calls"] else ""
        yield Row(
            f"From {size} to {10 * size} {name}",
            "At most 15 times the time and memory",
            f"{time:.1f} times the time{solving}, {memory:.1f} times the memory",
            max(time, memory) <= 15,
        )


def scanning(bench: Bench) -> Iterator[Row]:
    paths = [bench.write(f"module{count}.py", programs.small_functions(count)) for count in (1, 60, 600)]
    one, some, many = runs = fastest_in_turn(
        [[bench.verify, "scan", path, "--no-cache"] for path in paths], PATIENCE, 7
    )
    if any(each.status != 0 for each in runs):
        raise MeasurementError("the scan did not prove every function")
    yield Row(
        "A scan of one module with 600 small functions",
        "At most 40 times as long as one of 1, and 12 times as long as one of 60",
        f"{many.cpu / one.cpu:.1f} and {many.cpu / some.cpu:.1f} times ({many.cpu:.2f} s; "
        f"{many.wall / one.wall:.1f} and {many.wall / some.wall:.1f} times by the clock)",
        many.cpu <= min(40 * one.cpu, 12 * some.cpu),
    )


def rescanning(bench: Bench) -> Iterator[Row]:
    for package in daily.installed_packages():
        first, second, edited = daily.scans(bench.verify, package, bench.scratch)
        yield Row(
            f"A second scan of `{package.name}`",
            "At least 50 times as fast as the first",
            f"{first.cpu / second.cpu:.0f} times ({first.cpu:.1f} s and {second.cpu:.2f} s; {first.functions} "
            f"functions). An edit of one body verifies {edited.fresh} again, in {edited.cpu:.1f} s",
            first.cpu >= 50 * second.cpu and second.fresh == 0,
        )


def serving(bench: Bench) -> Iterator[Row]:
    cold, warm = daily.server_delays(bench.verify, bench.scratch, 10)
    python = min(run([interpreter(), "-I", "-c", "pass"], PATIENCE).wall for _ in range(20))
    yield Row(
        "`verify server` reports a shallow bug",
        "Within 20 times CPython's start-up, by the clock",
        f"{cold / python:.1f} times from its start ({cold * 1000:.0f} ms against {python * 1000:.1f} ms), "
        f"and {warm / python:.1f} times from an edit",
        max(cold, warm) <= 20 * python,
    )


def sorting(bench: Bench) -> Iterator[Row]:
    script = bench.write("sort.smt2", programs.insertion_sort_by_hand(SORTED_ITEMS))
    by_hand = run([ROOT / ".deps" / "bin" / "z3", script], PATIENCE)
    if by_hand.output.strip() != "unsat":
        raise MeasurementError("Z3 did not prove the hand-written encoding")
    cpu, stats = bench.prove(programs.insertion_sort(SORTED_ITEMS), repeats=1)
    yield Row(
        f"Insertion sort of {SORTED_ITEMS} symbolic ints",
        "Within twice Z3's time on a hand-written encoding",
        f"{cpu:.1f} s against {by_hand.cpu:.1f} s ({stats['seconds']:.1f} s against {by_hand.wall:.1f} s by the clock)",
        cpu <= 2 * by_hand.cpu,
    )


def real_code(bench: Bench) -> Iterator[Row]:
    for name, listing in packages.LISTS.items():
        scans = packages.scan_all(bench.verify, listing, packages.Sampling())
        tally = packages.Tally.of([result for results in scans.values() for result in results])
        yield Row(
            f"A scan of {tally.total} functions of {len(scans)} packages ({name}), {packages.Sampling.limit} s each",
            "75% decided; under 10% unsupported or blocked; CPython confirms every finding",
            str(tally),
            tally.decided >= 0.75 * tally.total
            and tally.stopped < tally.total / 10
            and tally.confirmed == tally.findings,
        )


def threads(bench: Bench) -> Iterator[Row]:
    peer = find_esbmc()
    for count, bound in itertools.product((2, 3, 4), (1, 2, 3)):
        path = bench.write("counter.py", programs.shared_counter(count))
        program = Program(path.name, path, "SUCCESSFUL", ["--unwind", "2", "--context-bound", str(bound)])
        own = attempt(bounded_checker(bench.verify), program, bench.limit)
        other = describe_attempt(attempt(peer, program, bench.limit)) if peer else "not installed"
        yield Row(
            f"A locked counter: {count} threads, `--context-bound {bound}`",
            f"Proved within {bench.limit} s",
            f"{describe_attempt(own)}; ESBMC: {other}",
            own.outcome == "right",
        )


def describe_attempt(result: Attempt) -> str:
    lead = {"right": "", "wrong": "wrong after ", "unknown": "no verdict after "}[result.outcome]
    return f"{lead}{result.cpu:.2f} s"


MEASUREMENTS = {
    each.__name__: each
    for each in (
        tasks,
        esbmc,
        crosshair,
        start_up,
        running,
        scaling,
        scanning,
        rescanning,
        serving,
        sorting,
        real_code,
        threads,
    )
}
