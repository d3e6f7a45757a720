"""Cross-checks generated programs with KLEE: `python -m tests.second_opinion --count 500`."""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .programs import generate
from .running import GENERATED_FLAGS, crosscheck


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=50)
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    times = []
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "generated.py")
        for seed in range(options.first, options.first + options.count):
            program.write_text(generate(seed, 2))
            status, report = crosscheck(program, *GENERATED_FLAGS, "--timeout", "20")
            if "error" in report:
                sys.exit(report["error"]["message"])
            result = {0: f"agreed on {report['klee']}", 1: "DISAGREED"}.get(status, "not cross-checked")
            tally[result] += 1
            times.append((report["stats"]["verify_seconds"], report["stats"]["klee_seconds"]))
            print(f"seed {seed}: {result}", *report["disagreements"][:1], *report["not_cross_checked"][:1], flush=True)
    ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{dict(tally)}; median seconds: verify {ours:.2f}, KLEE {theirs:.2f}")
    return int(tally["DISAGREED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
