"""The C, its bitcode and its code map, checked against CPython without KLEE."""

import json
import re
import runpy
import shutil
import subprocess
import traceback
from random import Random

import pytest

from .programs import generate
from .running import ROOT, crosscheck, verify

CLANG = shutil.which("clang-16") or shutil.which("clang") or ""
pytestmark = pytest.mark.skipif(not CLANG, reason="clang is not installed")


def build(folder, source, *flags):
    (folder / "prog.py").write_text(source)
    (folder / "prog.c").write_text(verify("show", "c", folder / "prog.py", *flags).stdout)
    strict = ["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    subprocess.run(
        [CLANG, *strict, "prog.c", ROOT / "crosscheck/runtime/native.c", "-o", "prog"], cwd=folder, check=True
    )


def run(folder, *draws):
    """Give the words of the native stand-in's report, which is empty when the program returns."""
    data = b"".join(int(draw).to_bytes(16, "little", signed=True) for draw in draws)
    return subprocess.run([folder / "prog"], input=data, capture_output=True, check=True).stdout.decode().split()


def ending(function, *arguments):
    """Give a call's result on CPython, and the report that the C program should make of it."""
    try:
        return function(*arguments), []
    except Exception as error:
        return 0, ["assert.err", type(error).__name__, str(traceback.extract_tb(error.__traceback__)[-1].lineno)]


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_program_behaves_as_on_cpython(seed, tmp_path):
    source = generate(seed, 4)
    build(tmp_path, source, "--function", "matches", "--unwind", "100", "--int-bits", "128")
    names = {}
    exec(compile(source, "prog.py", "exec"), names)
    random = Random(seed)
    compared = 0
    for _ in range(40):
        a, b = (random.choice([random.randint(-4, 4)] * 5 + [-(2**63), 2**40 + 1]) for _ in range(2))
        inputs = a, b, random.random() < 0.5
        result, expected = ending(names["compute"], *inputs)
        found = run(tmp_path, *inputs, result if abs(result) < 2**127 else 0)
        if found[:1] != ["unsupported.err"]:
            assert found == expected, (source, inputs)
            compared += 1
    assert compared >= 20


def test_the_corners_of_the_subset_behave_as_on_cpython(tmp_path):
    """Each function of `corners.py` must return or raise as it does on CPython, or stop if its name says so."""
    program = ROOT / "crosscheck/tests/programs/corners.py"
    source, names = program.read_text(), runpy.run_path(str(program))
    cases = [name for name in names if name.startswith(("same_", "outside_"))]
    build(tmp_path, f"{source}\n[{', '.join(cases)}][nondet_int()]()\n", "--unwind", "100")
    expected = {name: ["unsupported.err"] if name.startswith("outside_") else ending(names[name])[1] for name in cases}
    found = {
        name: run(tmp_path, index)[: 1 if name.startswith("outside_") else None] for index, name in enumerate(cases)
    }
    assert found == expected
    assert [name for name in cases if "AssertionError" in expected[name]] == []


def test_arithmetic_rounds_down_and_never_wraps(tmp_path):
    build(tmp_path, "def f(a: int, b: int, q: int, r: int):\n assert (a // b, a % b) == (q, r)\n a * a * a", "-f", "f")
    assert run(tmp_path, -7, 2, -4, 1) == run(tmp_path, 7, -3, -3, -2) == []
    assert run(tmp_path, -7, 2, -3, -1) == ["assert.err", "AssertionError", "2"]
    assert run(tmp_path, 1, 0, 0, 0) == ["assert.err", "ZeroDivisionError", "2"]
    assert run(tmp_path, 2**62, 1, 2**62, 0)[0] == "unsupported.err"


def test_only_iterations_that_the_input_decides_count(tmp_path):
    build(
        tmp_path,
        "for i in range(50): pass\nn = nondet_int()\n__ESBMC_assume(n != 1)\nwhile n > 0: n -= 1",
        "--unwind",
        "3",
    )
    assert [run(tmp_path, n)[:1] for n in (3, 4, 1)] == [[], ["unwind.err"], ["excluded"]]


def test_source_text_stays_text(tmp_path):
    build(tmp_path, 'é = "\\"); */ ??/ \\0 %s"  # ??/\nü = "é\\\\"  # \\\nassert ü == "é\\\\" and é is not None\n')
    assert run(tmp_path)[0] == "unsupported.err"


def test_the_map_links_python_lines_to_c_lines_and_debug_locations(tmp_path):
    program = tmp_path / "prog.py"
    program.write_text("def half(n):\n\n    return n // 2\n\nassert half(nondet_int()) != 3\n")
    # A KLEE that does nothing leaves everything that comes before it.
    status, report = crosscheck(program, "-o", tmp_path / "out", "--klee", shutil.which("true"), "--clang", CLANG)
    assert (status, report["klee"], report["agree"]) == (3, "UNKNOWN", None)
    assert [(it["exception"], it["line"]) for it in report["counterexamples"]] == [("AssertionError", 5)]
    entries = json.loads((tmp_path / "out/map.json").read_text())["entries"]
    c_lines = (tmp_path / "out/program.c").read_text().splitlines()
    assert [it["python_line"] for it in entries if "FLOOR_DIV" in c_lines[it["c_line"] - 1]] == [3]
    assert python_lines_of(tmp_path / "out/program.bc") == {it["python_line"] for it in entries} == {1, 3, 5}


def python_lines_of(bitcode):
    text = subprocess.check_output([CLANG, "-S", "-emit-llvm", bitcode, "-o", "-"], text=True)
    file = re.search(r'(!\d+) = !DIFile\(filename: "prog\.py"', text)[1]
    scopes = re.findall(rf"(!\d+) = (?:distinct )?!DILexicalBlock(?:File)?\(.*file: {file}\b", text)
    return {
        int(line) for line, scope in re.findall(r"!DILocation\(line: (\d+),.*scope: (!\d+)", text) if scope in scopes
    }


def test_missing_tools_are_named(tmp_path):
    (tmp_path / "prog.py").write_text("pass")
    result = verify("crosscheck", tmp_path / "prog.py", PATH=str(tmp_path))
    assert result.returncode == 2
    assert all(part in result.stderr for part in ("klee is not on PATH", "clang is not on PATH", "klee-se.org"))
