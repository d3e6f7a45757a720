"""`verify equiv`."""

import pytest

from .conftest import ROOT

POINT = """
from dataclasses import dataclass

@dataclass
class Point:
    x: int
    y: int

def f(point: Point) -> Point:
    return Point(EXPRESSION, point.x)
"""


def compare(project, old, new):
    return project.json("equiv", project.write("old.py", old) + ":f", project.write("new.py", new) + ":f")


def test_the_tutorial(project):
    old, new = (ROOT / "examples" / "equiv" / name for name in ("old.py", "new.py"))
    assert project.json("equiv", f"{old}:is_leap", f"{new}:is_leap")["verdict"] == "SUCCESSFUL"
    (violation,) = project.json("equiv", f"{old}:without_last", f"{new}:without_last")["violations"]
    assert violation["call"] == "without_last([0])"
    assert "leaves items = [0]" in violation["message"] and violation["message"].endswith("leaves []")


@pytest.mark.parametrize(
    ("parameter", "old", "new", "call"),
    [
        ("int", "x * 2", "x + x", None),
        ("int", "x // 2", "int(x / 2) if abs(x) < 9 else x // 2", "f(-1)"),
        ("int", "x > 0", "int(x > 0)", "f(0)"),
        ("int", "1 // x", "{1: 1, -1: -1}.get(x, 0) if x else 1 % x", "f(-2)"),
        ("int", "[][x]", "{}[x]", "f(0)"),
        ("int", "[][x]", "()[x]", None),
        ("float", "x", "x * 1.0", None),
        ("float", "x", "x + 0.0", "f(-0.0)"),
        ("list[int]", "x[::-1]", "list(reversed(x))", None),
        ("str", "x[1:]", "x.removeprefix(x[:1])", None),
        ("bool", "{1, 9} if x else {2}", "{9, 1} if x else {2}", None),
    ],
)
def test_results_and_exception_types_are_compared(project, parameter, old, new, call):
    report = compare(project, *(f"def f(x: {parameter}):\n    return {body}\n" for body in (old, new)))
    assert report["verdict"] == ("FAILED" if call else "SUCCESSFUL")
    assert [violation["call"] for violation in report["violations"]] == ([call] if call else [])


def test_each_version_gets_instances_of_its_own_classes(project):
    old = POINT.replace("EXPRESSION", "point.y")
    assert (
        compare(project, old, POINT.replace("EXPRESSION", "isinstance(point, Point) and point.y"))["violations"] == []
    )
    assert compare(project, old, POINT.replace("EXPRESSION", "abs(point.y)"))["verdict"] == "FAILED"


def test_bad_names_are_refused(project):
    file = project.write("old.py", "def f(x: int): pass\n")
    assert "no function `g`" in project.json("equiv", f"{file}:f", f"{file}:g")["error"]["message"]
    assert project.run("equiv", file, file).returncode == 2
