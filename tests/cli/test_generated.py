"""`verify tests`, `--generate-pytest-testcase` and `--branch-coverage`."""

import json
import shutil
import subprocess
import sys

import pytest

from .conftest import ROOT

MIXED = """
import math
import random
from dataclasses import dataclass

class Empty(Exception):
    pass

@dataclass
class Summary:
    total: int
    mean: float

def summarise(values: list[int]) -> Summary:
    if not values:
        raise Empty
    positives = [value for value in values if value > 0]
    return Summary(sum(positives), sum(positives) / len(positives) if positives else math.nan)

def depth(n: int) -> int:
    return 0 if n <= 0 else 1 + depth(n - 1)

def roll(loaded: bool) -> int:
    if loaded:
        return 6
    return random.randint(1, 6)
"""


def run_pytest(project, file, *before):
    command = [sys.executable, *before, "-m", "pytest", "-q", "-p", "no:cacheprovider", file]
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True)


def missing_branches(project, tests, module):
    done = run_pytest(project, tests, "-m", "coverage", "run", "--branch")
    assert done.returncode == 0, done.stdout
    subprocess.run([sys.executable, "-m", "coverage", "json", "-q"], cwd=project.folder, check=True)
    return json.loads((project.folder / "coverage.json").read_text())["files"][module]["missing_branches"]


def test_the_tutorial_covers_every_branch(project):
    shutil.copy(ROOT / "examples" / "tests" / "shipping.py", project.folder)
    done = project.run("tests", "shipping.py", "-o", "test_shipping.py")
    assert done.stderr == "6 tests. Branches: 10 reached, 0 unreachable, 0 undecided.\n"
    assert "assert shipping_cost([20], False) == 12" in (project.folder / "test_shipping.py").read_text()
    assert missing_branches(project, "test_shipping.py", "shipping.py") == []


def test_objects_recursion_and_unknown_results(project):
    (project.folder / "tests").mkdir()
    assert project.run("tests", project.write("my-code.py", MIXED), "-o", "tests/test_it.py").returncode == 0
    text = (project.folder / "tests" / "test_it.py").read_text()
    assert "with pytest.raises(Empty):" in text and "assert math.isnan(result.mean)" in text
    assert "it depends on random.randint().\n    assert roll(False) is not None" in text
    assert missing_branches(project, "tests/test_it.py", "my-code.py") == []


def test_a_file_is_replaced_only_when_told(project):
    source, saved = project.write("prog.py", "def f(x: int): return 1 // x\n"), project.write("test_prog.py", "mine")
    assert project.run("tests", source, "-o", saved).returncode == 2
    assert project.run(source, "-f", "f", "--generate-pytest-testcase").returncode == 2
    assert (project.folder / saved).read_text() == "mine"
    assert project.run("tests", source, "-o", saved, "--force").returncode == 0
    assert run_pytest(project, saved).returncode == 0


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("def f(x: int):\n    return 1 // (x - 7)\n", ["-f", "f"]),
        ("import random\nx = nondet_int()\n__ESBMC_assume(x > 9)\n1 // (x - random.randint(1, 20))\n", []),
        ("from esbmc import nondet_int\n1 // (nondet_int() - 7)\n", []),
    ],
)
def test_a_counterexample_becomes_a_test_that_fails_until_the_fix(project, source, flags):
    assert project.run(project.write("prog.py", source), *flags, "--generate-pytest-testcase").returncode == 1
    assert "ZeroDivisionError" in run_pytest(project, "test_prog.py").stdout.splitlines()[-2]
    project.write("prog.py", source.replace("//", "+"))
    assert run_pytest(project, "test_prog.py").returncode == 0


def test_branches_are_reached_unreachable_or_undecided(project):
    source = """
        def f(n: int) -> None:
            if n * 2 == 7:
                return
            steps = 0
            while steps < n and steps < 9:
                steps += 1
    """

    def coverage(unwind):
        branches = project.verify(source, "-f", "f", "--branch-coverage", "--unwind", unwind)["branches"]
        return {(it["condition"], it["taken"]): it["coverage"] for it in branches if it["coverage"] != "reached"}

    assert coverage("9") == {("n * 2 == 7", True): "unreachable"}
    assert coverage("3") == {("n * 2 == 7", True): "undecided", ("steps < 9", False): "undecided"}
