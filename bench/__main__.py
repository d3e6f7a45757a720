"""Measure `verify` against its targets, beside whichever peers are installed."""

import argparse
import json
import signal
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from bench import bugs, report, targets
from bench.checkers import ROOT, esbmc_programs, tasks
from bench.targets import ESBMC_PROGRAMS, TASKS, Bench, MeasurementError, Row

MEASUREMENTS = {**targets.MEASUREMENTS, "bugs": bugs.bugs}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=MEASUREMENTS, default=list(MEASUREMENTS), help="the rows to measure"
    )
    parser.add_argument("--verify", type=Path, default=ROOT / "target" / "release" / "verify", help="the binary")
    parser.add_argument("--timeout", type=positive, default=20, help="seconds for each program and checker")
    parser.add_argument("--every", type=positive, default=1, metavar="N", help="use every Nth program of each set")
    parser.add_argument("--esbmc-suite", type=Path, metavar="DIR", help="the regression folder of an ESBMC checkout")
    parser.add_argument("--format", choices=["markdown", "json"], default="markdown")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="where to write a cactus plot of the tasks, as SVG")
    options = parser.parse_args()
    if not options.verify.is_file():
        parser.error(f"{options.verify} does not exist; run `make build`")
    if options.esbmc_suite and not options.esbmc_suite.is_dir():
        parser.error(f"{options.esbmc_suite} is not a folder")
    return options


def main() -> None:
    options = parse_options()
    # Unwinding ends the checker that is running, which has a process group of its own.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    suite = esbmc_programs(options.esbmc_suite.resolve()) if options.esbmc_suite else []
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        every = slice(None, None, options.every)
        programs = {TASKS: tasks()[every], ESBMC_PROGRAMS: suite[every]}
        bench = Bench(options.verify.resolve(), options.timeout, programs, Path(scratch))
        for name in options.only:
            try:
                rows.extend(MEASUREMENTS[name](bench))
            except MeasurementError as error:
                rows.append(Row(name, "", str(error), False))
    if options.format == "json":
        print(json.dumps({"schema": 1, "targets": rows, "attempts": bench.attempts}, default=asdict, indent=1))
    else:
        print(report.markdown(rows, bench.attempts), end="")
    if options.plot and TASKS in bench.attempts:
        options.plot.write_text(report.cactus(TASKS, bench.attempts[TASKS]), encoding="utf-8")


if __name__ == "__main__":
    main()
