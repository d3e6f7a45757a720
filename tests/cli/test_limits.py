"""Programs that would run for ever, or fill the memory, end with an answer and leave nothing behind."""

import pytest

BOUNDED = {"timeout", "memory", "limit", "unwind"}

ENDLESS = {
    "spin": "while True: pass",
    "tower": "x = 10 ** 10 ** 10",
    "shift": "x = 1 << 10 ** 12",
    "squaring": "x = 3\nwhile True: x *= x",
    "list": "x = [0] * 10 ** 11",
    "text": "x = 'ab' * 10 ** 11",
    "bytes": "x = bytes(10 ** 11)",
    "padding": "x = 'a'.ljust(10 ** 11) + f'{1:99999999999}'",
    "range": "x = list(range(10 ** 11))",
    "doubling": "x = 'a'\nwhile True: x += x",
    "chain": "x = None\nwhile True: x = [x]",
    "counting": "import itertools\nsum(itertools.count())",
    "filtering": "import itertools\nnext(filter(None, itertools.repeat(0)))",
    "factorial": "import math\nmath.factorial(10 ** 9)",
    "regex": "import re\nre.match(r'(a+)+$', 'a' * 60 + 'b')",
    "deep recursion": "import sys\nsys.setrecursionlimit(10 ** 9)\ndef f(): f()\nf()",
}

NESTED = "x, y = [], []\nfor _ in range(100_000): x, y = [x], [y]\n"
RECURSIVE = {
    "function": "def f(): f()\nf()",
    "method": "class C:\n    def __getattr__(self, name): return self.other\nC().x",
    "generator": "def g(): yield from g()\nnext(g())",
    "repr": "class C:\n    def __repr__(self): return repr([self])\nrepr(C())",
    "cyclic equality": "x, y = [], []\nx.append(x)\ny.append(y)\nx == y",
    "nested equality": NESTED + "x == y",
    "nested repr": NESTED + "len(repr(x))",
    "nested copy": NESTED + "import copy\ncopy.deepcopy(x)",
}


@pytest.mark.parametrize("case", ENDLESS)
def test_endless_work_is_unknown(project, case):
    scratch = project.folder / "scratch"
    scratch.mkdir()
    project.environment["TMPDIR"] = str(scratch)
    report = project.verify(ENDLESS[case], "--timeout", "0.5", "--memlimit", "300m")
    # A regex engine that does not backtrack may simply finish.
    if (case, report["verdict"]) != ("regex", "SUCCESSFUL"):
        assert report["verdict"] == "UNKNOWN"
        assert report["unknowns"][0]["reason"] in BOUNDED
    assert sorted(path.name for path in project.folder.rglob("*")) == ["prog.py", "scratch"]


@pytest.mark.parametrize("case", RECURSIVE)
def test_endless_recursion_is_never_proved(project, case):
    report = project.verify(RECURSIVE[case], "--timeout", "20")
    if report["verdict"] == "FAILED":
        assert report["violations"][0]["exception"] == "RecursionError"
    else:
        assert report["unknowns"][0]["reason"] in BOUNDED | {"unsupported"}


def test_a_long_chain_is_freed(project):
    assert project.verify("x = None\nfor _ in range(500_000): x = (x,)\nx = 0\n")["verdict"] == "SUCCESSFUL"


def test_a_huge_file_is_refused(project):
    done = project.run(project.write("prog.py", "x = 1\n" * 3_000_000))
    assert done.returncode == 2
    assert "16 MiB" in done.stderr
