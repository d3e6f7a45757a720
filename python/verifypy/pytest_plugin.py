"""Proves the tests that are marked `verify`, instead of running them."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from . import api
from .command import VerifyError


def pytest_configure(config: pytest.Config) -> None:
    description = "prove the test for every value of its annotated parameters; takes the keywords of verifypy.verify"
    config.addinivalue_line("markers", f"verify(**options): {description}")


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Module | pytest.Class, name: str, obj: object) -> pytest.Item | None:
    function = getattr(obj, "__func__", obj)
    if not callable(function) or inspect.isclass(function) or not collector.istestfunction(obj, name):
        return None
    marks = getattr(function, "pytestmark", [])
    if not any(mark.name == "verify" for mark in [*marks, *collector.iter_markers()]):
        return None
    return Proof.from_parent(collector, name=name, function=function, marks=marks)


class Proof(pytest.Item):
    """A test whose parameters are inputs. It takes no fixtures, since its body never runs in this process."""

    def __init__(self, *, function: Callable[..., object], marks: list[pytest.Mark], **arguments: Any) -> None:
        super().__init__(**arguments)
        # A `skipif` condition that is a string is evaluated in the globals of `obj`.
        self.obj = function
        self.own_markers.extend(marks)
        self.keywords.update({mark.name: mark for mark in marks})

    def runtest(self) -> None:
        marks = list(self.iter_markers("verify"))
        if any(mark.args for mark in marks) or self.get_closest_marker("parametrize"):
            pytest.fail("a test marked `verify` takes only keyword options, and cannot be parametrized", pytrace=False)
        # The mark nearest to the test wins.
        options: Any = {name: value for mark in reversed(marks) for name, value in mark.kwargs.items()}
        options["path"] = [*options.get("path", []), *api.import_folders()]
        name = ".".join(node.name for node in self.listchain() if isinstance(node, pytest.Class | Proof))
        try:
            result = api.verify(api.shortest(self.path), name, **options)
            if not result:
                pytest.fail(result.render(), pytrace=False)
        except VerifyError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        for warning in result.warnings:
            self.warn(pytest.PytestWarning(warning))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        code = getattr(inspect.unwrap(self.obj), "__code__", None)
        return self.path, code.co_firstlineno - 1 if code else 0, self.name
