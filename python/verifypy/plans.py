"""Writes down how pytest would run a test, so that `verify` can run its fixtures and give it its parameters.

pytest has resolved which fixture each name means, and in which order they run. The model `_tests.plans` reads this.
"""

import enum
import inspect
import sys
import sysconfig
from pathlib import Path
from typing import Any

import pytest

from .api import shortest
from .command import VerifyError

Plan = dict[str, Any]

_ACTIONS = ("default", "always", "all", "ignore", "module", "once", "error")


def plan_of(item: pytest.Function) -> Plan:
    planner = _Planner(item)
    supplied = {name: planner.step_for(name, ()) for name in item.fixturenames}
    conftests = sorted(
        Path(file)
        for plugin in item.config.pluginmanager.get_plugins()
        if (file := getattr(plugin, "__file__", None)) and Path(file).name == "conftest.py"
        if item.path.is_relative_to(Path(file).parent)
    )
    return {
        "conftests": [shortest(file) for file in sorted(conftests, key=lambda file: len(file.parts))],
        "steps": planner.steps,
        "arguments": {name: step for name, step in supplied.items() if step is not None},
        "filters": _warning_filters(item),
        "skips": False,
    }


class _Planner:
    def __init__(self, item: pytest.Function) -> None:
        self.item = item
        self.definitions = item._fixtureinfo.name2fixturedefs
        self.parameters = item.callspec.params if hasattr(item, "callspec") else {}
        self.steps: list[Plan] = []
        self.positions: dict[object, int] = {}

    def step_for(self, name: str, askers: tuple[Any, ...]) -> int | None:
        """Give the position of the step that makes a name's value. A fixture may ask for the one that it overrides."""
        if name == "request":
            return self._add(object(), {"kind": "request", "name": name})
        definitions = [definition for definition in self.definitions.get(name, ()) if definition not in askers]
        if not definitions:
            if askers:
                raise VerifyError(f"the fixture `{askers[-1].argname}` asks for `{name}`, which is no fixture")
            return None
        definition = definitions[-1]
        if not askers and definition not in self.positions and self._is_incidental(definition):
            if name in self.item._fixtureinfo.initialnames:
                self._add(object(), {"kind": "ignored", "name": name})
            return None
        if definition not in self.positions:
            self._add(definition, {"name": name, **self._describe(definition, askers)})
        return self.positions[definition]

    def _add(self, key: object, step: Plan) -> int:
        self.positions[key] = len(self.steps)
        self.steps.append(step)
        return self.positions[key]

    def _is_incidental(self, definition: Any) -> bool:
        """Tell an installed fixture that the test does not ask for. One of the user's that needs it will."""
        name, function = definition.argname, _written(definition)
        used = [name for mark in self.item.iter_markers("usefixtures") for name in mark.args]
        if name in (*self.item._fixtureinfo.argnames, *used, *self.item.config.getini("usefixtures"), *self.parameters):
            return False
        if function.__module__.startswith("_pytest."):
            return name not in self.item._fixtureinfo.initialnames
        return _is_installed(Path(function.__code__.co_filename).resolve()) and not self._is_beside_the_test(function)

    def _is_beside_the_test(self, function: Any) -> bool:
        file = Path(function.__code__.co_filename)
        return file == self.item.path or file.name == "conftest.py"

    def _describe(self, definition: Any, askers: tuple[Any, ...]) -> Plan:
        name, function = definition.argname, _written(definition)
        if function.__module__.startswith("_pytest."):
            if name in self.parameters:
                return {"kind": "value", "value": self._value(name, definition)}
            return {"kind": "builtin", "function": function.__name__}
        file = Path(function.__code__.co_filename).resolve()
        step = {
            "kind": "fixture",
            "file": shortest(file),
            "module": function.__module__ if _is_installed(file) else None,
            "function": function.__qualname__,
            "scope": definition.scope,
            "is_method": inspect.ismethod(definition.func),
            "arguments": {other: self.step_for(other, (*askers, definition)) for other in definition.argnames},
        }
        return step | ({"param": self._value(name, definition)} if name in self.parameters else {})

    def _value(self, name: str, definition: Any) -> Plan:
        """Say how to get a parameter's value. One that can change is taken from its list, to be that very object."""
        value = self.parameters[name]
        literal = _literal(value)
        if literal is not None and _is_immutable(value):
            return {"expression": literal}
        for mark in self.item.iter_markers("parametrize"):
            given = dict(zip(("argnames", "argvalues"), mark.args, strict=False)) | dict(mark.kwargs)
            names, rows = given["argnames"], given["argvalues"]
            names = [part.strip() for part in names.split(",") if part.strip()] if isinstance(names, str) else names
            if name in names and isinstance(rows, list | tuple):
                for row, cells in enumerate(rows):
                    if _cells(cells, len(names))[names.index(name)] is value:
                        return {"mark": name, "row": row, "rows": len(rows)}
        for row, each in enumerate(definition.params or ()):
            if _cells(each, 1)[0] is value:
                return {"row": row, "rows": len(definition.params)}
        if literal is None:
            raise VerifyError(f"the value of `{name}` is no literal, and is in no list that `parametrize` was given")
        return {"expression": literal}


def _written(definition: Any) -> Any:
    return inspect.unwrap(getattr(definition.func, "__func__", definition.func))


def _cells(row: Any, count: int) -> Any:
    return row.values if type(row) is type(pytest.param()) else row if count > 1 else [row]


def _is_installed(file: Path) -> bool:
    libraries = [Path(sysconfig.get_path(kind)).resolve() for kind in ("purelib", "platlib")]
    return bool({"site-packages", "dist-packages"} & set(file.parts)) or any(map(file.is_relative_to, libraries))


def _is_immutable(value: Any) -> bool:
    return all(map(_is_immutable, value)) if type(value) is tuple else type(value) not in (list, dict, set)


def _literal(value: Any) -> str | None:
    """Write an expression that needs no names, if there is one."""
    cls = type(value)
    if value is None or cls in (bool, str, bytes):
        return ascii(value)
    if cls in (int, float):
        return hex(value) if cls is int else f"float({str(value)!r})"
    if cls in (tuple, list, set, frozenset, dict):
        parts: list[Any] = [_literal(item) for item in (value.items() if cls is dict else value)]
        return None if None in parts else f"{cls.__name__}([{', '.join(parts)}])"
    if isinstance(value, enum.Enum):
        owner = _literal(cls)
        return owner and f"{owner}[{value.name!r}]" if cls.__members__.get(value.name) is value else None
    if isinstance(value, type) or inspect.isfunction(value) or inspect.isbuiltin(value):
        found: Any = sys.modules.get(value.__module__)
        for part in value.__qualname__.split("."):
            found = getattr(found, part, None)
        return f"__import__({value.__module__!r}, fromlist=['_']).{value.__qualname__}" if found is value else None
    return None


def _warning_filters(item: pytest.Function) -> list[list[str]]:
    """Filters matter only if one makes an error of a warning."""
    config = item.config
    texts = [*config.getini("filterwarnings"), *(config.getoption("pythonwarnings", None) or ())]
    texts += [text for mark in reversed(list(item.iter_markers("filterwarnings"))) for text in mark.args]
    filters = [[part.strip() for part in (*text.split(":"), "", "", "", "")][:5] for text in texts]
    for parts in filters:
        parts[0] = next(action for action in _ACTIONS if action.startswith(parts[0]))
    return filters if any(parts[0] == "error" for parts in filters) else []
