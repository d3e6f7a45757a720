"""`verify scan`: findings, warnings, settings, baselines and shards."""

import json
import os
import pty
import signal

import pytest

# Each rule has a body that breaks it, and a near twin that does not.
DEFINITE = {
    "assertion": ("assert x != 5", "assert x != x + 5"),
    "division-by-zero": ("return 1 % x", "return x and 1 % x"),
    "overflow": ("return float(x * 10**300)", "return float(x * 10**200)"),
    "index-error": ("return [1, 2][x % 3]", "return [1, 2][x % 2]"),
    "key-error": ("return {0: 1}[x % 2]", "return {0: 1, 1: 1}[x % 2]"),
    "attribute-error": ("return (x or 'a').real", "return (x or 1.0).real"),
    "none-use": ("return {1: 2}.get(x) + 1", "return {1: 2}.get(x, 0) + 1"),
    "unbound-name": ("if x:\n        y = 1\n    return y", "y = 0\n    if x:\n        y = 1\n    return y"),
    "type-error": ("return (x or 'a') + 1", "return (x or 0.5) + 1"),
    "value-error": ("return chr(x % 10 - 1)", "return chr(x % 10)"),
    "uncaught-exception": ("return next(iter(range(x % 2)))", "return next(iter(range(x % 2)), 0)"),
}
WARNINGS = [
    ("unreachable-code", "if x > 5 and x < 3:\n        x += 1", "if x > 3 and x < 5:\n        x += 1"),
    ("unreached-assert", "if x > 5 and x < 3:\n        assert x", "if x > 3 and x < 5:\n        assert x"),
    ("infinite-loop", "while x != 0:\n        x -= 2", "while x > 0:\n        x -= 2"),
    (
        "infinite-loop",
        "x %= 8\n    while x < 7:\n        x = (x + 7) // 2",
        "x %= 8\n    while x < 7:\n        x = (x + 8) // 2",
    ),
    (
        "infinite-loop",
        "xs = [x]\n    while xs[0] > 0:\n        xs[0] += 0",
        "xs = [x]\n    while xs[0] > 0:\n        xs[0] -= 1",
    ),
    (
        "resource-leak",
        "f = open('a')\n    if x:\n        return\n    f.close()",
        "with open('a') as f:\n        if x:\n            return",
    ),
    ("resource-leak", "f = open('a')\n    1 // x\n    f.close()", "return open('a')"),
    ("resource-leak", "s = socket.socket()\n    x or s.close()", "s = socket.socket()\n    s.close()"),
    ("resource-leak", "LOCK.acquire()\n    x or LOCK.release()", "with LOCK:\n        x += 1"),
]

DIVIDE = """
def divide(x: int) -> int:
    return 10 // x

def caller(x: int) -> int:
    return divide(x + 1)

def strict(x: int) -> int:
    if x < 0:
        raise ValueError("negative")
    return x
"""


def twins(bad, good, header=""):
    return f"{header}def bad(x: int):\n    {bad}\n\ndef good(x: int):\n    {good}\n"


def states(survey):
    return {f"{result['file']}:{result['function']}": result["state"] for result in survey["results"]}


@pytest.mark.parametrize("rule", DEFINITE)
def test_each_definite_finding_and_its_twin(project, rule):
    results = project.scan(twins(*DEFINITE[rule]))
    assert [violation["rule"] for violation in results["bad"]["violations"]] == [rule]
    assert results["good"]["state"] == "no-issue"


@pytest.mark.parametrize(("rule", "bad", "good"), WARNINGS)
def test_each_warning_and_its_twin(project, rule, bad, good):
    header = "import socket, threading\nLOCK = threading.Lock()\n" if "LOCK" in bad else "import socket\n"
    results = project.scan(twins(bad, good, header), "--unwind", "4")
    assert [warning["rule"] for warning in results["bad"]["warning_details"]] == [rule]
    assert results["good"]["warnings"] == []


def test_every_rule_has_a_section_in_the_manual(project, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "rules.md").read_text()
    sarif = json.loads(project.run(project.write("prog.py", ""), "--format", "sarif").stdout)
    assert [
        rule["id"] for rule in sarif["runs"][0]["tool"]["driver"]["rules"] if f"## {rule['id']}\n" not in manual
    ] == []


def test_a_deliberate_raise_is_no_finding(project):
    assert project.scan(DIVIDE)["strict"]["state"] == "no-issue"
    assert project.scan(DIVIDE, "--all-exceptions")["strict"]["state"] == "issue"


def test_one_root_cause_is_reported_once(project):
    assert project.scan(DIVIDE)["caller"]["violations"][0]["duplicate_of"] == "prog.py:divide"
    text = project.run("scan", "prog.py").stdout
    assert text.count("ZeroDivisionError") == 1
    assert "Also reached from\n  prog.py:caller" in text


def test_ignore_comments_and_allowed_classes(project):
    source = "def f(x: int):\n    1 // x  # verify: ignore\n    [0][x - 1]\n"
    assert [found["line"] for found in project.scan(source)["f"]["violations"]] == [3]
    assert project.scan(source, "--allow", "LookupError")["f"]["state"] == "no-issue"


def test_inputs_come_from_defaults_and_args(project):
    results = project.scan("def f(n=3):\n    1 // n\ndef g(s):\n    s[0]\ndef h(y):\n    y[0]\n", "--args", "s:str")
    assert [result["violations"][0]["call"] for result in results.values()] == ["f(0)", "g('')", "h([])"]


def test_a_scan_walks_a_project_and_survives_a_bad_file(project):
    project.write(".gitignore", "build/\n")
    project.write("build/ignored.py", DIVIDE)
    project.write("env/pyvenv.cfg", "")
    project.write("env/installed.py", DIVIDE)
    project.write("src/app/__init__.py", "")
    project.write("src/app/broken.py", "def f(:\n")
    project.write("src/app/exits.py", "def f(): pass\nraise ValueError\n")
    project.write("src/app/io.py", "import os\ndef load(name: str):\n    os.chdir(name)\n")
    project.write("src/app/user.py", "from .io import load\nimport absent\ndef f(): pass\n")
    assert states(project.json("scan", ".")) == {
        "src/app/broken.py:None": "unsupported",
        "src/app/exits.py:f": "unsupported",
        "src/app/io.py:load": "blocked",
        "src/app/user.py:f": "no-issue",
    }


def test_settings_come_from_pyproject(project):
    project.write("a.py", DIVIDE + "def short(xs: list[int]):\n    assert len(xs) < 3\ndef skipped(): 1 / 0\n")
    project.write("generated/b.py", DIVIDE)
    settings = """
        [tool.verifypy]
        max-items = 2
        timeout = "1m"
        exclude = ["generated"]
        functions."a.divide" = { allowed-exceptions = ["ArithmeticError"] }
        functions."a.py:caller" = { args = { x = "bool" } }
        functions.skipped = { skip = true }
    """
    project.write("pyproject.toml", settings)
    assert list(states(project.json("scan", ".")).values()) == ["no-issue"] * 4
    assert states(project.json("scan", ".", "--max-items", "3"))["a.py:short"] == "issue"


@pytest.mark.parametrize(
    ("line", "said"), [("unwnd = 3", "pyproject.toml:2"), ("int-bits = 0", "int-bits"), ("timeout = 'x'", "time")]
)
def test_bad_settings_are_a_diagnostic(project, line, said):
    project.write("a.py", DIVIDE)
    project.write("pyproject.toml", f"[tool.verifypy]\n{line}\n")
    assert said in project.json("scan", ".")["error"]["message"]


def test_a_baseline_survives_moved_lines_and_hides_nothing_new(project):
    project.scan(DIVIDE, "--write-baseline", "known.json")
    moved = project.scan("# A new line.\n" + DIVIDE, "--baseline", "known.json")
    assert {result["state"] for result in moved.values()} == {"no-issue"}
    assert "baseline" in moved["divide"]["assumptions"][0]
    worse = project.scan(
        DIVIDE.replace("    return 10", "    assert x != 9\n    return 10"), "--baseline", "known.json"
    )
    assert [violation["exception"] for violation in worse["divide"]["violations"]] == ["AssertionError"]


def test_merged_shards_equal_the_plain_scan(project):
    def without_timings(survey):
        return {**survey, "results": [{**result, "stats": None} for result in survey["results"]]}

    project.write("a.py", DIVIDE)
    project.write("b.py", DIVIDE)
    parts = [f"part{index}.json" for index in range(1, 5)]
    for index, part in enumerate(parts, 1):
        project.run("scan", ".", "--shard", f"{index}/4", "--format", "json", "-o", part)
    assert without_timings(project.json("merge", *parts[::-1])) == without_timings(project.json("scan", "."))
    assert project.json("merge", *parts[1:])["error"]["message"] == "shard 1/4 is missing"


def test_an_interrupt_prints_what_is_known(project):
    project.write(
        "a.py", "def quick(x: int):\n    1 // x\ndef slow():\n    n = 1\n    while n:\n        n = n * 3 % 1000003\n"
    )
    screen, terminal = pty.openpty()
    project.environment["TERM"] = "xterm"
    process = project.start(
        "scan", "a.py", "--jobs", "1", "--timeout", "10m", "--step-limit", str(10**15), stderr=terminal
    )
    os.close(terminal)
    progress = b""
    while b"1/2 functions" not in progress:
        progress += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    text = process.communicate()[0]
    os.close(screen)
    assert process.returncode == 130
    assert "ZeroDivisionError" in text and "a.py:slow  timeout: the scan was interrupted" in text
