"""`verify contracts`, and ESBMC's checking flags."""

import runpy

import pytest

from .conftest import ROOT

EXAMPLES = ROOT / "examples" / "contracts"
STYLES = ["own", "with_icontract", "with_deal", "with_pysymex", "docstrings", "statements"]

CALLS = """
def double(x: int) -> int:
    __ESBMC_requires(x > 0)
    __ESBMC_ensures(__ESBMC_return_value > __ESBMC_old(x))
    return BODY

y = double(ARGUMENT)
assert CLAIM
"""


def results(project, *arguments):
    return {result["function"]: result for result in project.json("contracts", *arguments)["results"]}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_proves_the_right_functions_and_refutes_the_wrong_ones(project, style):
    verdicts = {name: result["verdict"] for name, result in results(project, str(EXAMPLES / f"{style}.py")).items()}
    assert verdicts == {name: "FAILED" if name.endswith("_wrong") else "SUCCESSFUL" for name in verdicts}
    assert set(verdicts.values()) == {"FAILED", "SUCCESSFUL"}


@pytest.mark.parametrize("style", ["with_icontract", "with_deal"])
def test_counterexamples_fail_under_the_real_library(project, style):
    file = str(EXAMPLES / f"{style}.py")
    violations = [violation for result in results(project, file).values() for violation in result["violations"]]
    assert len(violations) >= 3
    for violation in violations:
        with pytest.raises(AssertionError) as caught:
            eval(violation["call"], runpy.run_path(file))
        assert type(caught.value).__name__ == violation["exception"]


def test_the_square_root_overflows_only_at_the_greatest_value(project):
    file = str(EXAMPLES / "isqrt.py")
    (violation,) = results(project, file, "--int-bits", "65")["integer_square_root"]["violations"]
    assert (violation["exception"], violation["call"]) == ("OverflowError", f"integer_square_root({2**64 - 1})")


def test_a_broken_precondition_is_the_callers_fault(project):
    (violation,) = results(project, str(EXAMPLES / "own.py"), "-f", "percentage_wrong")["percentage_wrong"][
        "violations"
    ]
    assert violation["message"].startswith("the caller breaks the precondition of clamp()")
    assert violation["function"] == "percentage_wrong"


def test_a_precondition_that_nothing_meets_is_reported(project):
    file = project.write("prog.py", 'def f(x: int) -> int:\n    """pre: x < x"""\n    return 1 // 0\n')
    assert "exclude every input" in results(project, file)["f"]["warnings"][0]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('def f(x: int):\n    """post: x >"""\n', "is not an expression"),
        ("from verifypy import requires\n@requires(lambda y: y)\ndef f(x: int): pass\n", "takes `y`"),
        ("from verifypy import raises\n@raises(3)\ndef f(x: int): pass\n", "not an exception class"),
        ("def f(x: int): pass\n", "has no contracts"),
    ],
)
def test_a_malformed_or_missing_contract_gets_a_diagnostic(project, source, complaint):
    assert complaint in project.json("contracts", project.write("prog.py", source))["error"]["message"]


def test_a_broad_allowed_exception_does_not_excuse_a_broken_contract(project):
    source = 'def f(x: int) -> int:\n    """\n    raises: Exception\n    post: _ > 0\n    """\n    return x\n'
    assert results(project, project.write("prog.py", source))["f"]["violations"][0]["call"] == "f(0)"


def test_scan_uses_contracts(project):
    found = project.scan('''
        def inverse(x: int) -> int:
            """pre: x != 0"""
            return 100 // x

        def caller(x: int) -> int:
            return inverse(x)
    ''')
    assert found["inverse"]["verdict"] == "SUCCESSFUL"
    assert found["caller"]["violations"][0]["exception"] == "PreconditionError"


@pytest.mark.parametrize(
    ("flag", "body", "argument", "claim", "verdict"),
    [
        ("--enforce-contract", "2 * x", "5", "y == 10", "SUCCESSFUL"),
        ("--enforce-contract", "x", "5", "y == 5", "FAILED"),
        ("--replace-call-with-contract", "0", "5", "y > 5", "SUCCESSFUL"),
        ("--replace-call-with-contract", "2 * x", "5", "y == 10", "FAILED"),
        ("--replace-call-with-contract", "2 * x", "0", "True", "FAILED"),
    ],
)
def test_contracts_are_enforced_or_stand_in(project, flag, body, argument, claim, verdict):
    source = CALLS.replace("BODY", body).replace("ARGUMENT", argument).replace("CLAIM", claim)
    assert project.verify(source, flag, "double")["verdict"] == verdict


@pytest.mark.parametrize(
    ("flag", "exception", "bad", "good"),
    [
        ("--overflow-check", "OverflowError", "nondet_int() + 1", "nondet_int() // 2 + 1"),
        ("--overflow-check", "OverflowError", "1e308 * 10.0", "1e300 * 10.0"),
        ("--nan-check", "FloatingPointError", "1e999 - 1e999", "1e999 + 1e999"),
    ],
)
def test_arithmetic_checks_cannot_be_caught(project, flag, exception, bad, good):
    template = "try:\n    x = {}\nexcept Exception:\n    pass\n"
    assert project.verify(template.format(bad))["verdict"] == "SUCCESSFUL"
    assert project.verify(template.format(bad), flag)["violations"][0]["exception"] == exception
    assert project.verify(template.format(good), flag)["verdict"] == "SUCCESSFUL"


def test_each_cover_that_can_hold_is_reported(project):
    source = "x = nondet_int()\n__ESBMC_cover(x > 5)\n__ESBMC_cover(x > 9)\n__ESBMC_cover(x != x)\n"
    assert [violation["line"] for violation in project.verify(source, "--multi-property")["violations"]] == [2, 3]


def test_a_replay_does_not_refute_checks_that_cpython_lacks(project):
    assert project.verify("x = nondet_int() + 1\n", "--overflow-check", "--replay")["verdict"] == "FAILED"
    found = results(project, str(EXAMPLES / "docstrings.py"), "-f", "Span.shrink_wrong", "--replay")
    assert found["Span.shrink_wrong"]["verdict"] == "FAILED"
