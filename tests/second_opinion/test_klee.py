"""`verify crosscheck` with KLEE itself."""

import shutil

import pytest

from .programs import generate
from .running import GENERATED_FLAGS, ROOT, crosscheck

pytestmark = pytest.mark.skipif(not shutil.which("klee"), reason="KLEE is not installed")

COUNTDOWN = "n = nondet_int()\n__ESBMC_assume(n >= 0)\nwhile n > 0:\n    n -= 1\nassert n == 0\n"


@pytest.fixture
def check(tmp_path):
    def run(source, *flags, **variables):
        (tmp_path / "prog.py").write_text(source)
        status, report = crosscheck(tmp_path / "prog.py", *flags, **variables)
        return (status, report["verify"], report["klee"], report["agree"]), report

    return run


def test_a_bug_is_shown_in_python_terms(check):
    result, report = check(
        "def f(xs: list[int], n: int | None):\n    if n == -3:\n        xs[-2]", "-f", "f", "--max-items", 1
    )
    assert result == (0, "FAILED", "FAILED", True)
    path = report["paths"][0]
    assert (path["exception"], path["line"], path["inputs"][1]["python"]) == ("IndexError", 3, "-3")


def test_a_proof_reports_the_lines_that_never_run(check):
    result, report = check("x = nondet_int()\nif x % 2 == 2:\n    assert False\nx += 1\n")
    assert result == (0, "SUCCESSFUL", "SUCCESSFUL", True)
    assert report["coverage"] == {"covered": [1, 2, 4], "uncovered": [3]}


def test_the_bound_applies_to_both_sides(check):
    assert check(COUNTDOWN, "--unwind", 2)[0] == (3, "UNKNOWN", "UNKNOWN", None)
    assert check(COUNTDOWN, "--unwind", 2, "--no-unwinding-assertions")[0] == (0, "SUCCESSFUL", "SUCCESSFUL", True)


def test_what_is_outside_the_subset_is_never_agreement(check):
    result, report = check("x = nondet_int()\nif x == 5:\n    assert x + 0.5 > 0\n")
    assert result == (3, "SUCCESSFUL", "UNKNOWN", None)
    assert report["not_cross_checked"] == [{"reason": "a float is outside the subset", "line": 3}]


def test_a_run_that_is_cut_short_is_never_agreement(check):
    source = "n = 0\nfor _ in range(40):\n    if nondet_bool():\n        n += 1\nassert n <= 40\n"
    assert check(source, "--timeout", 6)[0][2:] == ("UNKNOWN", None)


def test_a_planted_false_proof_is_a_disagreement(check, tmp_path):
    """Symbolic runs get a `divmod` that truncates, as a faulty encoding would. Concrete runs stay right."""
    models = shutil.copytree(ROOT / "opmodels", tmp_path / "opmodels") / "models"
    (models / "_builtins/zz_planted.py").write_text(
        'from _prim import is_symbolic_run\n\n__all__ = ["divmod"]\n\n\n'
        "def divmod(a, b):\n"
        "    quotient = -(-a // b) if a < 0 and is_symbolic_run() else a // b\n"
        "    return quotient, a - quotient * b\n"
    )
    source = "def f(a: int):\n    assert abs(divmod(a, 3)[0] * 3) <= abs(a)\n"
    result, report = check(source, "-f", "f", "--int-bits", 8, VERIFYPY_OPMODELS=str(models))
    assert result == (1, "SUCCESSFUL", "FAILED", False)
    assert report["disagreements"][0]["call"].startswith("f(-")


@pytest.mark.parametrize("seed", range(5))
def test_a_generated_program_agrees(check, seed):
    assert check(generate(seed, 2), *GENERATED_FLAGS)[0][3] is True
