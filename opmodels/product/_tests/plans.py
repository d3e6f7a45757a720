"""What surrounds a test. The pytest plugin writes the plan, as JSON with these keys:

    conftests   The files that pytest has imported for the test, outermost first.
    steps       What to set up, in order. Each has a `name` and a `kind`, which is one of those in `Fixtures.run`.
    arguments   For each name that is no input, the position of the step that gives its value.
    filters     Warning filters, each with the five parts of `-W`.
    skips       Whether to leave out the inputs on which the test skips itself. Otherwise that is reported as a failure.

A value is an `expression`, a `row` of the `parametrize` mark for a name, or a `row` of a fixture's `params`.
"""

from typing import Any

from _prim import compile_text, get_attribute, is_instance, unsupported

from ...models.pytest._marks import ParameterSet, marks_of

type Plan = dict[str, Any]

HOOKS = (
    *("xunit_setup_module_fixture", "unittest_setup_class_fixture", "xunit_setup_class_fixture"),
    *("xunit_setup_function_fixture", "xunit_setup_method_fixture", "unittest_setup_method_fixture"),
)
"""The fixtures by which pytest calls `setup_method` and its like."""


def default_plan() -> Plan:
    """Without pytest there are no fixtures, but the hooks are known."""
    steps = [{"kind": "builtin", "name": name, "function": name} for name in HOOKS[:-1]]
    return {"conftests": [], "steps": steps, "arguments": {}, "filters": [], "skips": True}


def value_of(source: Plan, holders: list[Any], params: Any) -> Any:
    """`holders` are the test and what it is in, which may have marks."""
    if "expression" in source:
        return compile_text(source["expression"], "eval", {})({})
    names, rows = _parametrization(source["mark"], holders) if "mark" in source else ([None], params)
    if not is_instance(rows, (list, tuple, range)) or len(rows) != source["rows"]:
        unsupported("a list of parameters that differs from the one that pytest collected")
    row = rows[source["row"]]
    cells = row.values if is_instance(row, ParameterSet) else row if len(names) > 1 else [row]
    return cells[names.index(source.get("mark"))]


def _parametrization(name: str, holders: list[Any]) -> tuple[list[Any], Any]:
    for mark in [mark for holder in holders for mark in marks_of(holder)]:
        if mark.name == "parametrize":
            given = dict(zip(("argnames", "argvalues"), mark.args)) | mark.kwargs
            names = given["argnames"]
            names = [part.strip() for part in names.split(",") if part.strip()] if is_instance(names, str) else names
            if name in names:
                return list(names), given["argvalues"]
    unsupported(f"the values of `{name}`, which no mark in the test's file gives")


def first_attribute(holder: Any, *names: str) -> Any:
    for name in names:
        if get_attribute(holder, name, None) is not None:
            return name
    return None
