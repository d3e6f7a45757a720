"""The domains of inputs, seen from the other side: what Hypothesis builds for a type, `verify` must be able to find."""

import runpy
import types
from pathlib import Path

from hypothesis import HealthCheck, given, settings, strategies

EXAMPLES = 8
SIZE = 3
PROGRAM = Path(__file__).parent.parent / "programs" / "domains.py"
SOURCE = PROGRAM.read_text()
domains = types.SimpleNamespace(**runpy.run_path(str(PROGRAM)))


def examples(annotation):
    found = {}

    @settings(max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(strategies.from_type(annotation))
    def collect(value):
        if domains.is_within(value, SIZE):
            found[repr(domains.shape(value))] = None

    collect()
    # The longest tell the most.
    return sorted(found, key=len)[-EXAMPLES:]


def test_what_hypothesis_builds_is_in_the_domain(project):
    functions = []
    for index, text in enumerate(domains.ANNOTATIONS):
        shapes = examples(eval(text, vars(domains)))
        assert shapes, text
        lines = [f"    assert seen != {shape}\n" for shape in shapes]
        functions.append((f"f{index}", text, lines))
    source = SOURCE + "".join(
        f"def {name}(x: {text}):\n    seen = shape(x)\n{''.join(lines)}" for name, text, lines in functions
    )
    flags = ["--max-items", str(SIZE), "--nondet-str-length", str(SIZE + 1), "--ir"]
    results = project.scan(source, *flags, *(flag for name, *_ in functions for flag in ("-f", name)))
    missed = {}
    for name, text, lines in functions:
        found = {violation["line"] for violation in results[name]["violations"]}
        if len(found) != len(lines):
            missed[text] = (len(found), len(lines), results[name]["unknowns"])
    assert missed == {}
