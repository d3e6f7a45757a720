"""Compare the model of NumPy with the real one, on more operands than the tests try."""

import argparse
import re
import sys
from pathlib import Path

from .compare import Comparer
from .operands import expressions, trial_of


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.numpy_model", description=__doc__)
    parser.add_argument("--verify", type=Path, default=Path("target/release/verify"))
    parser.add_argument("-k", default="", metavar="REGEX", help="select expressions")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--concrete", type=int, default=20, help="how many concrete cases each expression gets")
    parser.add_argument("--symbolic", type=int, default=3, help="how many symbolic cases each expression gets")
    options = parser.parse_args()
    comparer = Comparer(options.verify)
    tally = comparer.tally
    chosen = [each for each in expressions() if re.search(options.k, each.source)]
    seeds = range(options.first, options.first + max(options.concrete, options.symbolic))
    comparer.check_concrete([trial_of(each, seed, False) for each in chosen for seed in seeds[: options.concrete]])
    comparer.check_symbolic([trial_of(each, seed, True) for each in chosen for seed in seeds[: options.symbolic]])
    comparer.stop()
    for faults in tally.wrong.values():
        print(f"WRONG in {len(faults)}: {min(faults, key=len)}\n")
    for reason, count in tally.undecided.most_common(30):
        print(count, reason)
    print(f"{tally.agreed.total()} values and {tally.raised} exceptions agree, ", end="")
    print(f"{tally.undecided.total()} are undecided, {len(tally.wrong)} expressions are wrong")
    return 1 if tally.wrong else 0


if __name__ == "__main__":
    sys.exit(main())
