"""Generated programs behave alike under deal and under its model."""

import random

import pytest

from .agreement import check_agreement, seeds
from .shapes import KINDS, comparison, driven, function, indented, program

HEADER = """
import dataclasses, functools, sys
import deal

def explain(error):
    if isinstance(error, deal.ContractError):
        return (type(error).__name__, error.message, error.args, sorted(error.params), type(error.__cause__).__name__)
    return (type(error).__name__, error.args if type(error) is OSError else None)

@deal.pre(lambda x: x >= 0)
def is_small(x):
    return x < 2
"""


def contracts(rng, parameters, most=4):
    def options():
        choices = ["message='m'", "exception=OSError", "exception=OSError('e')", "message='m', exception=OSError"]
        return rng.choice(["", "", f", {rng.choice(choices)}"])

    def classes():
        return ", ".join(
            rng.sample(["ZeroDivisionError", "LookupError", "KeyError", "AssertionError"], rng.randint(1, 2))
        )

    choices = [
        lambda: f"pre(lambda {parameters}: {comparison(rng, 'x')}{options()})",
        lambda: f"pre(lambda _: {comparison(rng, '_.x', '_.y', '_[' + repr('x') + ']')}{options()})",
        lambda: f"pre(lambda {parameters}: {comparison(rng, 'x')} or 'text'{options()})",
        lambda: f"pre(lambda {parameters}: is_small(x))",
        lambda: f"post(lambda result: {comparison(rng, 'result')}{options()})",
        lambda: f"ensure(lambda {parameters}, result=None: {comparison(rng, 'x', 'result')}{options()})",
        lambda: f"ensure(lambda _: {comparison(rng, '_.x', '_.result')}{options()})",
        lambda: f"raises({classes()}{options()})",
        lambda: f"reason({rng.choice(['KeyError', 'ZeroDivisionError'])}, lambda {parameters}: x != 0{options()})",
        lambda: f"has({rng.choice(['stdout', 'stderr', 'io', 'global'])!r}{options()})",
        lambda: rng.choice(["safe", "pure", "safe(message='m')", "chain(deal.has(), deal.raises(KeyError))"]),
        lambda: rng.choice(["post(lambda _: _.result > 0)", "pre(lambda x: x > 0)", "example(lambda: False)"]),
    ]
    count = rng.randint(1, most)
    return ["@logged" if rng.random() < 0.1 else f"@deal.{rng.choice(choices)()}" for _ in range(count)]


def effects(rng):
    choices = [
        ["1 // x"],
        ["{1: 1, 2: 2, -1: 0}[x]"],
        ["assert x != 2"],
        ["if x == 1:", "    print(end='')"],
        ["if x == 2:", "    sys.stderr.write('')"],
        ["sys.stdout.flush()"],
        ["is_small(x)"],
    ]
    return ["log.append(x)", *(line for lines in rng.sample(choices, 2) for line in lines)]


def functions(rng):
    kind = rng.choice(KINDS)
    recursion = ["if x > 1:", "    f(x - 1)"] if kind == "plain" and rng.random() < 0.3 else []
    lines = function(contracts(rng, "x, y=1"), kind, "f(x, y=1)", [*effects(rng), *recursion], "x - y")
    steps = [driven(kind, call) for call in ("f(n)", "f(n, n)", "f(y=n, x=1)", "f()")]
    steps += ["f(n) and 0"] * (kind == "generator") + ["print(end='')"]
    if rng.random() < 0.2:
        steps = ["deal.disable(warn=False)", steps[0], "deal.enable(warn=False)", *steps]
    return lines, steps


def classes(rng):
    def invariants():
        choices = [f"lambda it: {comparison(rng, 'it.v')}", f"lambda _: {comparison(rng, '_.v')}, message='m'"]
        return [f"@deal.inv({rng.choice(choices)})" for _ in range(rng.choice([0, 1, 1, 2]))]

    dataclass = rng.random() < 0.3
    fields = ["v: int = 0"] if dataclass else ["v = 0", "def __init__(self, v):", "    self.v = v"]
    add = function(contracts(rng, "self, x, y=1", 2), "plain", "add(self, x, y=1)", ["self.v += x"], "self.v")
    hidden = ["def hide(self, x):", "    vars(self)['v'] = x", "@property", "def size(self):", "    return self.v"]
    lines = [*invariants(), *["@dataclasses.dataclass"] * dataclass, "class A:", indented([*fields, *add, *hidden])]
    decorators = rng.choice([[], ["@deal.inherit"], ["@deal.inherit", *contracts(rng, "self, x, y=1", 1)]])
    lines += [*invariants(), "class B(A):", indented(function(decorators, "plain", "add(self, x, y=1)", [], "-x"))]
    steps = ["held.append(A(n))", "held.append(B(n))", "held.append(A(0))", "held.append(B(0))"]
    uses = ["@.add(n)", "@.add(n)", "@.hide(n)", "@.size", "setattr(@, 'v', n)", "type(@).__name__", "@ == @"]
    steps += [use.replace("@", f"held[{rng.choice([-1, -2])}]") for use in rng.choices(uses, k=7)]
    return ["held = []", *lines], steps


def dispatched(rng):
    lines = ["@deal.dispatch", "def f(x, y=1):", "    raise NotImplementedError"]
    for number in range(2):
        decorators = ["@f.register", f"@deal.pre(lambda x, y=1: {comparison(rng, 'x')})"]
        lines += function(decorators, "plain", "_(x, y=1)", effects(rng), str(number))
    return lines, ["f(n)", "f(n - 1)"]


@pytest.mark.parametrize("seed", seeds(30))
def test_the_model_agrees(tmp_path, seed):
    rng = random.Random(seed)
    definitions, steps = rng.choice([functions] * 5 + [classes] * 3 + [dispatched])(rng)
    check_agreement(tmp_path, program(HEADER, definitions, steps))
