"""Proves the tests that are marked `verify`, instead of running them, and under `--verify` those of Hypothesis too.

A test stays the item that pytest collected, so a mark counts wherever it was put. Only its set-up and its call change.
"""

import json
import warnings
from collections.abc import Callable, Generator
from typing import Any

import pytest

from . import api
from .command import VerifyError
from .locating import with_heirs
from .plans import plan_of
from .results import Bounds, Result, Verdict

# The exceptions by which a test ends without passing or failing.
_ENDINGS: dict[str, Callable[[str], object]] = {
    "Skipped": pytest.skip,
    "SkipTest": pytest.skip,
    "XFailed": pytest.xfail,
}
_OPTIONAL_SECONDS = 10


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("verifypy")
    group.addoption("--verify", action="store_true", help="prove each @given test; one that stays undecided is run")
    group.addoption(
        "--verify-timeout",
        metavar="SECONDS",
        help=f"the time for each proof whose mark gives none (default: 120, or {_OPTIONAL_SECONDS} with no mark)",
    )


def pytest_configure(config: pytest.Config) -> None:
    description = "prove the test for all its inputs instead of running it; takes the keywords of verifypy.verify"
    config.addinivalue_line("markers", f"verify(**options): {description}")


class Proof:
    """The attempt to prove one test. `why_undecided` is empty once there is a verdict."""

    def __init__(self, item: Any, is_optional: bool) -> None:
        self.item = item
        self.is_optional = is_optional
        self.is_property = _is_property(item)
        self.expects_failure = _unittest_flag(item, "__unittest_expecting_failure__")
        self.result: Result | None = None
        self.ending: Callable[[], object] | None = None
        self.why_undecided = ""
        self.text = ""

    def attempt(self) -> None:
        try:
            self.result = result = self._decide()
            is_vacuous = any(warning["rule"] == "vacuous" for warning in result.data.get("warning_details", ()))
            if result.verdict is Verdict.UNKNOWN:
                self.why_undecided = f"{result.unknowns[0].reason}: {result.unknowns[0].detail}"
            elif is_vacuous and self.ending is None and self.is_property:
                self.why_undecided = "no input within the bounds meets its assumptions"
            self.text = "" if result and not self.why_undecided else result.render()
        except VerifyError as error:
            self.why_undecided = self.text = str(error)

    def _decide(self) -> Result:
        item = self.item
        marks = list(item.iter_markers("verify"))
        if any(mark.args for mark in marks):
            raise VerifyError("the mark `verify` takes only keyword options")
        if not isinstance(item, pytest.Function):
            raise VerifyError("only a test function can be proved")
        options: Any = {
            "timeout": item.config.getoption("verify_timeout") or (_OPTIONAL_SECONDS if not marks else None)
        }
        # The mark nearest to the test wins. That of a `pytest.param` comes after the function's own.
        for mark in [*reversed(marks), *getattr(getattr(item, "callspec", None), "marks", ())]:
            options |= mark.kwargs if mark.name == "verify" else {}
        options["path"] = [*options.get("path", []), *api.import_folders()]
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        file, name, plan = api.shortest(item.path), ".".join([*classes, item.originalname]), plan_of(item)
        result = api.verify(file, name, **options | {"test_plan": json.dumps(plan)})
        if result.violations and result.violations[0].exception in _ENDINGS:
            # A failure on another input outweighs a skip.
            found = result.violations[0]
            self.ending = lambda: _ENDINGS[found.exception](f"{found.message} (no input that runs on fails)")
            result = api.verify(file, name, **options | {"test_plan": json.dumps(plan | {"skips": True})})
        return result

    def conclude(self) -> None:
        if self.result is None and not self.why_undecided:
            self.attempt()
        if self.result is None or self.why_undecided:
            pytest.fail(self.text, pytrace=False)
        if self.ending is not None and self.result:
            self.ending()
        if self.expects_failure:
            (pytest.fail if self.result else pytest.xfail)("Unexpected success" if self.result else "")
        if not self.result:
            raise self._failure(self.result)

    def _failure(self, result: Result) -> BaseException:
        """`xfail(raises=...)` goes by the class of the exception."""
        violation = result.violations[0]
        for mark in self.item.iter_markers("xfail"):
            raises = mark.kwargs.get("raises")
            bases = raises if isinstance(raises, tuple) else (raises if isinstance(raises, type) else Exception,)
            for cls in (heir for base in bases for heir in with_heirs(base)) if raises is not None else ():
                if cls.__name__ == violation.exception and issubclass(cls, Exception):
                    builtin = next(base for base in cls.__mro__ if base.__module__ == "builtins")
                    error: Exception = builtin.__new__(cls)  # type: ignore[call-overload]
                    error.args = (violation.message,)
                    return error
        return pytest.fail.Exception(self.text, pytrace=False)


_PROOF = pytest.StashKey[Proof]()


def _is_property(item: pytest.Item) -> bool:
    return bool(getattr(getattr(item, "obj", None), "is_hypothesis_test", False))


def _unittest_flag(item: Any, name: str) -> bool:
    return any(getattr(getattr(item, part, None), name, False) for part in ("obj", "cls"))


def _is_marked(item: pytest.Item) -> bool:
    return item.get_closest_marker("verify") is not None and not _unittest_flag(item, "__unittest_skip__")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: Any) -> None:
    """Keep the fixtures of a proof from running here. pytest calls `setup` only if no mark skips the test."""
    if _is_marked(item):
        item.stash[_PROOF] = Proof(item, is_optional=False)
        item.setup = item.teardown = lambda: None
    elif item.config.getoption("verify") and _is_property(item) and not _unittest_flag(item, "__unittest_skip__"):
        proof = item.stash[_PROOF] = Proof(item, is_optional=True)

        def setup() -> None:
            proof.attempt()
            if proof.why_undecided:
                type(item).setup(item)

        item.setup = setup
        item.teardown = lambda: type(item).teardown(item) if proof.why_undecided else None


@pytest.hookimpl(tryfirst=True, hookwrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, Any, None]:
    if _is_marked(item) and (_PROOF not in item.stash or item.stash[_PROOF].is_optional):
        # A fixture has just added the mark.
        item.stash[_PROOF] = Proof(item, is_optional=False)
    proof = item.stash.get(_PROOF, None)
    if proof is None or (proof.is_optional and proof.why_undecided):
        yield
        return
    item.runtest = proof.conclude
    with pytest.MonkeyPatch.context() as patch:
        if proof.is_property:
            # Hypothesis's plugin would set up fixtures for a test that it recognises.
            patch.setattr(item, "obj", lambda: None)
        yield


@pytest.hookimpl(tryfirst=True, hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    proof = item.stash.get(_PROOF, None)
    if proof is None or call.when != "call" or (proof.result is None and not proof.why_undecided):
        return
    state = "unproved" if proof.why_undecided else "proved" if proof.result else "refuted"
    # This reaches the summary from the workers of pytest-xdist too.
    proved = proof.result if state == "proved" else None
    report.verifypy = {
        "state": state,
        "why": proof.why_undecided,
        "was_run": proof.is_optional,
        "assumptions": list(proved.assumptions) if proved else [],
        "bounds": _describe(proved.bounds) if proved else "",
    }
    if proof.is_optional and proof.why_undecided:
        return
    if proof.why_undecided:
        # `xfail` expects a counterexample, and there is none.
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)
    if report.skipped and isinstance(report.longrepr, tuple):
        report.longrepr = (str(item.path), (item.location[1] or 0) + 1, report.longrepr[2])
    if report.failed and proof.text:
        report.longrepr = proof.text
    # Recorded this way, a warning is no error under `-W error`.
    for warning in proof.result.warnings if proof.result and proof.ending is None else ():
        message = warnings.WarningMessage(pytest.PytestWarning(warning), pytest.PytestWarning, str(item.path), 0)
        details = {"warning_message": message, "when": "runtest", "nodeid": item.nodeid, "location": None}
        item.ihook.pytest_warning_recorded.call_historic(kwargs=details)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Count the proofs, and say all that they leave out."""
    reports = [report for group in terminalreporter.stats.values() for report in group if hasattr(report, "verifypy")]
    if not reports:
        return
    lines = []
    assumers: dict[str, list[str]] = {}
    for report in sorted(reports, key=lambda report: report.nodeid):
        facts = report.verifypy
        if facts["state"] == "unproved":
            lines.append(f"unproved{', so it was run' * facts['was_run']}: {report.nodeid} - {facts['why']}")
        for assumption in facts["assumptions"]:
            assumers.setdefault(assumption, []).append(report.nodeid)
    for assumption, (first, *others) in assumers.items():
        lines.append(f"assumed for {first}{f' and {len(others)} more' if others else ''}: {assumption}")
    lines += dict.fromkeys(f"bounds: {report.verifypy['bounds']}" for report in reports if report.verifypy["bounds"])
    states = [report.verifypy["state"] for report in reports]
    lines.append(", ".join(f"{states.count(state)} {state}" for state in ("proved", "refuted", "unproved")))
    terminalreporter.section("verifypy")
    for line in lines:
        terminalreporter.write_line("".join(c if c.isprintable() else " " for c in line.partition("\n")[0]))


def _describe(bounds: Bounds) -> str:
    ints = "any int" if bounds.int_bits is None else f"{bounds.int_bits}-bit ints"
    sizes = f"strings up to {bounds.str_length} characters; containers up to {bounds.items} items"
    sizes = "strings and lists of any length" if bounds.items is None else sizes
    return f"{ints}; {sizes}; objects {bounds.depth} deep"
