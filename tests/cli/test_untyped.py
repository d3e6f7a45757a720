"""Types from stubs, comments, docstrings, calls and use. CPython confirms each counterexample."""

import re
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parent.parent / "programs" / "untyped.py"
LABEL = r"def (\w+)\(.*  # (FAILED|SUCCESSFUL|UNKNOWN)(?: as (\S+))?(?:: (.*))?$"


def confirmed(result):
    return [found["exception"] for found in result["violations"] if found["replay"]["outcome"] == "confirmed"]


@pytest.mark.parametrize(("name", "verdict", "qualified", "assumption"), re.findall(LABEL, PROGRAM.read_text(), re.M))
def test_a_type_is_found_and_named(project, name, verdict, qualified, assumption):
    report = project.json(str(PROGRAM), "--function", qualified or name, "--replay")
    assert report["verdict"] == verdict, (report["unknowns"], report["assumptions"])
    assert len(confirmed(report)) == len(report["violations"])
    assert assumption in "\n".join(report["assumptions"])


MODULE = """
class Box:
    def __init__(self, item): self.item = item
def first(rows, box): return rows[0][1] + box.item
def feed(source): return 1 // source.read()
"""
STUB = """
from collections.abc import Sequence as Many
from typing import Protocol, TypeAlias
from _typeshed import Incomplete

_Rows: TypeAlias = Many[_Row]
_Row = tuple[str, float]
class _Source(Protocol):
    def read(self) -> int: ...
class Box:
    def __init__(self, item: bool) -> None: ...
def first(__all: _Rows, box: Box) -> Incomplete: ...
def feed(source: _Source) -> int: ...
"""


@pytest.mark.parametrize("stub", ["shop/cart.pyi", "shop-stubs/cart.pyi"])
def test_a_stub_gives_types(project, stub):
    project.write("shop/__init__.py", "")
    project.write(stub, STUB)
    first, feed = (
        project.json(project.write("shop/cart.py", MODULE), "-f", name, "--replay") for name in ("first", "feed")
    )
    assert (first["violations"][0]["call"], confirmed(first)) == ("first([], Box(False))", ["IndexError"])
    assert "`rows` has the type _Rows, from cart.pyi" in first["assumptions"]
    assert confirmed(feed) == ["ZeroDivisionError"]


def test_a_call_in_another_module_gives_a_type(project):
    project.write("shop/__init__.py", "")
    project.write("shop/main.py", "from . import tax\nfrom .other import rate\nrate('a')\ntax.rate(1.5)\n")
    report = project.json(project.write("shop/tax.py", "def rate(x): return x * 2\n"), "-f", "rate")
    assert report["assumptions"] == ["`x` is taken to be float, from a call in the package"]


def test_a_special_method_gets_the_type_that_python_passes(project):
    source = "class Proxy:\n    def __getattr__(self, name): return {'a': 1}[name]\n"
    report = project.verify(source, "-f", "Proxy.__getattr__")
    assert report["violations"][0]["call"] == "Proxy().__getattr__('')"
    assert "`name` is taken to be str, from what Python passes" in report["assumptions"]


def test_a_class_of_an_imported_module_is_a_guess(project):
    project.write("shapes.py", "class Box:\n    def volume(self): return 0\n")
    report = project.verify("import shapes\ndef f(box): return 1 // box.volume()\n", "-f", "f")
    assert "`box` is taken to be Box, from its first use" in report["assumptions"]
