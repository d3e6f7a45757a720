"""Files as people save them give CPython's result, and what CPython refuses gets a message that names the cause."""

import os
import subprocess
import sys

import pytest

BRANCHES = "".join(f"    elif x == {n}:\n        return {n * n}\n" for n in range(1, 300))
LADDER = f"def f(x: int):\n    if x == 0:\n        return 0\n{BRANCHES}"
NUMBERS = ", ".join(map(str, range(50_000)))

ACCEPTED = {
    "crlf": b'x = """a\r\nb"""\r\nif x:\r\n    print(ascii(x), 1 + \\\r\n 2)\r\n',
    "cr": b'x = """a\rb"""\rif x:\r    print(ascii(x))\r',
    "mixed endings, none at the end": b"if 1:\r\n  x = 1\n  y = 2\r  print(x + y)",
    "bom": b"\xef\xbb\xbfprint(ascii('\xc3\xa9'))\n",
    "bom and cookie": b"\xef\xbb\xbf# coding: utf-8\nprint(1)\n",
    "latin-1": b"#!/usr/bin/python\n# -*- coding: latin-1 -*-\nprint(ascii('\xe9\x80'))\n",
    "cp1252": b"# vim: set fileencoding=cp1252 :\nprint(ascii('\x80'))\n",
    "shift-jis": b"# coding=shift_jis\nprint(ascii('\x95\x5c'))\n",
    "tabs": b"if 1:\n\tif 2:\n\t\tprint(1)\n\tprint(\t2)\n",
    "tab then spaces": b"if 1:\n\tif 2:\n\t  print(1)\n",
    "spaces then tab": b"if 1:\n  if 2:\n  \tprint(1)\n",
    "odd blank lines": b"if 1:\n    x = (1,\n \t 2)\n \t\n  \t# note\n    print(x)\n   ",
    "form feeds": b"x = 1\n\x0c\n\x0cif x:\n\x0c    print(x,\x0c 2)\n",
    "non-ascii names": "größe = 名前 = 2\nprint(größe * 名前)\n".encode(),
    "nfkc names": "ﬁ = µ = 1\nclass C: ｘ = 2\nprint(fi, μ, C.x, dict(ﬁ=1))\n".encode(),
    "separators in text": "print(ascii('a\u2028b\x85c\x1c'))  # \u2029 x\n".encode(),
    "empty": b"",
    "only a comment": b"# nothing",
    "300 branches": f"{LADDER}print(f(299), f(300))\n".encode(),
    "long list": f"x = [{NUMBERS}]\nprint(len(x), sum(x))\n".encode(),
    "long dict": ("x = {" + NUMBERS.replace(",", ": [0],") + ": 1}\nprint(len(x))\n").encode(),
    "long sum": ("x = 1\nprint(" + " + ".join("x" * 900) + ")\n").encode(),
    "deep brackets": b"print(len(" + b"[" * 150 + b"]" * 150 + b"))\n",
}

REFUSED = {
    "null byte": (b"x = 1\x00\n", "null"),
    "not utf-8": (b"x = '\xe9'\n", "UTF-8"),
    "utf-16": ("x = 1\n".encode("utf-16"), "UTF-"),
    "late cookie": (b"\n\n# coding: latin-1\nx = '\xe9'\n", "UTF-8"),
    "unknown cookie": (b"# coding: klingon\n", "klingon"),
    "bom against cookie": (b"\xef\xbb\xbf# coding: latin-1\n", "BOM"),
    "tabs against spaces": (b"if 1:\n        x = 1\n\ty = 2\n", "tab"),
    "stray indent": (b"x = 1\n  y = 2\n", "indent"),
    "stray dedent": (b"if 1:\n    x = 1\n  y = 2\n", "indent"),
    "no-break space": ("x =\xa01\n".encode(), "U+00A0"),
    "curly quote": ("x = “a”\n".encode(), "U+201C"),
    "open bracket": (b"x = [1,\ny = 2\n", "["),
    "open string": (b"x = 'a\n", "string"),
    "too many brackets": (b"x = " + b"(" * 5000 + b")" * 5000, "nested"),
    "too many indents": (b"".join(b" " * n + b"if 1:\n" for n in range(150)) + b" " * 150 + b"pass\n", "indent"),
    "too deep": (b"x = " + b"-" * 200_000 + b"1\n", "nest"),
}


def cpython(project):
    return subprocess.run([sys.executable, "-B", "prog.py"], cwd=project.folder, capture_output=True, text=True)


@pytest.mark.parametrize("case", ACCEPTED)
def test_a_file_runs_as_on_cpython(project, case):
    (project.folder / "prog.py").write_bytes(ACCEPTED[case])
    expected, done = cpython(project), project.run("run", "prog.py")
    assert expected.returncode == 0
    assert (done.returncode, done.stdout) == (0, expected.stdout), done.stderr
    assert project.json("prog.py")["verdict"] == "SUCCESSFUL"


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(project, case):
    source, cause = REFUSED[case]
    (project.folder / "prog.py").write_bytes(source)
    assert cpython(project).returncode != 0
    done = project.run("prog.py")
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[0]
    assert len(done.stderr) < 2000


def test_the_last_of_300_branches_is_reached(project):
    report = project.verify(f"{LADDER}def check(x: int):\n    assert f(x) != 299 * 299\n", "--function", "check")
    assert report["violations"][0]["call"] == "check(299)"


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_positions_count_lines_and_characters(project, ending):
    (project.folder / "prog.py").write_bytes(ending.join(["\ufeffé = 0", "\x0c", "名 = 1 // é", ""]).encode())
    violation = project.json("prog.py")["violations"][0]
    assert (violation["line"], violation["column"]) == (3, 5)


@pytest.mark.parametrize(
    "name", ["a b/my prog.py", "größe/名.py", '-x/it\'s "q".py', "a.b/c.d.py", "new\nline/$(x).py", "no_suffix"]
)
def test_an_odd_path_finds_its_neighbours(project, name):
    project.write(name, "import helper\ndef check(x: int):\n    assert x != helper.BAD\n")
    project.write(os.path.join(os.path.dirname(name), "helper.py"), "BAD = 7\n")
    assert project.json("./" + name, "--function", "check")["violations"][0]["call"] == "check(7)"


def test_a_path_that_is_not_text_is_refused(project):
    done = project.run(project.write("\udcff.py", "pass\n"))
    assert done.returncode == 2
    assert "UTF-8" in done.stderr


def test_a_link_imports_from_beside_its_target(project):
    project.write("real/prog.py", "import helper\nassert helper.OK\n")
    project.write("real/helper.py", "OK = True\n")
    (project.folder / "link.py").symlink_to("real/prog.py")
    assert project.json("link.py")["verdict"] == "SUCCESSFUL"


def test_a_missing_import_is_no_proof(project):
    assert project.verify("import no_such_module\n")["verdict"] == "UNKNOWN"
