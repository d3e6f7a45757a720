import pytest

from tests.schedules.__main__ import compare
from tests.schedules.programs import generate


@pytest.mark.parametrize("seed", [*range(40), 770])
def test_the_search_agrees_with_an_enumeration(seed, tmp_path):
    outcome, detail = compare(generate(seed), tmp_path, replays=seed < 12)
    assert outcome in ("proved", "failed"), detail
