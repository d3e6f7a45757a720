"""Proofs for any number of iterations and for any length, and the bugs that lie deep."""

import textwrap

import pytest

from tests import deep_loops

HEAD = "from verifypy import assume, loop_entry, loop_index, loop_invariant, nondet_int\n"
TRANSFER = """
def f(source: int, crates: int) -> None:
    total, target = source, 0
    {given}
    while target < crates:
        source -= 1
        target += 1
    assert source + target == total
"""


def check(project, source, *flags):
    return project.verify(HEAD + textwrap.dedent(source), "--function", "f", "--timeout", "60", *flags)


def test_an_inferred_invariant_can_be_pasted(project):
    report = check(project, TRANSFER.format(given=""), "--k-induction")
    (invariant,) = report["invariants"]
    assert (report["verdict"], report["bounds"]["unwind"], report["bounds"]["items"]) == ("SUCCESSFUL", None, 8)
    assert (invariant["line"], invariant["is_given"]) == (6, False)
    assert f"loop_invariant({invariant['python']})" in project.run("prog.py", "-f", "f", "--k-induction").stdout
    pasted = check(project, TRANSFER.format(given=f"loop_invariant({invariant['python']})"), "--loop-invariant-check")
    assert [(it["python"], it["is_given"]) for it in pasted["invariants"]] == [("True", True)]


def test_a_loop_that_deepening_cannot_finish_is_tried_by_induction(project):
    report = check(project, TRANSFER.format(given=""), "--max-k-step", "4")
    assert (report["verdict"], report["bounds"]["unwind"]) == ("SUCCESSFUL", None)
    assert check(project, TRANSFER.format(given=""), "--unwind", "4")["verdict"] == "UNKNOWN"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("target <= 70", "from a state that meets it: "),
        ("target > 0", "on reaching the loop"),
        ("1 // (target - 70) < 5", "from a state that meets it: "),
        ("assume(target < 70) is None", "may not assume"),
    ],
)
def test_a_wrong_invariant_is_never_trusted_and_is_no_failure(project, given, words):
    source = TRANSFER.format(given=f"loop_invariant({given})")
    report = check(project, source, "--k-induction", "--max-k-step", "2", "--step-limit", "1000")
    first = report["unknowns"][0]
    assert (report["verdict"], first["line"]) == ("UNKNOWN", 5)
    assert words in first["detail"]
    assert given != "target <= 70" or "target = 70" in first["detail"]


def test_what_deepening_decides_stays_decided(project):
    source = """
    def f(n: int) -> None:
        seen = set()
        for i in range(n % 4):
            seen.add(i)
        loop_invariant(True)
        i = 0
        loop_invariant(i == 0)
        while i < n % 3:
            i += 1
    """
    report = check(project, source, "--k-induction")
    assert (report["verdict"], report["bounds"]["unwind"]) == ("SUCCESSFUL", None)
    assert ["breaks this" in it for it in report["warnings"] if "invariant" in it] == [False, True]


def test_invariants_of_nested_for_loops(project):
    source = """
    def f(rows: list[int], width: int) -> None:
        cells = 0
        if width >= 0:
            loop_invariant(cells == loop_index() * width and all(rows[k] == 0 for k in range(loop_index())))
            for row in range(len(rows)):
                loop_invariant(cells == loop_entry(cells) + loop_index() and loop_index() <= width)
                for _ in range(width):
                    cells += 1
                rows[row] = 0
            assert cells == len(rows) * width and not any(rows)
    """
    report = check(project, source, "--unbounded")
    assert (report["verdict"], report["bounds"]["items"], report["bounds"]["str_length"]) == ("SUCCESSFUL", None, None)


@pytest.mark.parametrize(
    ("parameter", "claim"), [("d: dict[int, int]", "len(d) < 9"), ("s: str", "len(s.center(3)) < 99 or s > ''")]
)
def test_a_proof_that_needs_the_bound_says_what_holds(project, parameter, claim):
    report = check(project, f"def f({parameter}) -> None:\n    assert {claim} or 1\n", "--unbounded")
    assert (report["verdict"], report["proved"]["items"], report["bounds"]["items"]) == ("UNKNOWN", 8, None)
    assert "no failure for strings of up to 15 characters" in report["unknowns"][0]["detail"]


@pytest.mark.parametrize(
    ("parameter", "claim", "call"),
    [
        ("data: bytes", "sum(data) < 65536", "f(b'\\xff' * 258)"),
        ("text: str", "len(text) < 100", "f('a' * 100)"),
        ("xs: list[int]", "len(set(xs)) < 200", "f(list(range(0, 200)))"),
    ],
)
def test_a_deep_witness_is_short(project, parameter, claim, call):
    report = project.verify(f"def f({parameter}) -> None:\n    assert {claim}\n", "-f", "f", "--unbounded", "--replay")
    (violation,) = report["violations"]
    assert (violation["call"], violation["replay"]["outcome"]) == (call, "confirmed")


@pytest.mark.parametrize(("most", "verdict"), [(900, "SUCCESSFUL"), (1000, "FAILED")])
def test_a_summary_respects_the_recursion_limit(project, most, verdict):
    source = f"""
    def depth(n):
        return 0 if n <= 0 else depth(n - 1) + 1

    def f(n: int) -> None:
        if 0 <= n <= {most}:
            assert depth(n) == n
    """
    assert check(project, source, "--k-induction")["verdict"] == verdict


@pytest.mark.parametrize(("extra", "verdict"), [("0", "SUCCESSFUL"), ("(index == 40)", "FAILED")])
def test_two_loops_that_add_up_the_same_items_agree(project, extra, verdict):
    source = f"""
    def f(xs: list[int]) -> None:
        total = 0
        for index, x in enumerate(xs):
            total += x + {extra}
        assert total == sum(xs)
    """
    assert check(project, source, "--unbounded")["verdict"] == verdict


def test_scan_and_contracts_take_the_flags(project):
    source = '''
    def count(xs: list[int]) -> int:
        """
        post: 0 <= __return__ <= len(xs)
        """
        return len([x for x in xs if x > 0])
    '''
    result = project.scan(source, "--unbounded")["count"]
    assert (result["verdict"], result["bounds"]["items"]) == ("SUCCESSFUL", None)
    project.write("saved.json", project.run("contracts", "prog.py", "--unbounded", "--format", "json").stdout)
    merged = project.run("merge", "saved.json")
    assert (merged.returncode, "strings and lists of any length" in merged.stdout) == (0, True)


@pytest.mark.parametrize("count", [9, pytest.param(100, marks=pytest.mark.heavy)])
def test_no_generated_loop_with_a_deep_bug_is_proved(tmp_path, count):
    cases = list(deep_loops.cases(count, twin_every=3))
    pairs = [(case, deep_loops.report_on(case, tmp_path)["verdict"]) for case in cases]
    assert [case.source for case, verdict in pairs if case.has_bug and verdict == "SUCCESSFUL"] == []
    twins = [verdict for case, verdict in pairs if not case.has_bug]
    assert "SUCCESSFUL" in twins and "FAILED" not in twins
