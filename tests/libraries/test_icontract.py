"""Generated programs behave alike under icontract and under its model."""

import random

import pytest

from .agreement import check_agreement, seeds
from .shapes import KINDS, comparison, driven, function, indented, program

HEADER = """
import dataclasses, functools, typing
import icontract
from icontract import DBC, InvariantCheckEvent, ensure, invariant, require, snapshot

def explain(error):
    return (type(error).__name__, error.args if type(error) is LookupError else None)

async def is_natural(x):
    return x >= 0

class Errors:
    def make(self, x):
        return LookupError(x)
"""


def contracts(rng, names, kind, most=3):
    def error():
        choices = ["ValueError", "LookupError(7)", "lambda x: LookupError(x)", "Errors().make", "lambda: 3"]
        return rng.choice(["", "", "", ", 'why'", ", enabled=False", f", error={rng.choice(choices)}"])

    result = "result is not None" if kind == "generator" else comparison(rng, "result")
    choices = [
        lambda: [f"@require(lambda {', '.join(names)}: {comparison(rng, *names)}{error()})"],
        lambda: [f"@require(lambda x: {comparison(rng, 'x')}{error()})"],
        lambda: [f"@ensure(lambda result: {result}{error()})"],
        lambda: [f"@ensure(lambda result, x: {result} or x == 0{error()})"],
        lambda: [
            f"@snapshot(lambda x: x + 1{rng.choice(['', ', name=' + repr(f'v{rng.random()}')])})",
            f"@ensure(lambda OLD: {comparison(rng, 'OLD.x')}, error=ValueError)",
        ],
    ]
    rare = [
        "@require(lambda _ARGS, _KWARGS: len(_ARGS) > len(_KWARGS))",
        "@require(lambda limit=1: limit > 0)",
        "@require(lambda missing: True)",
        "@require(is_natural)",
        "@require(lambda x: is_natural(x), error=ValueError)" if kind == "coroutine" else "@logged",
        "@logged",
    ]
    pick = [rng.choice(choices)() if rng.random() < 0.8 else [rng.choice(rare)] for _ in range(rng.randint(0, most))]
    return [line for lines in pick for line in lines]


def functions(rng):
    kind = rng.choice(KINDS)
    head, calls = rng.choice(
        [
            ("f(x, y=1)", ["f(n)", "f(n, n)", "f(y=n, x=1)", "f()"]),
            ("f(x, *rest, y=0)", ["f(n)", "f(1, n, -1)", "f(n, y=2)"]),
            ("f(x, /, y=2, **options)", ["f(n, limit=n)", "f(1, y=n)", "f(n, result=1)"]),
        ]
    )
    recursion = ["if x > 0:", "    f(x - 2)", "    f(x - 2)"] if kind == "plain" and rng.random() < 0.4 else []
    lines = function(contracts(rng, ["x", "y"], kind, 4), kind, head, ["log.append(x)", *recursion], "x - y")
    return lines, [driven(kind, call) for call in calls]


def invariants(rng):
    events = ["", "", "", ", check_on=InvariantCheckEvent.SETATTR", ", check_on=InvariantCheckEvent.ALL"]
    count = rng.choice([0, 1, 1, 2])
    return [f"@invariant(lambda self: {comparison(rng, 'self.v')}{rng.choice(events)})" for _ in range(count)]


def members(rng, kind, is_heir):
    chosen = [
        function(contracts(rng, ["x"], kind, 2), kind, "add(self, x)", ["self.v += x"], "self.v"),
        function([], "plain", "both(self, x)", ["self._set(-5)", "self.size", "self._set(x)"], "x"),
        function(["@staticmethod", *contracts(rng, ["x"], "plain", 1)], "plain", "static(x)", [], "-x"),
        function(["@classmethod", *contracts(rng, ["x"], "plain", 1)], "plain", "make(cls, x)", [], "x"),
        [
            *function(
                ["@property", *rng.choice([[], ["@ensure(lambda result: result != 1)"]])],
                "plain",
                "size(self)",
                [],
                "self.v",
            ),
            *function(
                ["@size.setter", *contracts(rng, ["x"], "plain", 1)], "plain", "size(self, x)", ["self.v = x"], "None"
            ),
        ],
        function([], "plain", "_set(self, x)", ["self.v = x"], "None"),
    ]
    return [line for member in chosen if not is_heir or rng.random() < 0.5 for line in member]


def classes(rng):
    kind = rng.choice(KINDS)
    constructor = ["def __init__(self, v):", "    self.v = v"]
    dataclass = rng.random() < 0.25
    decorators = invariants(rng) + ["@dataclasses.dataclass"] * dataclass
    if rng.random() < 0.2:
        decorators.reverse()
    lines = [*decorators, f"class A({rng.choice(['DBC', 'DBC', ''])}):"]
    lines.append(indented([*(["v: int"] if dataclass else constructor), *members(rng, kind, False)]))
    own = ["def __init__(self, v):", "    super().__init__(0)", "    self.both(v)"] if rng.random() < 0.4 else ["pass"]
    lines += [*invariants(rng), "class B(A):", indented([*own, *members(rng, kind, True)])]
    steps = ["held.append(A(n))", "held.append(B(n))", "held.append(A(0))", "held.append(B(0))"]
    uses = [driven(kind, "@.add(n)"), "@.both(n)", "@.static(n)", "@.make(n)", "@.size", "setattr(@, 'size', n)"]
    uses += ["setattr(@, 'v', n)", "@._set(n)", "@ == @", "@ < 1", "@.v"]
    steps += [use.replace("@", f"held[{rng.choice([-1, -1, -2])}]") for use in rng.choices(uses, k=8)]
    return ["held = []", *lines], steps


def builtin_heirs(rng):
    base, condition, steps = rng.choice(
        [
            ("list", "len(self) < 2", ["C([0] * n).__iadd__([1]) and 0", "C([0]).append(n)", "len(C([1, 2]))"]),
            ("dict", "0 not in self", ["C().__setitem__(n, 1)", "C().update({n: 1})", "n in C({1: 1})"]),
            ("int", "self != 1", ["C(n) + 1", "-C(n)"]),
            ("typing.NamedTuple", "self.v >= 0", ["C(n).v", "C(0)._replace(v=n)[0]"]),
            ("", "not hasattr(self, 'w')", ["C(n) and 0", "C() and 0", "setattr(C(), 'w', n)", "delattr(C(), 'v')"]),
        ]
    )
    return [f"@invariant(lambda self: {condition})", f"class C({base}):", "    v: int"], steps


@pytest.mark.parametrize("seed", seeds(30))
def test_the_model_agrees(tmp_path, seed):
    rng = random.Random(seed)
    definitions, steps = rng.choice([functions, functions, classes, classes, classes, builtin_heirs])(rng)
    check_agreement(tmp_path, program(HEADER, definitions, steps))
