"""Sets a test up, calls it on any value of each parameter that nothing supplies, and tears it down."""

from collections.abc import Callable
from typing import Any

from _prim import (
    MISSING,
    get_attribute,
    get_slot,
    is_instance,
    load_model,
    note,
    restart_trace,
    type_of,
    unsupported,
)

from .._contracts.base import state
from .._contracts.shapes import kind_of
from .._harness.arguments import any_arguments, call_with
from .._harness.signatures import KEYWORD, POSITIONAL
from .._harness.spelling import is_spelled, sketch, spell_call, tell_argument, tell_call
from .._harness.targets import Target, module_of
from .._import import modules
from .fixtures import Fixtures
from .plans import Plan


def run_test(target: Target, plan: Plan) -> None:
    for file in plan["conftests"]:
        # Outside a package they all have one name.
        modules.pop("conftest", None)
        module_of(file)
    _filter_warnings(plan["filters"])
    state.is_importing = False
    run = _Run(target, plan)
    try:
        run.set_up()
        run.call()
    except BaseException as error:
        if not plan["skips"] or not _is_skip(error):
            raise
        note("assumption", "the inputs on which the test skips itself, or calls `xfail`, are left out")
    run.fixtures.finish()


def _is_skip(error: BaseException) -> bool:
    outcomes = load_model("pytest._outcomes")
    return is_instance(error, (outcomes.Skipped, outcomes.XFailed, load_model("unittest").SkipTest))


def _filter_warnings(filters: list[list[str]]) -> None:
    for action, message, category, module, line in filters:
        home, _, name = (category or "Warning").rpartition(".")
        # No warning has a class of pytest's, or one from a module that has not been imported.
        cls = None if home.lstrip("_").startswith("pytest") else _warning_class(home or "builtins", name)
        if cls is not None:
            load_model("warnings").filterwarnings(action.replace("all", "always"), message, cls, module, int(line or 0))


def _warning_class(home: str, name: str) -> Any:
    module = load_model("builtins") if home == "builtins" else modules.get(home)
    return None if module is None or get_slot(module, "stands_for", None) else get_attribute(module, name)


class _Run:
    def __init__(self, target: Target, plan: Plan) -> None:
        self.target = target
        self.plan = plan
        *classes, self.attribute = target.name.split(".")
        holders = [target.module]
        for name in classes:
            holders.insert(0, get_attribute(holders[0], name))
        self.is_case = bool(classes) and issubclass(holders[0], load_model("unittest").TestCase)
        self.arguments = (self.attribute,) if self.is_case else ()
        self.receiver = holders[0](*self.arguments) if classes else MISSING
        self.fixtures = Fixtures([target.callee, *holders], target.name, self.receiver)
        if classes:
            self.fixtures.set_up.append(f"self := {'.'.join(classes)}({', '.join(map(repr, self.arguments))})")
        self.callee = f"self.{self.attribute}" if classes else target.name
        self.keywords: list[str] = []
        """The arguments that fixtures supply, as source."""

    def set_up(self) -> None:
        fixtures = self.fixtures
        try:
            for step in self.plan["steps"]:
                fixtures.run(step)
            if self.is_case:
                fixtures.set_up.append("self.setUp()")
                fixtures.tear_down[:0] = ["self.tearDown()", "self.doCleanups()"]
                fixtures.finalizers.append(self.receiver.doCleanups)
                self.receiver.setUp()
                fixtures.finalizers.append(self.receiver.tearDown)
        finally:
            self.announce(None)

    def call(self) -> None:
        target, supplied = self.target, self.plan["arguments"]
        test = target.callee if self.receiver is MISSING else get_attribute(self.receiver, self.attribute)
        parameters = _left_by_decorators(target.callee, target.parameters)
        keywords = {it.name: self.fixtures.values[supplied[it.name]] for it in parameters if it.name in supplied}
        self.keywords = [f"{name}={self.fixtures.spellings[supplied[name]]}" for name in keywords]
        inputs = [parameter for parameter in parameters if parameter.name not in supplied]
        found = property_of(target.callee)
        if found is not None:
            for parameter in inputs:
                if parameter.default is MISSING and parameter.kind in (POSITIONAL, KEYWORD):
                    unsupported(f"the fixture or parameter `{parameter.name}`; `pytest --verify` supplies it")
            inputs, found.listener = [], self.announce_example
        for parameter in inputs if len(inputs) < len(target.parameters) else ():
            parameter.kind = KEYWORD if parameter.kind == POSITIONAL else parameter.kind
        arguments, drawn = self._any_inputs(inputs)
        if is_spelled():
            positional = [parameter.name for parameter in inputs if parameter.kind == POSITIONAL]
            for name, value in (dict(zip(positional, arguments)) | drawn).items():
                tell_argument(name, sketch(value))
            self.announce(spell_call(self.callee, arguments, drawn))
            restart_trace()
        self._drive(call_with(test, arguments, keywords | drawn))

    def _any_inputs(self, parameters: list[Any]) -> tuple[list[Any], dict[str, Any]]:
        state.builds_inputs = True
        try:
            return any_arguments(parameters)
        except Exception as error:
            unsupported(f"the inputs of `{self.target.name}`, since building them raises {type_of(error).__name__}")
        finally:
            state.builds_inputs = False

    def _drive(self, result: Any) -> None:
        if type_of(result).__name__ == "coroutine":
            load_model("asyncio").run(result)
        elif type_of(result).__name__ in ("generator", "async_generator"):
            unsupported("a test that is a generator, whose body pytest does not run")

    def announce_example(self, write: Callable[[str], str]) -> None:
        self.announce(write(f"{self.callee}.hypothesis.inner_test"))

    def announce(self, call: str | None) -> None:
        """Tell the driver an expression that does all that has been done, makes `call`, and tears down."""
        if not is_spelled():
            return
        fixtures = self.fixtures
        if call is None:
            tell_call(f"({', '.join(fixtures.set_up)},)" if fixtures.set_up else "None")
            return
        callee, _, given = call[:-1].partition("(")
        receiver = ["self"] if callee.endswith(".inner_test") and self.receiver is not MISSING else []
        call = f"{callee}({', '.join([*receiver, *([given] if given else []), *self.keywords])})"
        if kind_of(self.target.function) == "coroutine":
            call = f"__import__('asyncio').run({call})"
        steps = [*fixtures.set_up, call, *fixtures.tear_down]
        tell_call(call if len(steps) == 1 else f"({', '.join(steps)})")


def _layers(test: Any) -> list[Any]:
    test = get_attribute(test, "__func__", test)
    inner = get_attribute(test, "__wrapped__", None)
    return [test] if inner is None else [test, *_layers(inner)]


def property_of(test: Any) -> Any:
    for layer in _layers(test):
        if get_slot(layer, ".property", None) is not None:
            return get_slot(layer, ".property")
    return None


def _left_by_decorators(test: Any, parameters: list[Any]) -> list[Any]:
    """`patch` and `given` supply arguments. Each wrapper's slot has a function that takes those out of a list."""
    for layer in _layers(test)[::-1]:
        parameters = get_slot(layer, ".supplies", lambda parameters: parameters)(parameters)
    return parameters
