"""The survey of imports: which modules of the standard library, and of 100 widely used packages, can be imported.

`python -m bench.imports` ranks what is skipped on the way.
"""

import argparse
import json
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.checkers import ROOT
from bench.environments import Package, environment, packages
from bench.measure import Command, run

LIST = ROOT / "bench" / "imported-packages.txt"
LIMIT = 10
# These are for other systems, or are programs.
LEFT_OUT = {"msvcrt", "nt", "winreg", "winsound", "antigravity", "idlelib", "this", "turtledemo"}
# A module that cannot be analysed has no attributes to show.
PROGRAM = "import {0}\nassert isinstance({0}.__name__, str)\n"
SKIPPED = re.compile(r"importing '(.+?)'(?: succeeds, though (.+?) is not analysed: (.+)|, which is not analysed.*)")


@dataclass(frozen=True)
class Import:
    module: str
    obstacle: str | None
    """Why the module itself is not analysed."""
    skips: list[str]
    """What the report lists as skipped, in it or in a module that it imports."""
    cpu: float


def standard_modules() -> list[str]:
    return sorted(name for name in sys.stdlib_module_names - LEFT_OUT if not name.startswith("_"))


def survey(verify: Path, modules: list[str], python: Path) -> list[Import]:
    with TemporaryDirectory() as scratch:
        return [_import(verify, module, python, Path(scratch)) for module in modules]


def _import(verify: Path, module: str, python: Path, scratch: Path) -> Import:
    program = scratch / "program.py"
    program.write_text(PROGRAM.format(module), encoding="utf-8")
    command: Command = [
        "env",
        f"VERIFYPY_PYTHON={python}",
        verify,
        program,
        "--format",
        "json",
        "--timeout",
        str(LIMIT),
    ]
    result = run(command, LIMIT + 10)
    try:
        report = json.loads(result.output)
    except ValueError:
        return Import(module, f"a crash: {result.output[:200]}", [], result.cpu)
    problems = [each["detail"] for each in report["unknowns"]] + [each["exception"] for each in report["violations"]]
    skips = [each for each in report["assumptions"] if SKIPPED.fullmatch(each)]
    return Import(module, problems[0] if problems else None, skips, result.cpu)


def summary(imports: list[Import]) -> str:
    imported = [each for each in imports if each.obstacle is None]
    whole = sum(not each.skips for each in imported)
    return (
        f"{len(imported)} of {len(imports)}, {whole} with nothing skipped; {sum(it.cpu for it in imports):.0f} s in all"
    )


def survey_packages(verify: Path, chosen: list[Package]) -> list[Import]:
    return survey(verify, [each.module for each in chosen], environment(LIST))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.imports", description=__doc__)
    parser.add_argument("set", choices=["standard", "packages"])
    parser.add_argument("modules", nargs="*", help="survey only these")
    parser.add_argument("--verify", type=Path, default=ROOT / "target" / "release" / "verify", help="the binary")
    options = parser.parse_args()
    if options.set == "standard":
        imports = survey(options.verify, options.modules or standard_modules(), Path(sys.executable))
    else:
        chosen = [each for each in packages(LIST) if not options.modules or each.module in options.modules]
        imports = survey_packages(options.verify, chosen)
    for each in imports:
        if each.obstacle or each.cpu > 1:
            print(f"{each.module} ({each.cpu:.1f} s): {each.obstacle or 'imports'}")
    for skip, count in Counter(skip for each in imports for skip in each.skips).most_common():
        print(f"{count:3} {skip}")
    print(summary(imports))


if __name__ == "__main__":
    main()
