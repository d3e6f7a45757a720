"""`--strict-types` and `--is-instance-check`."""

import pytest

DEFINITIONS = """
from typing import List, Optional, Protocol
class Pet: pass
class Dog(Pet): pass
class Sized(Protocol): pass
def f(x: float = 0.0, pet: Optional["Pet"] = None, xs: List[int] = None, other: Sized = None): pass
"""


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ("f(1, Dog(), [], 'any')", "SUCCESSFUL"),
        ("f('1')", "FAILED"),
        ("f(pet=3)", "FAILED"),
        ("f(xs=() if nondet_bool() else [])", "FAILED"),
    ],
)
def test_arguments_are_held_to_their_annotations(project, call, verdict):
    report = project.verify(DEFINITIONS + call, "--strict-types")
    assert report["verdict"] == verdict
    assert all(violation["exception"] == "TypeError" for violation in report["violations"])
    assert project.verify(DEFINITIONS + call)["verdict"] == "SUCCESSFUL"


def test_a_variable_keeps_its_declared_type(project):
    source = "n: int = 4\nn //= 2\nn /= 2"
    violation = project.verify(source, "--is-instance-check")["violations"][0]
    assert (violation["line"], violation["message"]) == (
        3,
        'variable \'n\' has incompatible type "float"; expected "int"',
    )
    assert project.verify(source, "--strict-types")["verdict"] == "SUCCESSFUL"
