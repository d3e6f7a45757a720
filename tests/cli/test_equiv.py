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


HEADER = "import collections, datetime as dt, io, itertools, re, typing\nfrom typing import Callable\nNO = object()\n"


@pytest.mark.parametrize(
    ("old", "new", "call"),
    [
        ("(x: int, y: int = 1): return x + y", "(x: int, y: int = 2): return x + y", "f(0)"),
        ("(x: int = 1): return x", "(x: int): return x", "f()"),
        ("(x: int = 1, y: int = 1): return x", "(x: int = 1, y: int = 2, z=3): return x", None),
        ("(x: int = NO): return x is NO", "(x: int = NO): return not x is not NO", None),
        ("(x: int = None): return x", "(x: int = None): return x or 0", "f()"),
        ("(x: int): return x", "(y: int): return y", "f(x=0)"),
        ("(x: int, /): return x", "(y: int): return y", None),
        ("(x: int): return x", "(x: int, /): return x", "f(x=0)"),
        ("(x: int): return [x]", "(x: int): yield x", "f(0)"),
        ("(x: int): return itertools.chain([x])", "(x: int): yield x", None),
        ("(x: int): return iter([1 // x])", "(x: int): yield 1 // x", "f(0)"),
        ("(x: int): yield 1; raise KeyError", "(x: int): yield 2; raise KeyError", "list(f(0))"),
        ("(): r = []; yield r; r.append(1)", "(): yield [1]", "list(f())"),
        ("(g: Callable[[int], int]): return g(1) + g(2)", "(g): a = g(1); return g(2) + a", None),
        ("(g: Callable[[int], None]): g(1); g(2)", "(g): g(2); g(1)", ...),
        ("(g: Callable[[int], None]): g(1)", "(g): g(1); g(1)", ...),
        ("(g: Callable[[], list[int]]): return g()[:1]", "(g): r = g(); del r[1:]; return r", None),
        ("(xs: typing.Iterator[int]): next(xs, 0)", "(xs): list(xs)", ...),
        ("(xs: typing.Generator[int]): return list(xs)", "(xs): return [*xs]", None),
        ("(s: typing.TextIO): s.write('a')", "(s): s.write('b')", ...),
        ("(s: typing.TextIO): s.write('a')", "(s): s.writelines('a')", None),
        ("(x, y): return x", "(x, y): return y", "f(object(), object())"),
        ("(x, y): return [x]", "(x, y): return [x, y][:1]", None),
        ("(): return dt.time(fold=1)", "(): return dt.time()", "f()"),
        ("(): return range(0)", "(): return range(1, 1)", "f()"),
        ("(): return collections.deque(maxlen=1)", "(): return collections.deque()", "f()"),
        ("(): return collections.defaultdict(int)", "(): return collections.defaultdict(str)", "f()"),
        ("(): return re.match('a', 'ab')", "(): return re.search('a', 'ab')", None),
        ("(): return NO", "(): return NO", None),
    ],
)
def test_all_that_a_caller_can_see_is_compared(project, old, new, call):
    report = compare(project, f"{HEADER}def f{old}\n", f"{HEADER}def f{new}\n")
    assert report["verdict"] == ("FAILED" if call else "SUCCESSFUL"), report["unknowns"]
    assert call in (None, ..., *(violation["call"] for violation in report["violations"]))


def test_what_is_not_compared_is_said(project):
    (assumption,) = compare(project, "def f(): print(1)\n", "def f(): print(2)\n")["assumptions"]
    assert "not compared on output" in assumption


@pytest.mark.parametrize("layout", ["{}", "{}/src"])
@pytest.mark.parametrize(("rate", "verdict"), [(2, "SUCCESSFUL"), (3, "FAILED")])
def test_each_checkout_has_its_own_modules(project, layout, rate, verdict):
    for side, value in (("old", 2), ("new", rate)):
        project.write(f"{side}/pyproject.toml", "")
        project.write(layout.format(side) + "/shop/__init__.py", "")
        project.write(layout.format(side) + "/shop/rates.py", f"import string\nclass Rate:\n    value = {value}\n")
        late = "def g(x: int):\n    from shop.rates import Rate\n    return x * Rate.value\n"
        early = "from shop import rates\ndef f(r: rates.Rate): return isinstance(r, rates.Rate) and r.value\n"
        project.write(layout.format(side) + "/shop/late.py", late)
        project.write(layout.format(side) + "/shop/early.py", early)
        project.write(f"{side}/tools/script.py", early)
    for name in (layout + "/shop/late.py:g", layout + "/shop/early.py:f", "{}/tools/script.py:f"):
        assert project.json("equiv", name.format("old"), name.format("new"))["verdict"] == verdict, name


def test_the_first_call_does_not_change_the_globals_of_the_second(project):
    file = project.write("one.py", "seen = []\ndef f():\n    seen.append(1)\n    return len(seen)\n")
    assert project.json("equiv", f"{file}:f", f"{file}:f")["verdict"] == "SUCCESSFUL"


@pytest.mark.parametrize(("body", "verdict"), [("self.n > 0", "SUCCESSFUL"), ("self.n == 1", "FAILED")])
def test_both_receivers_get_the_same_earlier_calls(project, body, verdict):
    source = "class C:\n    n = 0\n    def bump(self): self.n += 1\n    def f(self): return {}\n"
    files = [project.write(name, source.format(text)) for name, text in (("a.py", "bool(self.n)"), ("b.py", body))]
    assert project.json("equiv", *(f"{file}:C.f" for file in files))["verdict"] == verdict
