"""Compare `verify` with a plain enumeration of schedules: the verdict, the exception and the fewest preemptions."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.schedules.programs import Program, generate

VERIFY = os.environ.get("VERIFY", str(Path(__file__).resolve().parents[2] / "target" / "release" / "verify"))


def compare(program: Program, folder: Path, replays: bool) -> tuple[str, str]:
    """Give `proved`, `failed`, `unconfirmed` or `differs`, and the details."""
    path = folder / "program.py"
    path.write_text(program.source, encoding="utf-8")
    command = [VERIFY, str(path), *program.flags, "--format", "json", *(["--replay"] if replays else [])]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"VERIFYPY_PYTHON": sys.executable})
    if done.returncode not in (0, 1):
        return "differs", str(json.loads(done.stdout).get("unknowns")) if done.returncode == 3 else done.stderr
    if done.returncode == 0:
        return ("differs", f"proved, but {program.failures} can happen") if program.failures else ("proved", "")
    violation = json.loads(done.stdout)["violations"][0]
    exception, cost = violation["exception"], violation["schedule"]["preemptions"]
    if program.failures.get(exception) != cost or cost != min(program.failures.values()):
        return "differs", f"{exception} with {cost} preemptions, but {program.failures} can happen"
    # No run can show that a loop polls for ever.
    if replays and violation["replay"]["outcome"] != "confirmed" and "polling" not in violation["replay"]["detail"]:
        return "unconfirmed", violation["replay"]["detail"]
    return "failed", ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.schedules", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--replay", action="store_true", help="also force each counterexample on CPython")
    parser.add_argument("--show", action="store_true", help="only print the programs")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.first, options.first + options.count):
            program = generate(seed)
            if options.show:
                print(f"# args: {' '.join(program.flags)}\n# failures: {program.failures}\n{program.source}")
                continue
            outcome, detail = compare(program, Path(folder), options.replay)
            tally[outcome] += 1
            if detail:
                print(f"seed {seed} {outcome}: {detail}", flush=True)
    print("#", ", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items())))
    return int(tally["differs"] > 0)


if __name__ == "__main__":
    sys.exit(main())
