"""First contact, `--fail-on`, and the formats for editors and CI."""

import json
import re
import subprocess
import sys

import junitparser
import pytest

from .test_formats import HOSTILE, NAME, report

SHOP = """
def share(cents: int, people: int) -> int:
    return cents // people

def double(n: int) -> int:
    return 2 * n

class Cart:
    def first(self, items: list[int]) -> int:
        return items[0]
"""
UNDECIDED = "def stop():\n    breakpoint()\n"
LEVELS = ["never", "error", "note", "unknown"]


def statuses(project, *command):
    return [project.run(*command, "--fail-on", level).returncode for level in LEVELS]


def test_fail_on_names_the_least_result_that_fails(project):
    project.write("shop.py", SHOP + UNDECIDED)
    assert statuses(project, "scan", "shop.py") == statuses(project, "shop.py:share") == [0, 1, 1, 1]
    assert statuses(project, "scan", "shop.py:stop") == statuses(project, "shop.py:stop") == [0, 0, 0, 3]
    assert statuses(project, "shop.py:double") == [0, 0, 0, 0]
    assert statuses(project, "missing.py") == [2, 2, 2, 2]
    survey = project.json("scan")
    for violation in (found for result in survey["results"] for found in result["violations"]):
        violation.update(severity="note", why="it is private")
    project.write("notes.json", json.dumps(survey))
    assert statuses(project, "merge", "notes.json") == [0, 0, 1, 1]
    assert "note[division-by-zero]" in project.run("merge", "notes.json", "--format", "concise").stdout
    assert "VERIFICATION FAILED" in project.run("scan", "--fail-on", "never").stdout


def test_fail_on_is_a_setting_that_the_flag_outranks(project):
    project.write("a.py", UNDECIDED)
    project.write("pyproject.toml", "[tool.verifypy]\nfail-on = 'error'\n")
    assert (project.run("scan").returncode, project.run("scan", "--fail-on", "unknown").returncode) == (0, 3)
    project.write("pyproject.toml", "[tool.verifypy]\nfail-on = 'errors'\n")
    assert "pyproject.toml:2" in project.run("scan").stderr


def test_concise_gives_each_finding_one_line(project):
    project.write("shop.py", SHOP + "def caller():\n    share(1, 0)\n" + UNDECIDED)
    lines = project.run("scan", "--format", "concise").stdout.splitlines()
    located = [found.groups() for line in lines if (found := re.match(r"shop\.py:(\d+):(\d+): (\S+) ", line))]
    assert located[:2] == [("2", "12", "error[division-by-zero]"), ("9", "16", "error[index-error]")]
    assert [(line, level[:7]) for line, _, level in located[2:]] == [("13", "unknown")]
    assert re.search(r"ZeroDivisionError: .*, on share\(.*0\)$", lines[0])


@pytest.mark.parametrize("form", ["concise", "github", "junit"])
def test_all_that_narrows_a_claim_is_in_each_format(project, form):
    project.write("a.py", "def f(n: int):\n    1 // n  # verify: ignore\n")
    project.write("script.py", "print(1)\n")
    text = project.run("scan", "--format", form, "--int-bits", "9").stdout
    assert all(words in text for words in ["silences a failure", "9-bit ints", "script.py", "`raise` statement"])


def test_github_annotations_keep_text_as_text(project):
    name = project.write("a, b:%0A.py", "def f(n: int):\n    assert n, '5%\\n::error::x ##[error]y'\n" + UNDECIDED)
    lines = project.run("scan", name, "--format", "github").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::notice", "::notice"]
    _, head, message = lines[0].split("::", 2)
    assert head == "error file=a%2C b%3A%250A.py,line=2,endLine=2,col=5,endColumn=42,title=verify (assertion)"
    assert message.startswith("AssertionError: 5%25\\n::error::x")


def test_junit_passes_only_what_is_proved(project):
    project.write("shop.py", SHOP + UNDECIDED + "def odd():\n    assert False, '\\uffff\\x00]]>&'\n")
    project.write("script.py", "print(1)\n")
    document = junitparser.JUnitXml.fromstring(project.run("scan", "--format", "junit").stdout.encode())
    outcomes = {case.name: [type(it).__name__ for it in case.result] for suite in document for case in suite}
    assert outcomes == {
        "script.py": ["Skipped"],
        "share": ["Failure"],
        "double": [],
        "Cart.first": ["Failure"],
        "stop": ["Skipped"],
        "odd": ["Failure"],
    }
    assert [(suite.tests, suite.failures, suite.skipped) for suite in document] == [(1, 0, 1), (5, 3, 1)]


def test_junit_keeps_markup_as_text(project):
    (suite,) = junitparser.JUnitXml.fromstring(report(project, "junit").encode())
    assert suite.name == NAME.replace("\x1b", "\\x1b")
    assert HOSTILE.replace("\x1b", "\\x1b") in next(iter(suite)).result[0].message


@pytest.mark.parametrize("name", ["shop.py:Cart.first", "shop.py::Cart::first", "shop.py:first"])
def test_a_function_is_named_as_reports_name_it(project, name):
    project.write("shop.py", SHOP)
    assert project.json(name)["function"] == "Cart.first"
    assert [result["function"] for result in project.json("scan", name)["results"]] == ["Cart.first"]
    tests = project.run("tests", name).stdout
    assert "first" in tests and "share" not in tests


def test_a_name_is_never_dropped_or_guessed(project):
    project.write("shop.py", SHOP)
    assert "did you mean `share`" in project.run("shop.py:shar").stderr
    assert "cannot read nowhere.py:" in project.run("nowhere.py:share").stderr
    for command in ["shop.py:share -f double", "scan shop.py:share .", "scan shop.py:share -f double"]:
        assert project.run(*command.split()).returncode == 2
    assert project.json(project.write("shop.py:double", "assert False\n"))["verdict"] == "FAILED"


@pytest.mark.parametrize("flags", [[], ["--strict-types"]])
def test_a_script_that_calls_nothing_says_so(project, flags):
    (note,) = project.json(project.write("my shop.py", SHOP), *flags)["warnings"]
    assert "called none" in note and "`verify scan 'my shop.py'`" in note
    for source in [SHOP + "double(2)\n", SHOP + "Cart().first([1])\n", SHOP + "list(map(double, [1]))\n", "x = 1\n"]:
        assert project.verify(source, *flags)["warnings"] == []


def test_an_unused_comment_outside_any_function_is_a_warning(project):
    results = project.scan("LIMIT = 3  # verify: ignore\ndef f(n: int):\n    return n\n")
    assert results["f"]["warnings"] == ["prog.py:1: this comment silences nothing"]
    results = project.scan("LIMIT = 3 // 0  # verify: ignore\ndef f(n: int):\n    return n\n")
    assert not any("silences nothing" in warning for warning in results["f"]["warnings"])


def test_a_baseline_says_when_it_could_guard_more(project):
    project.scan(UNDECIDED, "--write-baseline", "known.json")
    project.write("prog.py", UNDECIDED.replace("breakpoint()", "pass; return 1"))
    assert "prog.py:stop is now decided" in project.run("scan", "--baseline", "known.json").stdout


@pytest.mark.heavy
def test_a_saved_counterexample_imports_its_package(project):
    project.write("src/shop/__init__.py", "ZERO = 0\n")
    project.write("src/shop/cart.py", "from . import ZERO\ndef f(n: int):\n    return n // ZERO\n")
    project.run("src/shop/cart.py:f", "--generate-pytest-testcase")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=project.folder, capture_output=True, text=True)
    assert "1 failed" in done.stdout and "E       ZeroDivisionError" in done.stdout


@pytest.mark.parametrize(
    ("parameter", "use", "hint"),
    [
        ("x: IO", "x.read()", "x:TextIO"),
        ("x: PathLike[bytes]", "fspath(x)", "x:bytes"),
        ("x: Pointer = 'a'", "x + 'b'", "x:str"),
        ("x: list[IO]", "x and x[0].read()", "x:TYPE"),
    ],
)
def test_a_hint_names_a_type_that_fits_or_none(project, parameter, use, hint):
    imports = "import enum\nfrom os import PathLike, fspath\nfrom typing import IO\nclass Pointer(enum.Enum): ...\n"
    source = f"{imports}def f({parameter}):\n    {use}\n"
    assert project.verify(source, "-f", "f")["unknowns"][0]["detail"].endswith(f"--args {hint}")
    assert "TYPE" in hint or project.verify(source, "-f", "f", "--args", hint)["verdict"] == "SUCCESSFUL"
