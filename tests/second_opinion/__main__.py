"""Cross-checks many programs with KLEE, and exits 1 if any disagrees.

python -m tests.second_opinion --count 500
python -m tests.second_opinion regression/tasks
"""

import argparse
import re
import shlex
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from .programs import generate
from .running import GENERATED_FLAGS, crosscheck

type Subject = tuple[str, Path, Sequence[str]]
"""A name to print, a program, and its flags."""


def generated(seeds: range) -> Iterator[Subject]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "generated.py")
        for seed in seeds:
            program.write_text(generate(seed, 2))
            yield f"seed {seed}", program, GENERATED_FLAGS


def labelled(paths: list[Path]) -> Iterator[Subject]:
    for path in paths:
        for program in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            header = re.search(r"^# args:(.*)", program.read_text(encoding="utf-8"), re.M)
            yield str(program), program, shlex.split(header[1]) if header else []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, help="programs with `# args:` headers [default: generate some]")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--timeout", default="20", help="seconds for each program")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    tally: Counter[str] = Counter()
    times = []
    for name, program, flags in labelled(options.paths) if options.paths else generated(seeds):
        status, report = crosscheck(program, *flags, "--timeout", options.timeout)
        if "error" in report:
            sys.exit(report["error"]["message"])
        result = {0: f"agreed on {report['klee']}", 1: "DISAGREED"}.get(status, "not cross-checked")
        tally[result] += 1
        ours, theirs = report["stats"]["verify_seconds"], report["stats"]["klee_seconds"]
        if status == 0:
            times.append((ours, theirs))
        reasons = [*report["disagreements"], *report["not_cross_checked"], *report["verify_unknowns"]]
        print(f"{name}: {result}; verify {ours:.3f} s, KLEE {theirs:.2f} s", *reasons[:1], flush=True)
    print(dict(tally))
    for engine, seconds in zip(("verify", "KLEE"), zip(*times, strict=True), strict=False):
        print(f"{engine}, where they agreed: median {statistics.median(seconds):.3f} s, total {sum(seconds):.1f} s")
    return int(tally["DISAGREED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
