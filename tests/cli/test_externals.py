"""`--externals arbitrary`. No call is ever made: a replay puts the counterexample's outcomes in its place."""

import pytest

FLAGS = ("--externals", "arbitrary", "--nondet-str-length", "4", "--max-items", "2")

STUB = """
from typing import Iterator, Self, overload
from _typeshed import StrPath
from .parts import Row

class Error(Exception): ...
class Reader:
    size: int
    def __init__(self, path: StrPath) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...
    def __iter__(self) -> Iterator[Row]: ...
    def __len__(self) -> int: ...
    def first(self) -> Row | None: ...
def count(text: str) -> int: ...
def is_ready() -> bool: ...
async def fetch() -> str: ...
"""
PARTS = "class Row:\n    @property\n    def name(self) -> str: ...\n"

FAILING = [
    ("1 // native.count('a')", "ZeroDivisionError", "native.count"),
    ("assert native.count('a') == native.count('a')", "AssertionError", "native.count"),
    ("from native import count; [0][count('a')]", "IndexError", "native.count"),
    ("native.Reader('a').first().name", "AttributeError", "native.Reader"),
    ("with native.Reader('a') as rows: [row.name[0] for row in rows]", "IndexError", "native.Reader"),
    ("try: native.count('a')\n    except native.Error: 1 / 0", "ZeroDivisionError", "native.count"),
    ("try: other.f()\n    except other.Failure: 1 / 0", "ZeroDivisionError", "other.f"),
    ("1 / other.connect('a').size()", "ZeroDivisionError", "other.connect"),
    ("assert requests.get('u', params={}).status_code != 404", "AssertionError", "requests.get"),
    ("requests.get('u').json()['items']", "KeyError", "requests.get"),
    ("sqlite3.connect('a').execute('q').fetchone()[0]", "TypeError", "sqlite3.connect"),
    ("[1 / row[1] for row in sqlite3.connect('a').execute('q')]", "ZeroDivisionError", "sqlite3.connect"),
    ("assert subprocess.run(['a']).returncode == 0", "AssertionError", "subprocess.run"),
    ("socket.gethostname()[0]", "IndexError", "socket.gethostname"),
]
PROVED = [
    "assert native.is_ready() in (True, False)",
    "reader = native.Reader('a'); assert reader.size == reader.size",
    "try: native.count('a')\n    except native.Error: raise",
    "row = sqlite3.connect('a').execute('q').fetchone(); return None if row is None else row[1] + 1",
    "for name, age in sqlite3.connect('a').execute('q'): pass",
    "response = requests.get('u'); return response.text if response.ok else ''",
]
UNDECIDED = [
    "items = [1]; other.fill(items); assert items",
    "assert len(native.Reader('a')) >= 0",
    "data = bytearray(1); native.Reader('a').readinto(data); assert data[0] == 0",
    "sqlite3.connect('a').set_trace_callback(lambda query: 1 / 0)",
    "assert other.LIMIT > 0",
    "class Own(socket.socket): pass\n    Own()",
]


def check(project, body, *flags):
    project.write("native/__init__.pyi", STUB)
    project.write("native/__init__.so", "")
    project.write("native/parts.pyi", PARTS)
    used = [name for name in ("native", "other", "requests", "socket", "sqlite3", "subprocess") if name in body]
    source = f"import {', '.join(used or ['os'])}\ndef f():\n    {body}\n"
    return project.verify(source, "-f", "f", *flags)


@pytest.mark.parametrize(("body", "exception", "name"), FAILING)
def test_a_failure_shows_the_outcomes_and_replays(project, body, exception, name):
    (violation,) = check(project, body, "--replay", *FLAGS)["violations"]
    assert (violation["exception"], violation["replay"]["outcome"]) == (exception, "confirmed")
    assert [each["name"] for each in violation["inputs"]] == [f"externals[{name!r}]"]


@pytest.mark.parametrize("body", PROVED)
def test_a_proof_names_the_external(project, body):
    report = check(project, body, *FLAGS)
    assert report["verdict"] == "SUCCESSFUL"
    assert any("changes nothing" in each for each in report["assumptions"])


@pytest.mark.parametrize("body", UNDECIDED)
def test_what_an_outcome_does_not_cover_is_undecided(project, body):
    assert check(project, body, *FLAGS)["verdict"] == "UNKNOWN"


@pytest.mark.parametrize(
    ("body", "is_lifted"), [("other.f()", True), ("socket.gethostname()", True), ("__import__('os').fork()", False)]
)
def test_an_unknown_says_whether_the_flag_would_lift_it(project, body, is_lifted):
    (unknown,) = check(project, body)["unknowns"]
    assert ("--externals arbitrary" in unknown["help"]) == is_lifted


def test_a_call_at_import_is_made_for_the_function_that_needs_it(project):
    project.write("pyproject.toml", '[tool.verifypy]\nexternals = "arbitrary"\n')
    results = project.scan("import socket\nHOST = socket.gethostname()\ndef a(): HOST[0]\ndef b(): HOST[:1]\n")
    assert [result["state"] for result in results.values()] == ["issue", "no-issue"]


def test_a_generated_test_makes_no_call(project):
    project.verify("import socket\nsocket.gethostname()[0]\n", "--generate-pytest-testcase", *FLAGS)
    assert "pytest.skip(" in (project.folder / "test_prog.py").read_text()
