"""`fixture`, which only records a function, and `request`. `_tests.fixtures` runs them."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import MISSING, get_attribute, unsupported

from ...product._contracts.shapes import imitate
from ._outcomes import fail


class FixtureDefinition:
    def __init__(self, function: Any, name: str | None, params: Any) -> None:
        function = get_attribute(function, "__func__", function)
        imitate(self, function)
        self.function = function
        self.name = name or function.__name__
        self.params = None if params is None else tuple(params)

    def __call__(self, *arguments: Any, **keywords: Any) -> NoReturn:
        fail(f'Fixture "{self.name}" called directly.')


definitions: list[FixtureDefinition] = []


def fixture(fixture_function: Any = None, *, name: str | None = None, params: Any = None, **options: Any) -> Any:
    def define(function: Any) -> FixtureDefinition:
        definitions.append(FixtureDefinition(function, name, params))
        return definitions[-1]

    return define if fixture_function is None else define(fixture_function)


class FixtureRequest:
    """`step` describes the fixture that asks, and is `None` for the test."""

    def __init__(self, fixtures: Any, step: dict[str, Any] | None, param: Any) -> None:
        self._fixtures = fixtures
        holders = fixtures.holders
        self.function, self.module, self.cls = holders[0], holders[-1], holders[1] if len(holders) > 2 else None
        self.instance = None if fixtures.receiver is MISSING else fixtures.receiver
        self.fixturename = None if step is None else step["name"]
        self.scope = "function" if step is None else step["scope"]
        if param is not MISSING:
            self.param = param

    def addfinalizer(self, finalizer: Callable[[], object]) -> None:
        self._fixtures.finalizers.append(finalizer)

    def getfixturevalue(self, argname: str) -> Any:
        if argname not in self._fixtures.known:
            unsupported("request.getfixturevalue of a fixture that no parameter has asked for")
        return self._fixtures.known[argname]

    def __getattr__(self, name: str) -> NoReturn:
        if name == "param":
            raise AttributeError("'SubRequest' object has no attribute 'param'")
        unsupported(f"request.{name}")
