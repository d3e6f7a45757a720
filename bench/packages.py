"""Scans a fixed sample of the functions of pinned packages, and replays each finding on CPython.

`python -m bench.packages` gives the shares for each package, and ranks what stops the analysis.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.checkers import ROOT
from bench.environments import environment, packages
from bench.measure import Command, run

type Result = dict[str, Any]

LISTS = {"sample": ROOT / "bench" / "scanned-packages.txt", "unseen": ROOT / "bench" / "unseen-packages.txt"}
STOPPED = ("unsupported", "blocked")
REFUTED = "not confirmed on CPython"


@dataclass(frozen=True)
class Sampling:
    functions: int = 20
    """The most from one package, at even steps through its files."""
    limit: int = 10
    """Seconds for each."""
    modules: tuple[str, ...] = ()
    """The packages to scan, or none for all."""
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tally:
    total: int
    decided: int
    timed_out: int
    stopped: int
    findings: int
    """With those that a replay has refuted, and so turned into unknowns."""
    confirmed: int

    @staticmethod
    def of(results: list[Result]) -> "Tally":
        violations = [violation for result in results for violation in result["violations"]]
        refuted = sum(REFUTED in unknown["detail"] for result in results for unknown in result["unknowns"])
        inconclusive = [result for result in results if result["state"] == "inconclusive"]
        return Tally(
            len(results),
            sum(result["verdict"] != "UNKNOWN" for result in results),
            sum(any(unknown["reason"] == "timeout" for unknown in result["unknowns"]) for result in inconclusive),
            sum(result["state"] in STOPPED for result in results),
            len(violations) + refuted,
            sum(violation.get("replay", {}).get("outcome") == "confirmed" for violation in violations),
        )

    def __str__(self) -> str:
        bounded = self.total - self.decided - self.timed_out - self.stopped
        decided, timed_out, other, stopped = (
            f"{count / max(self.total, 1):.0%}" for count in (self.decided, self.timed_out, bounded, self.stopped)
        )
        return (
            f"{decided} decided, {timed_out} timed out, {other} past another bound, {stopped} unsupported or blocked "
            f"({self.stopped} of {self.total}); {self.confirmed} of {self.findings} findings confirmed"
        )


def scan_all(verify: Path, listing: Path, sampling: Sampling) -> dict[str, list[Result]]:
    python = environment(listing)
    site = next(python.parents[1].resolve().glob("lib/*/site-packages"))
    scans = {}
    for module in [each.module for each in packages(listing)]:
        if not sampling.modules or module in sampling.modules:
            print(f"bench: scanning {module}", file=sys.stderr)
            path = site / module if (site / module).is_dir() else site / f"{module}.py"
            scans[module] = scan(["env", f"VERIFYPY_PYTHON={python}", verify, "scan", path], sampling)
    return scans


def scan(start: Command, sampling: Sampling) -> list[Result]:
    listed = report_of([*start, "--exclude", "tests", "--list"], 60)["functions"]
    count = min(sampling.functions, len(listed))
    chosen = [listed[(2 * index + 1) * len(listed) // (2 * count)] for index in range(count)]
    results = []
    # A name alone would also pick its namesakes in other files.
    for file in dict.fromkeys(each["file"] for each in chosen):
        names = [each["function"] for each in chosen if each["file"] == file]
        flags = ["--replay", "--jobs=1", f"--timeout={sampling.limit}", *sampling.flags]
        command = [*start[:-1], file, *flags, *(f"--function={name}" for name in names)]
        found = report_of(command, 60 + len(listed) * sampling.limit)["results"]
        # Each lambda has the same name, and counts once for each time that it was chosen.
        for name, times in Counter(names).items():
            results += [result for result in found if result["function"] == name][:times]
    return results


def report_of(command: Command, limit: float) -> Any:
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        outcome = run([*command, "--format=json", "--output", report], limit, Path(scratch))
        if not report.is_file():
            raise RuntimeError(f"a scan ended with status {outcome.status}: {outcome.output[-500:]}")
        return json.loads(report.read_text(encoding="utf-8"))


def causes(results: list[Result]) -> list[tuple[str, list[str]]]:
    """What stops the functions, the commonest first. Names of inputs and places are left out."""
    found = defaultdict(list)
    for result in results:
        if result["state"] in STOPPED:
            detail = next(unknown["detail"] for unknown in result["unknowns"] if unknown["reason"] in STOPPED)
            cause = re.sub(r"`[^`]*`", "_", detail.partition(";")[0].partition(", on which")[0])
            found[cause].append(f"{Path(result['file']).name}:{result['function']}")
    return [(cause, found[cause]) for cause, _ in Counter({it: len(found[it]) for it in found}).most_common()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.packages", description=__doc__)
    parser.add_argument("modules", nargs="*", help="scan only these")
    parser.add_argument("--set", choices=LISTS, default="sample")
    parser.add_argument("--functions", type=int, default=Sampling.functions, help="the most from one package")
    parser.add_argument("--timeout", type=int, default=Sampling.limit, help="seconds for each function")
    parser.add_argument("--flag", action="append", default=[], help="one more for the scan, as in --flag=--ir")
    parser.add_argument("--save", type=Path, metavar="FILE", help="where to write every function's report, as JSON")
    parser.add_argument("--verify", type=Path, default=ROOT / "target" / "release" / "verify", help="the binary")
    options = parser.parse_args()
    listed = packages(LISTS[options.set])
    if unlisted := set(options.modules) - {each.module for each in listed}:
        parser.error(f"the set has no {', '.join(sorted(unlisted))}")
    if options.functions < 1 or options.timeout < 1:
        parser.error("--functions and --timeout must be at least 1")
    sampling = Sampling(options.functions, options.timeout, tuple(options.modules), tuple(options.flag))
    scans = scan_all(options.verify.resolve(), LISTS[options.set], sampling)
    if options.save:
        options.save.write_text(json.dumps(scans), encoding="utf-8")
    everything = [result for results in scans.values() for result in results]
    for cause, functions in causes(everything):
        print(f"{len(functions):3} {cause} ({', '.join(functions[:3])})")
    for module, results in scans.items():
        print(f"{module}: {Tally.of(results)}")
    for kind in dict.fromkeys(each.remark for each in listed):
        results = [result for each in listed if each.remark == kind for result in scans.get(each.module, [])]
        print(f"{kind}: {Tally.of(results)}")
    print(f"all: {Tally.of(everything)}")


if __name__ == "__main__":
    main()
