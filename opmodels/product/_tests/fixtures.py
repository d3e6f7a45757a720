"""Runs the steps of a plan, and writes down for each an expression that does the same on CPython."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, bind, function_info, get_attribute, host, load_model, note, type_of, unsupported

from ...models.pytest._fixtures import FixtureRequest, definitions
from .._contracts.shapes import is_function, kind_of, shape_of, written_function
from .._harness.spelling import is_spelled, sketch
from .._harness.targets import module_of
from .._import import import_name, modules
from .plans import HOOKS, Plan, first_attribute, value_of

# The set-up and the tear-down that each of pytest's hooks looks for.
_MODULE_HOOKS = (("setUpModule", "setup_module"), ("tearDownModule", "teardown_module"))
_PAIRS = {
    "unittest_setup_class_fixture": (("setUpClass",), ("tearDownClass",)),
    "xunit_setup_class_fixture": (("setup_class",), ("teardown_class",)),
    "xunit_setup_function_fixture": (("setup_function",), ("teardown_function",)),
}
_METHOD_HOOKS = (("setup_method",), ("teardown_method",))


class Fixtures:
    """`holders` are the test, its classes from the innermost, and its module. `receiver` may be `MISSING`."""

    def __init__(self, holders: list[Any], path: str, receiver: Any) -> None:
        self.holders = holders
        self.path = path
        self.receiver = receiver
        self.values: list[Any] = []
        self.spellings: list[str] = []
        """For each value."""
        self.set_up: list[str] = []
        self.tear_down: list[str] = []
        self.finalizers: list[Callable[[], object]] = []
        self.known: dict[str, Any] = {}
        self._hooks: list[str] = []
        self._conftests: dict[str, str] = {}

    def run(self, step: Plan) -> None:
        kind, name = step["kind"], step["name"]
        value, spelling = None, "None"
        if kind == "value":
            value = value_of(step["value"], self.holders, None)
            spelling = sketch(value) if is_spelled() else ""
        elif kind == "request":
            value, spelling = FixtureRequest(self, None, MISSING), _spell_request(MISSING)
        elif kind == "ignored":
            note("assumption", f"the fixture `{name}`, which an installed plugin adds to every test, has no effect")
        elif kind == "fixture":
            value, spelling = self._run_fixture(step)
        elif step["function"] in HOOKS:
            self._run_hooks(step["function"])
        else:
            value, expression = load_model("pytest._builtins").provide(name, self.finalizers)
            spelling = self._keep(name, expression)
        self.values.append(value)
        self.spellings.append(spelling)
        self.known[name] = value

    def _keep(self, name: str, expression: str) -> str:
        variable = f"_{name}_{len(self.values)}"
        self.set_up.append(f"{variable} := {expression}")
        return variable

    def _run_fixture(self, step: Plan) -> tuple[Any, str]:
        name, module = step["name"], self._home(step)
        definition = _definition(step)
        if step["scope"] != "function":
            note("assumption", f"no other test has changed the value of the fixture `{name}`")
        if name in shape_of(self.holders[0]).names:
            note("assumption", f"`{name}` is what the fixture of that name gives")
        param = value_of(step["param"], self.holders, definition.params) if "param" in step else MISSING
        keywords, parts = {}, ["self"] if step["is_method"] else []
        for argument, position in step["arguments"].items():
            is_request = argument == "request"
            keywords[argument] = FixtureRequest(self, step, param) if is_request else self.values[position]
            parts.append(f"{argument}={_spell_request(param) if is_request else self.spellings[position]}")
        function = definition.function
        if kind_of(function) not in ("plain", "generator"):
            unsupported(f"the async fixture `{name}`")
        if step["is_method"]:
            if self.receiver is MISSING or not is_function(function):
                unsupported(f"the fixture `{name}`, which is a method of another object")
            function = bind(function, self.receiver)
        home = "" if module is self.holders[-1] else self._spell_module(module, step["file"]) + "."
        expression = f"{home}{step['function']}.__wrapped__({', '.join(parts)})"
        if kind_of(function) == "plain":
            return function(**keywords), self._keep(name, expression)
        steps = function(**keywords)
        value = next(steps, MISSING)
        if value is MISSING:
            raise ValueError(f"{name} did not yield a value")
        self.finalizers.append(lambda: _finish(steps, name))
        generator = self._keep(name + "_steps", expression)
        self.tear_down.insert(0, f"next({generator}, None)")
        return value, self._keep(name, f"next({generator})")

    def _spell_module(self, module: Any, file: str) -> str:
        if module.__name__ != "conftest":
            return f"__import__({module.__name__!r}, fromlist=['_'])"
        if file not in self._conftests:
            names = f"__import__('runpy').run_path({file!r})"
            self._conftests[file] = self._keep("conftest", f"__import__('types').SimpleNamespace(**{names})")
        return self._conftests[file]

    def _home(self, step: Plan) -> Any:
        if step["module"] is not None:
            import_name(step["module"], False)
            return modules[step["module"]]
        return (
            self.holders[-1] if host.absolute(step["file"]) == host.absolute(host.file()) else module_of(step["file"])
        )

    def _run_hooks(self, hook: str) -> None:
        is_in_class = len(self.holders) > 2
        owner = self.path.rpartition(".")[0]
        if hook in self._hooks or (hook == "xunit_setup_function_fixture" and is_in_class):
            return
        self._hooks.append(hook)
        if hook == "xunit_setup_module_fixture":
            self._run_pair(self.holders[-1], "", _MODULE_HOOKS, self.holders[-1], "__import__('sys').modules[__name__]")
        elif hook == "xunit_setup_function_fixture":
            self._run_pair(self.holders[-1], "", _PAIRS[hook], self.holders[0], self.path)
        elif hook in _PAIRS and is_in_class:
            self._run_pair(self.holders[1], owner + ".", _PAIRS[hook], self.holders[1], owner)
        elif is_in_class:
            name = self.path.rpartition(".")[2]
            self._run_pair(self.receiver, "self.", _METHOD_HOOKS, get_attribute(self.receiver, name), f"self.{name}")

    def _run_pair(self, holder: Any, prefix: str, names: Any, argument: Any, spelling: str) -> None:
        """Each of the two may take one argument."""
        for is_set_up, name in zip((True, False), [first_attribute(holder, *choices) for choices in names]):
            if name is None or type_of(get_attribute(holder, name)).__name__ == "FixtureDefinition":
                continue
            function = get_attribute(holder, name)
            arguments = (argument,) if shape_of(function).positional else ()
            call = f"{prefix}{name}({spelling if arguments else ''})"
            if is_set_up:
                self.set_up.append(call)
                function(*arguments)
            else:
                self.tear_down.insert(0, call)
                self.finalizers.append(lambda function=function, arguments=arguments: function(*arguments))  # type: ignore[misc]

    def finish(self) -> None:
        while self.finalizers:
            self.finalizers.pop()()


def _definition(step: Plan) -> Any:
    found = []
    for definition in definitions:
        info = function_info(written_function(definition.function))
        if info["qualname"] == step["function"] and host.absolute(info["file"]) == host.absolute(step["file"]):
            found.append(definition)
    found = [definition for definition in found if definition.name == step["name"]] or found
    if not found or ("<locals>" in step["function"] and len(found) > 1):
        unsupported(f"the fixture `{step['name']}`, which importing {step['file']} does not define")
    return found[-1]


def _finish(steps: Any, name: str) -> None:
    if next(steps, MISSING) is not MISSING:
        load_model("pytest").fail(f"the fixture `{name}` yields more than once")


def _spell_request(param: Any) -> str:
    given = "" if param is MISSING or not is_spelled() else f", param={sketch(param)}"
    return f"__import__('types').SimpleNamespace(addfinalizer=id{given})"
