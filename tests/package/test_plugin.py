"""The pytest plugin."""

import subprocess
import sys

import pytest

from .conftest import PROOFS, write


def run_pytest(*flags):
    command = [sys.executable, "-m", "pytest", "-p", "verifypy.pytest_plugin", "--strict-markers", "-rA", *flags]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    words = [
        line.split() for line in output.splitlines() if line.startswith(("PASSED ", "FAILED ", "XFAIL ", "ERROR "))
    ]
    return {line[1].partition("::")[2]: line[0] for line in words}, output


@pytest.mark.parametrize("flags", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_only_a_proof_passes(shop, flags):
    write(shop / "test_shop.py", PROOFS)
    outcomes, output = run_pytest(*flags)
    assert outcomes == {"test_double": "PASSED", "test_share": "FAILED", "test_read": "FAILED", "test_plain": "PASSED"}
    assert "ZeroDivisionError" in output
    assert "VERIFICATION UNKNOWN" in output


def test_marks_are_inherited_and_combine_with_others(shop):
    source = """
        import pytest

        pytestmark = pytest.mark.verify(int_bits=4)

        class TestSmall:
            def test_inherits(self, x: int):
                assert x < 8

            @pytest.mark.verify(int_bits=5)
            def test_overrides(self, x: int):
                assert x < 8

        @pytest.mark.xfail(strict=True)
        def test_known_bug(x: int):
            assert x != 3

        @pytest.mark.skip
        def test_skipped(x: int):
            assert False

        @pytest.mark.verify(unwnd=1)
        def test_misspelled(x: int):
            pass

        @pytest.mark.parametrize("x", [1])
        def test_parametrized(x: int):
            pass
    """
    write(shop / "test_marks.py", source)
    outcomes, output = run_pytest()
    assert outcomes == {
        "TestSmall::test_inherits": "PASSED",
        "TestSmall::test_overrides": "FAILED",
        "test_known_bug": "XFAIL",
        "test_misspelled": "FAILED",
        "test_parametrized": "FAILED",
    }
    assert "1 skipped" in output
