"""Compares every line of `expressions.txt` with the real NumPy, on seeded operands."""

from pathlib import Path

import pytest

from tests.cli.conftest import BINARY

from .compare import Comparer
from .operands import expressions, trial_of

PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("is_symbolic", [False, True], ids=["concrete", "symbolic"])
def test_the_model_agrees_with_numpy(part, is_symbolic):
    comparer = Comparer(Path(BINARY))
    seeds = range(1 if is_symbolic else 2)
    trials = [trial_of(each, seed, is_symbolic) for each in expressions()[part::PARTS] for seed in seeds]
    try:
        (comparer.check_symbolic if is_symbolic else comparer.check_concrete)(trials)
    finally:
        comparer.stop()
    tally = comparer.tally
    assert not tally.wrong, "\n\n".join(faults[0] for faults in tally.wrong.values())
    # Neither UNKNOWN nor an exception says much, so most trials must give a value.
    assert tally.agreed.total() > 0.7 * (tally.agreed.total() + tally.raised + tally.undecided.total())
