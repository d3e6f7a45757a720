"""The pytest plugin."""

import subprocess
import sys

import pytest

import verifypy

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
        "test_parametrized[1]": "PASSED",
    }
    assert "1 skipped" in output


def test_the_mark_counts_wherever_it_is_put(shop):
    source = """
        import unittest
        import pytest
        from verifypy import nondet_int

        @pytest.mark.verify
        class Case(unittest.TestCase):
            def setUp(self):
                self.wrong = 7
            def test_case(self):
                self.assertNotEqual(nondet_int(), self.wrong)
            def test_holds(self):
                self.assertEqual(self.wrong, 7)
            @unittest.expectedFailure
            def test_expected(self):
                assert nondet_int() != 7

        def test_by_conftest():
            assert nondet_int() != 7

        @pytest.fixture
        def marking(request):
            request.applymarker("verify")

        def test_by_fixture(marking):
            assert nondet_int() != 7

        @pytest.mark.parametrize("k", [pytest.param(7, marks=pytest.mark.verify), 8])
        def test_by_param(k):
            assert nondet_int() != k
    """
    write(shop / "test_where.py", source)
    hook = """
        def pytest_collection_modifyitems(items):
            next(item for item in items if "conftest" in item.name).add_marker("verify")
    """
    write(shop / "conftest.py", hook)
    assert run_pytest()[0] == {
        "Case::test_case": "FAILED",
        "Case::test_holds": "PASSED",
        "Case::test_expected": "XFAIL",
        "test_by_conftest": "FAILED",
        "test_by_fixture": "FAILED",
        "test_by_param[7]": "FAILED",
        "test_by_param[8]": "PASSED",
    }


def test_a_proof_ends_as_a_test_would(shop):
    write(shop / "laws.py", "class Laws:\n    def test_law(self, n: int):\n        assert n * self.k == n\n")
    source = """
        import warnings
        import pytest
        from laws import Laws

        pytestmark = pytest.mark.verify

        class TestOne(Laws):
            def setup_method(self):
                self.k = 1

        class TestTwo(Laws):
            k = 2

        @pytest.mark.xfail(raises=LookupError)
        def test_expected_class(xs: list[int]):
            xs[0]

        @pytest.mark.xfail(raises=KeyError)
        def test_other_class(xs: list[int]):
            xs[0]

        @pytest.mark.xfail
        def test_undecided(x):
            assert x

        def test_skips(n: int):
            1 // (n or pytest.skip("no divisor"))

        def test_skips_and_fails(n: int):
            1 // ((n or pytest.skip("no divisor")) - 5)

        @pytest.mark.filterwarnings("error")
        def test_warns(n: int):
            if n == 3:
                warnings.warn("old", DeprecationWarning)
    """
    write(shop / "test_ends.py", source)
    outcomes, output = run_pytest()
    assert outcomes == {
        "TestOne::test_law": "PASSED",
        "TestTwo::test_law": "FAILED",
        "test_expected_class": "XFAIL",
        "test_other_class": "FAILED",
        "test_undecided": "FAILED",
        "test_skips_and_fails": "FAILED",
        "test_warns": "FAILED",
    }
    assert "no divisor" in output and "1 skipped" in output


FIXTURES = """
    import sys
    import pytest
    import shop

    pytestmark = pytest.mark.verify(replay=True)

    class Box:
        def __init__(self, size):
            self.size = size

    @pytest.fixture
    def items(items):
        return [*items, 2]

    @pytest.fixture(params=[1, Box(0)], ids=["int", "box"])
    def size(request):
        return getattr(request.param, "size", request.param)

    @pytest.fixture
    def checked():
        seen = []
        yield seen
        assert seen != [5]

    def test_overridden(items, n: int):
        assert items + [n] == [0, 1, 2, n] and shop.LIMIT == 3

    def test_params(size, n: int):
        n // size

    def test_tear_down(checked, n: int):
        checked.append(n)

    @pytest.mark.parametrize("box, extra", [(Box(1), 0), pytest.param(Box(1), -1)], ids="ab")
    @pytest.mark.parametrize("size", [3], indirect=True)
    def test_rows(box, extra, size, n: int):
        assert size == 3
        n // (box.size + extra)

    def test_patched(monkeypatch, capsys, n: int):
        monkeypatch.setattr("shop.double", lambda count: 0)
        print("a")
        assert capsys.readouterr().out == "a\\n" and shop.double(n) + n != 4

    class TestClass:
        @pytest.fixture(autouse=True)
        def prepare(self):
            self.k = 2

        def test_method(self, n: int):
            assert n * self.k != 6
"""


def test_fixtures_and_parameters_are_run_and_cpython_confirms_the_failures(shop):
    outer = """
        import pytest, shop

        @pytest.fixture
        def items():
            return [0]

        @pytest.fixture(autouse=True)
        def limit():
            shop.LIMIT = 3
    """
    write(shop / "conftest.py", outer)
    (shop / "inner").mkdir()
    write(shop / "inner/conftest.py", "import pytest\n@pytest.fixture\ndef items(items):\n    return [*items, 1]\n")
    write(shop / "inner/test_fixtures.py", FIXTURES)
    outcomes, output = run_pytest()
    failed = ["test_params[box]", "test_tear_down", "test_rows[3-b]", "test_patched", "TestClass::test_method"]
    passed = ["test_overridden", "test_params[int]", "test_rows[3-a]"]
    assert outcomes == dict.fromkeys(failed, "FAILED") | dict.fromkeys(passed, "PASSED")
    assert "UNKNOWN" not in output


PROPERTIES = """
    import unittest
    from unittest import mock
    import pytest
    from hypothesis import HealthCheck, given, settings, strategies as st
    import shop

    @given(st.integers(0, 10**6))
    def test_rare(n):
        assert n * 7 != 864_199

    @pytest.mark.parametrize("k", [1, 2])
    @given(n=st.integers())
    def test_double(k, n):
        assert shop.double(n * k) == 2 * k * n

    @pytest.fixture
    def path(tmp_path):
        return tmp_path

    @settings(suppress_health_check=list(HealthCheck), max_examples=2, database=None, deadline=None)
    @given(text=st.emails())
    def test_undecided(path, text):
        assert path.is_dir() and "@" in text

    class Case(unittest.TestCase):
        def setUp(self):
            self.people = 3

        @mock.patch("shop.read", return_value="5")
        @given(total=st.integers(0, 99))
        def test_mocked(self, read, total):
            self.assertLessEqual(shop.share(total, self.people), 33 + int(shop.read("x")) - 5)
            read.assert_called_with("x")

    def test_plain():
        pass
"""


@pytest.mark.parametrize("flags", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_every_property_is_proved_or_else_run(shop, flags):
    write(shop / "test_laws.py", PROPERTIES)
    outcomes, output = run_pytest("--verify", "--verify-timeout=60", *flags)
    assert [name for name, outcome in outcomes.items() if outcome != "PASSED"] == ["test_rare"]
    assert "n = 123457" in output
    assert "unproved, so it was run: test_laws.py::test_undecided" in output
    assert "3 proved, 1 refuted, 1 unproved" in output


def test_a_scan_proves_properties_and_names_what_only_pytest_can_call(shop):
    extra = "    def test_fixture(path: int):\n        1 // path\n"
    write(shop / "test_laws.py", PROPERTIES + extra)
    scan = verifypy.scan("test_laws.py", jobs=1, timeout=60)
    assert [unchecked.function for unchecked in scan.unchecked] == ["path", "Case.setUp", "test_fixture"]
    assert {result.function: result.state for result in scan} == {
        "test_rare": "issue",
        "test_double": "unsupported",
        "test_undecided": "unsupported",
        "Case.test_mocked": "no-issue",
        "test_plain": "no-issue",
    }


def test_a_fixture_of_an_installed_plugin_runs_only_if_it_is_asked_for(shop, monkeypatch):
    (shop / "site-packages").mkdir()
    plugin = """
        import pytest

        @pytest.fixture(autouse=True)
        def everywhere(tmp_path):
            return 1

        @pytest.fixture(autouse=True)
        def wanted():
            return 7
    """
    write(shop / "site-packages/extras.py", plugin)
    source = """
        import pytest

        @pytest.fixture
        def limit(wanted):
            return wanted

        @pytest.mark.verify
        def test_limit(limit, n: int):
            assert min(n, limit) <= 7
    """
    write(shop / "test_limit.py", source)
    monkeypatch.setenv("PYTHONPATH", str(shop / "site-packages"), prepend=":")
    outcomes, output = run_pytest("-p", "extras")
    assert outcomes == {"test_limit": "PASSED"}
    assert "the fixture `everywhere`, which an installed plugin adds to every test, has no effect" in output
