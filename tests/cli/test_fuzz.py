"""A few seeded rounds of each fuzzer. `python -m tests.fuzz` runs them for longer."""

import pytest

from tests.fuzz import TARGETS, fuzz_once

ROUNDS = {"source": 150, "format": 5, "regex": 2, "labels": 20, "contracts": 10, "klee": 20}


@pytest.mark.parametrize("target", TARGETS)
def test_mutated_input_finds_nothing(project, target):
    findings = [fuzz_once(project.binary, target, 0, number) for number in range(ROUNDS[target])]
    assert [finding for finding in findings if finding] == []
