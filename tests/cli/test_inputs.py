"""Inputs from annotations and intrinsics. CPython confirms each counterexample through `--replay`."""

import re
from pathlib import Path

import pytest

TYPES = Path(__file__).parent.parent / "programs" / "input_types.py"
EXPECTED = re.findall(r"def (\w+)\(.*  # (FAILED|SUCCESSFUL|UNKNOWN)(?: as (\S+))?$", TYPES.read_text(), re.M)


@pytest.mark.parametrize(("name", "verdict", "qualified"), EXPECTED)
def test_inputs_cover_their_annotation(project, name, verdict, qualified):
    report = project.json(str(TYPES), "--function", qualified or name, "--replay", "--max-items", "3")
    assert report["verdict"] == verdict, report["unknowns"]
    assert all(violation["replay"]["outcome"] == "confirmed" for violation in report["violations"])


@pytest.mark.parametrize(
    ("annotation", "condition", "flags", "verdict"),
    [
        ("int", "x < 2**63", [], "SUCCESSFUL"),
        ("int", "x < 2**63", ["--ir"], "FAILED"),
        ("int", "-128 <= x < 128", ["--int-bits", "8"], "SUCCESSFUL"),
        ("int", "x > -128", ["--int-bits", "8"], "FAILED"),
        ("str", "len(x) < 4", ["--nondet-str-length", "4"], "SUCCESSFUL"),
        ("str", "len(x) < 15", [], "FAILED"),
        ("list[bool]", "len(x) < 3", ["--max-items", "2"], "SUCCESSFUL"),
        ("dict[int, int]", "len(x) < 8", [], "FAILED"),
    ],
)
def test_flags_set_the_domain(project, annotation, condition, flags, verdict):
    report = project.verify(f"def f(x):\n    assert {condition}\n", "-f", "f", "--args", f"x:{annotation}", *flags)
    assert report["verdict"] == verdict


def test_an_untyped_parameter_gets_a_hint(project):
    unknown = project.verify("\n\ndef f(x): x + 1 + 'a'\n", "-f", "f")["unknowns"][0]
    assert (unknown["reason"], unknown["line"], "--args" in unknown["help"]) == ("unsupported", 1, True)


@pytest.mark.parametrize(
    ("source", "inputs"),
    [
        ("x = nondet_int()\nassert x != 3", [("x", "3")]),
        ("def nondet_int() -> int: ...\nx = nondet_int()\nassert x != 3", [("x", "3")]),
        ("from esbmc import nondet_str\nassert nondet_str() != 'hi'", [("nondet_str()", "'hi'")]),
        (
            "class C:\n    def f(self):\n        return __VERIFIER_nondet_bool()\nassert not C().f()",
            [("nondet_bool()", "True")],
        ),
        ("xs = nondet_list(2)\nassert xs != [1, 2]", [("xs", "[1, 2]")]),
        (
            "from _sv_verifier import *\nassert nondet_list(nondet_bool) != [True]",
            [("len(nondet_list())", "1"), ("nondet_bool()", "True")],
        ),
        ("import random\ndie = random.randint(1, 6)\nassert die < 6", [("die", "6")]),
        (
            "from random import shuffle\nxs = [1, 2, 3]\nshuffle(xs)\nassert xs != [3, 1, 2]",
            [("random.shuffle()", "[3, 1, 2]")],
        ),
        ("import random\nassert random.random() != 0.5", [("random.random()", "0.5")]),
        ("import time\nnow = time.time_ns()\nassert now != 5", [("now", "5")]),
        (
            "from datetime import datetime\nyear = datetime.now().year\nassert year != 1971 or nondet_int() != 4",
            [("time.time_ns()", "31536000000000000"), ("nondet_int()", "4")],
        ),
        ("line = input()\nassert line != 'y'", [("line", "'y'")]),
    ],
)
def test_drawn_values_are_reported_and_replayed(project, source, inputs):
    violation = project.verify(source + "\n", "--replay")["violations"][0]
    assert [(found["name"], found["python"]) for found in violation["inputs"]] == inputs
    assert violation["replay"]["outcome"] == "confirmed"


@pytest.mark.parametrize(
    "source",
    [
        "import random\nassert 1 <= random.randint(1, 6) <= 6 and random.randrange(0, 9, 2) % 2 == 0",
        "import random\nassert 0 <= random.random() < 1",
        "import random\na, b = random.sample(range(100), 2)\nassert a != b",
        "import random\nrandom.seed(42)\nassert random.randint(1, 100) == 82",
        "import time\nstart = time.monotonic()\nassert time.monotonic() >= start",
        "assert '\\n' not in input()",
    ],
)
def test_sources_give_no_value_that_they_could_not(project, source):
    assert project.verify(source + "\n")["verdict"] == "SUCCESSFUL"


def test_a_denial_that_the_import_handles_leaves_a_replay_confirmed(project):
    source = """
        try:
            open("probe", "w")
        except OSError:
            pass
        def f(n: int): return 1 // n
        """
    assert project.verify(source, "-f", "f", "--replay")["violations"][0]["replay"]["outcome"] == "confirmed"


def test_a_replay_that_is_denied_something_is_blocked(project):
    project.write("models/shutil.py", "def copyfile(source, target): pass\n")
    source = "import shutil\nshutil.copyfile('prog.py', 'written')\nassert nondet_int()\n"
    report = project.verify(source, "--models", "models", "--replay")
    assert (report["verdict"], report["violations"][0]["replay"]["outcome"]) == ("FAILED", "blocked")
    assert not (project.folder / "written").exists()
