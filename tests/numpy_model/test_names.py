"""Holds the tables of `docs/support.md` to the model, and the model to the names and signatures of the real NumPy."""

import ast
import inspect
import re
from operator import attrgetter
from pathlib import Path

import numpy as np
import numpy.typing  # noqa: F401
import pytest

from tests.cli.conftest import BINARY, ROOT
from tests.differential import cases
from tests.differential.engine import Engine, behaviour_of

from .operands import FOLDER, expressions

MODEL = ROOT / "opmodels/models/numpy"
SECTION = (ROOT / "docs/support.md").read_text(encoding="utf-8").partition("## NumPy\n")[2].partition("\n## ")[0]
ROWS = [line.strip("| ").split(" | ") for line in SECTION.splitlines() if re.match(r"\| [^|]+ \| `", line)]
TOPICS = {row[0]: set(re.findall(r"`(\w+)`", row[1])) for row in ROWS if row[0][0] != "`"}
MEMBERS = {row[0].strip("`"): set(re.findall(r"`(\w+)`", row[1])) for row in ROWS if row[0][0] == "`"}
FUNCTIONS = set().union(*TOPICS.values())
INSTANCES = {
    "ndarray": "np.zeros((1, 1))",
    "ndarray.flags": "np.zeros(1).flags",
    "ndarray.flat": "np.zeros(1).flat",
    "float64": "np.float64(1)",
    "int64": "np.int64(1)",
    "dtype": "np.dtype(int)",
    "ufunc": "np.add",
    "finfo": "np.finfo(float)",
    "iinfo": "np.iinfo(int)",
    "random.Generator": "np.random.default_rng()",
    "random.RandomState": "np.random.RandomState()",
}
STATE = """
import numpy as np
def _state(owner, name):
    try:
        found = getattr(owner, name)
    except AttributeError:
        return "missing"
    return "left out" if getattr(found, "__name__", "") == "stand_in" else "modelled"
"""

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def modelled():
    """Give the public names of an object that the model has. None of the others may raise `AttributeError`."""
    engine = Engine(Path(BINARY), seconds=30)

    def survey(owner):
        real = eval(owner)
        names = sorted(name for name in getattr(real, "__all__", None) or dir(real) if name[0] != "_")
        loop = f"for name in {tuple(names)}[start:]:\n        observe(_state({owner}, name))"
        program = cases.from_source(f"{STATE}\ndef check(start: int[0, 999]):\n    {loop}", owner)[0].program(False)
        states = []
        while len(states) < len(names):
            run = behaviour_of(engine.run(program, [[len(states)]])[0])
            assert run.end == "completed" or run.is_unknown, run.end
            # An unsupported use must name what it lacks.
            assert run.end == "completed" or names[len(states) + len(run.values)] in run.end or "base" in run.end
            states += [*run.values, "'left out'"]
        found = dict(zip(names, states, strict=False))
        assert [name for name in names if found[name] == "'missing'"] == []
        return {name for name in names if found[name] == "'modelled'"}

    yield survey
    engine.stop()


def test_the_table_has_exactly_the_modelled_names(modelled):
    assert modelled("np") == FUNCTIONS | {name.partition(".")[0] for name in MEMBERS if name not in INSTANCES}


@pytest.mark.parametrize("owner", MEMBERS)
def test_the_table_has_exactly_the_modelled_members(modelled, owner):
    assert modelled(INSTANCES.get(owner, "np." + owner)) == MEMBERS[owner]


def test_an_alias_is_the_same_function_in_numpy():
    nodes = ast.parse((MODEL / "_catalogue.py").read_text(encoding="utf-8")).body
    aliases = next(ast.literal_eval(node.value) for node in nodes if ast.unparse(node).startswith("ALIASES"))
    assert set(aliases) == TOPICS["Other names for these"]
    distinct = {name for name, target in aliases.items() if getattr(np, name) is not getattr(np, target)}
    assert distinct == {"amax", "amin", "around", "asanyarray"}, "these have lines of their own in expressions.txt"


def test_every_modelled_name_is_compared_with_numpy():
    text = " ".join(each.source for each in expressions())
    text += "".join((FOLDER / name).read_text(encoding="utf-8") for name in ("operands.py", "describe.py"))
    members = set().union(*(names for owner, names in MEMBERS.items() if owner not in ("typing", "exceptions")))
    wanted = (FUNCTIONS - TOPICS["Other names for these"]) | members
    assert sorted(wanted - set(re.findall(r"\w+", text))) == []


def published():
    """Give each function that the model publishes with its name in NumPy, and NumPy's."""
    for path in sorted(MODEL.glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for decorator in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
                if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "operation":
                    given = [ast.literal_eval(each) for each in decorator.args[1:]]
                    name = given[0] if given else node.name.removesuffix("_")
                    is_own = node.name.removesuffix("_") == name.rpartition(".")[2]
                    if is_own and not name.startswith(("ufunc.", "random.", "_")):
                        yield name, node.args


def test_positional_parameters_are_in_numpys_order():
    """The model may stop early, which makes a longer call UNKNOWN, but it must not skip one."""
    checked = 0
    for name, arguments in published():
        parameters = inspect.signature(attrgetter(name)(np)).parameters.values()
        real = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        ours = [each.arg for each in arguments.args]
        if name != "arange":
            assert ours == real[len(arguments.posonlyargs) :][: len(ours)], name
        checked += 1
    assert checked > 150
