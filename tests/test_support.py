"""Holds `docs/support.md` to the models, and the models to the names that CPython 3.13 has."""

import builtins
import importlib
import os
import re
import subprocess
import types
from pathlib import Path

import pytest

from tests.cpython_names import UNIVERSAL, modelled_modules, standard_modules
from tests.differential import cases
from tests.differential.engine import Engine, behaviour_of

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs/support.md").read_text(encoding="utf-8")
VERIFY = Path(os.environ.get("VERIFY", ROOT / "target/release/verify"))

# Builtin types that have no builtin name, each with an expression that gives one of its values.
UNNAMED = {
    "dict_keys": "{}.keys()",
    "dict_values": "{}.values()",
    "dict_items": "{}.items()",
    "mappingproxy": "type('C', (), {}).__dict__",
    "generator": "(x for x in ())",
    "coroutine": "_coroutine()",
    "async_generator": "_async_generator()",
}
PRELUDE = """
async def _coroutine(): pass
async def _async_generator(): yield
def _state(owner, name):
    for cls in owner.__mro__ if isinstance(owner, type) else ():
        if name in vars(cls):
            found = vars(cls)[name]
            break
    else:
        found = getattr(owner, name, _state)
    if found is _state:
        # A class may leave the answer to its instances' hook, and a function may stand for a class.
        is_excused = hasattr(owner, "__getattr__") if isinstance(owner, type) else callable(owner)
        return "left out" if is_excused else "missing"
    return "left out" if isinstance(found, type(_state)) and found.__name__ == "stand_in" else "modelled"
"""

pytestmark = pytest.mark.filterwarnings("ignore")


def table(heading):
    """Read the rows of the table under a heading, by the name in their first cell."""
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]
    return {row[0].strip("`"): row[1:] for row in rows}


def quoted(text):
    return set(re.findall(r"`([\w.]+)`", text))


def public(owner):
    names = getattr(owner, "__all__", None) if isinstance(owner, types.ModuleType) else None
    names = names or [name for name in dir(owner) if not isinstance(getattr(owner, name, None), types.ModuleType)]
    # The numeric constants of these come from a table of CPython's own, and are too many to list.
    is_constant = getattr(owner, "__name__", "") in ("errno", "inspect", "os", "socket", "time", "zlib")
    names = [name for name in names if not (is_constant and name.isupper() and isinstance(getattr(owner, name), int))]
    return sorted(name for name in names if not name.startswith("_"))


def attributes(cls):
    """All that a class has, private and special too, but what depends on where it is defined."""
    return sorted({name for base in cls.__mro__ for name in vars(base) if hasattr(cls, name)} - UNIVERSAL)


def modelled_names(name):
    claim = table("Modules")[name][1]
    return set(public(importlib.import_module(name))) - quoted(claim) if claim.startswith("All") else quoted(claim)


@pytest.fixture(scope="module")
def survey():
    """Tell, for each name, whether the engine's `owner` has it `modelled`, `left out` or `missing`."""
    engine = Engine(VERIFY, seconds=30)

    def states(owner, names, setup=""):
        # Each run starts after the name that cut off the last.
        loop = f"for name in {tuple(names)}[start:]:\n        observe(_state({owner}, name))"
        source = f"{setup}\n{PRELUDE}\ndef check(start: int[0, 9999]):\n    {loop}"
        program = cases.from_source(source, owner)[0].program(messages=False)
        found = []
        while len(found) < len(names):
            run = behaviour_of(engine.run(program, [[len(found)]])[0])
            assert run.end == "completed" or run.is_unknown, f"{owner}: {run.end}"
            found += [value.strip("'") for value in run.values] + ["left out"]
        return dict(zip(names, found, strict=False))

    yield states
    engine.stop()


def having(states, *wanted):
    return {name for name, state in states.items() if state in wanted}


def builtin_types():
    named = {name: value for name, value in vars(builtins).items() if isinstance(value, type) and name[0] != "_"}
    scope = {}
    exec(PRELUDE, scope)
    unnamed = [(name, f"type({value})", type(eval(value, scope))) for name, value in UNNAMED.items()]
    return [(name, name, cls) for name, cls in named.items()] + unnamed


def test_every_builtin_is_modelled(survey):
    names = [name for name in public(builtins) if name != "_"]
    assert having(survey("builtins", names, "import builtins"), "missing", "left out") == set()


def test_every_method_of_a_builtin_type_is_modelled_or_listed(survey):
    listed = {name: quoted(row[0]) for name, row in table("Builtin types").items()}
    lacking = {}
    for name, expression, cls in builtin_types():
        states = survey(expression, public(cls))
        assert not having(states, "missing"), f"{name} would raise a false AttributeError"
        if left_out := having(states, "left out"):
            lacking[name] = left_out
    assert all(names <= listed.get(name, set()) for name, names in lacking.items()), lacking


def test_every_method_of_a_builtin_type_is_compared_with_cpython():
    """A method that exists may still answer UNKNOWN, so a case of the differential tests must name it."""
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests/cases").glob("*.py"))
    used = set(re.findall(r"""[."'](\w+)""", text))
    listed = {name: quoted(row[0]) for name, row in table("Builtin types").items()}
    methods = {(name, method) for name, _, cls in builtin_types() for method in public(cls) if method in vars(cls)}
    assert {(name, method) for name, method in methods if method not in used | listed.get(name, set())} == set()


STANDARD_MODULES = standard_modules()


def test_the_table_lists_exactly_the_modelled_modules():
    assert sorted(table("Modules")) == modelled_modules()


@pytest.mark.parametrize("name", STANDARD_MODULES)
def test_a_module_has_the_names_that_the_table_gives(survey, name):
    module = importlib.import_module(name)
    states = survey(name, public(module), f"import {name}")
    assert not having(states, "missing"), "these would raise a false AttributeError"
    modelled = having(states, "modelled")

    claim = table("Modules")[name][1]
    assert claim == "None" or claim.startswith(("All", "Only "))
    assert modelled == (set(states) - quoted(claim) if claim.startswith("All") else quoted(claim))


@pytest.mark.parametrize("name", STANDARD_MODULES)
def test_no_class_of_a_module_raises_a_false_attribute_error(survey, name):
    module = importlib.import_module(name)
    classes = [each for each in public(module) if isinstance(getattr(module, each, None), type)]
    missing = set()
    for each in having(survey(name, classes, f"import {name}"), "modelled"):
        cls = getattr(module, each)
        methods = attributes(cls)
        missing |= {
            f"{each}.{method}" for method in having(survey(f"{name}.{each}", methods, f"import {name}"), "missing")
        }
    assert not missing, "run `python -m tests.cpython_names`, and give each class CPython's `__module__`"


def test_no_builtin_type_raises_a_false_attribute_error(survey):
    states = {name: survey(expression, attributes(cls)) for name, expression, cls in builtin_types()}
    assert {f"{name}.{each}" for name in states for each in having(states[name], "missing")} == set()


@pytest.mark.parametrize("name", STANDARD_MODULES)
def test_a_function_that_cpython_has_in_c_is_a_builtin(name, tmp_path):
    module = importlib.import_module(name)
    native = [each for each in public(module) if isinstance(getattr(module, each, None), types.BuiltinFunctionType)]
    # Some are another function under this name, or a method of a hidden object.
    native = [each for each in native if getattr(module, each).__qualname__ == each]
    script = tmp_path / "kinds.py"
    script.write_text(f"""import {name} as module, types
for name in {sorted(set(native) & modelled_names(name))}:
    assert isinstance(getattr(module, name), (types.BuiltinFunctionType, type)), name
""")
    run = subprocess.run([VERIFY, "run", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
