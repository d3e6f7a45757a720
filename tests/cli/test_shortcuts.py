"""The native shortcuts: the differential cases reach each of them, and the switch turns each off."""

import pytest

from .conftest import ROOT

CALLS = """
import taken
searching("ab", "b", 0), cutting("a, ", "a"), casing("aB"), classifying("a"), padding("1", 3), byte_strings(b"a ", b"a")
byte_arrays(b"a", 0, 1), conversions(5), sequences([1], 0), tables([1], 1), heaps([1], 2), deques(1, 0)
json_written(0), json_read(), regexes("a1"), regex_scans("a1"), exceptions(1), delegation(2, None)
for name, is_taken in taken.shortcuts():
    print(name, is_taken)
"""


@pytest.mark.parametrize("switch", ["", "1"], ids=["on", "off"])
def test_the_cases_take_every_shortcut_unless_they_are_off(project, switch):
    cases = (ROOT / "tests/cases/shortcuts.py").read_text(encoding="utf-8")
    project.write("models/taken.py", "import _prim\ndef shortcuts(): return _prim.shortcuts_taken()")
    project.environment["VERIFYPY_NO_SHORTCUTS"] = switch
    program = project.write("prog.py", "from __future__ import annotations\n" + cases + CALLS)
    done = project.run("run", "--models", "models", program)
    assert done.returncode == 0, done.stderr
    taken = dict(line.split() for line in done.stdout.splitlines())
    assert len(taken) > 70
    assert [name for name in taken if taken[name] != str(not switch)] == []


def test_searching_a_text_of_near_matches_takes_linear_time(project):
    """A quadratic search would compare 10**12 characters, and so never end."""
    source = """
        text, half = "a" * 2_000_000, "a" * 500_000
        part = half + "b" + half
        assert part not in text and text.find(part) == text.rfind(part) == -1 and text.count(part) == 0
        assert (text + part).find(part) == len(text) and (part + text).rfind(part) == 0
    """
    assert project.run("run", project.write("prog.py", source)).returncode == 0
