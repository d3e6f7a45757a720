"""Compare verifypy with CPython 3.13 on typed functions from files, or on generated programs."""

import argparse
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from . import cases, generator
from .cases import Case
from .compare import Comparer
from .engine import Engine
from .oracle import Oracle
from .reduce import reduce


def parse_options() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--verify", type=Path, default=Path("target/release/verify"))
    common.add_argument("--levels", default="1234", help="1 concrete, 2 symbolic, 3 solver encodings, 4 single paths")
    common.add_argument("--solve", type=int, default=1, help="how many samples of each case go to the solvers")
    common.add_argument("--search", action="store_true", help="on level 3, have the solvers find an input themselves")
    common.add_argument("--seconds", type=float, default=10, help="the limit on each run and query")
    common.add_argument("--seed", type=int, default=0, help="of the samples")
    common.add_argument("--messages", action="store_true", help="compare the text of exceptions too")
    common.add_argument("--no-shortcuts", action="store_true", help="run every model in place of its native shortcut")
    common.add_argument("--reduce", action="store_true", help="shrink each failing case")
    common.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="of comparisons must be decided")
    common.add_argument("--jobs", type=int, default=os.process_cpu_count(), help="how many cases run at once")
    common.add_argument("--verbose", "-v", action="store_true", help="list each case with its time")

    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    from_files = commands.add_parser("cases", parents=[common])
    from_files.add_argument("paths", nargs="+", type=Path)
    from_files.add_argument("-k", default="", metavar="REGEX", help="select cases by FILE:FUNCTION")
    from_files.add_argument("--samples", type=int, default=20)
    from_files.add_argument("--concrete", type=int, default=8, help="how many of the samples also run concretely")
    generated = commands.add_parser("generated", parents=[common])
    generated.add_argument("--first", type=int, default=0, help="the seed of the first program")
    generated.add_argument("--count", type=int, default=100)
    generated.add_argument("--areas", nargs="+", choices=generator.AREAS, default=generator.AREAS)
    generated.add_argument("--samples", type=int, default=8)
    generated.add_argument("--concrete", type=int, default=2, help="how many of the samples also run concretely")
    generated.add_argument("--show", action="store_true", help="print the programs and compare nothing")
    return parser.parse_args()


def select(options: argparse.Namespace) -> Iterable[Case]:
    if options.command == "cases":
        return [case for case in cases.from_paths(options.paths) if re.search(options.k, case.name)]
    return (generator.generate(seed, options.areas) for seed in range(options.first, options.first + options.count))


class Tally:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.comparisons: Counter[tuple[int, str]] = Counter()
        self.undecided: dict[str, list[str]] = {}

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.comparisons += other.comparisons
        for reason, names in other.undecided.items():
            self.undecided.setdefault(reason, []).extend(names)

    def report(self) -> None:
        for reason, names in sorted(self.undecided.items(), key=lambda entry: -len(entry[1]))[:30]:
            print(f"undecided in {len(names)}, {reason[:200]} ({', '.join(names[:3])})")
        kinds = ("agree", "undecided", "wrong")
        for level in (1, 2, 3, 4):
            print(f"level {level}:", ", ".join(f"{self.comparisons[level, kind]} {kind}" for kind in kinds))
        print(f"{self.outcomes.total()} cases:", ", ".join(f"{self.outcomes[kind]} {kind}" for kind in kinds))

    def decided_percent(self) -> float:
        agreed = sum(count for (_, kind), count in self.comparisons.items() if kind == "agree")
        return 100 * agreed / max(1, self.comparisons.total())


def check(case: Case, comparer: Comparer, options: argparse.Namespace, tally: Tally) -> None:
    start = time.perf_counter()
    result = comparer.check(case, Random(f"{options.seed} {case.name}"), vary=options.command == "cases")
    tally.outcomes[result.outcome] += 1
    tally.comparisons += result.comparisons
    for reason in sorted(result.undecided):
        tally.undecided.setdefault(reason, []).append(case.name)
    if options.verbose:
        print(f"{time.perf_counter() - start:6.2f} s {result.outcome} {case.name}", flush=True)
    if result.faults:
        fault = reduce(result.faults[0], comparer) if options.reduce else result.faults[0]
        print(f"WRONG {case.name}, level {fault.level}: {fault.text}", flush=True)
        if options.reduce:
            print(fault.case.source, end="\n\n", flush=True)


def check_part(options: argparse.Namespace, part: int) -> Tally:
    engine = Engine(options.verify, options.seconds, options.search)
    comparer = Comparer(
        Oracle(), engine, options.levels, options.samples, options.concrete, options.solve, options.messages
    )
    tally = Tally()
    try:
        for case in islice(select(options), part, None, options.jobs):
            check(case, comparer, options, tally)
    finally:
        engine.stop()
    return tally


def main() -> int:
    options = parse_options()
    if getattr(options, "show", False):
        print("\n\n".join(f"# {case.name}\n{case.source}" for case in select(options)))
        return 0
    if options.no_shortcuts:
        os.environ["VERIFYPY_NO_SHORTCUTS"] = "1"
    tally = Tally()
    with ProcessPoolExecutor(options.jobs) as pool:
        for part in pool.map(partial(check_part, options), range(options.jobs)):
            tally.add(part)
    tally.report()
    if tally.decided_percent() < options.at_least:
        print(f"only {tally.decided_percent():.1f}% of the comparisons agreed; {options.at_least}% must")
        return 1
    return 1 if tally.outcomes["wrong"] or not tally.outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
