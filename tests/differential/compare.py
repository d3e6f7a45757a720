"""Compares one case with CPython on the four levels."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from .behaviour import Behaviour
from .cases import Case
from .domains import Sampler, Scalar
from .engine import Crash, Engine, behaviour_of
from .oracle import Oracle

type Sample = list[Scalar]

FOLLOWED = 2
"""How many samples of a case go through runs that keep to one path."""


@dataclass(frozen=True)
class Fault:
    """A disagreement or a crash. `level` is 0 for a crash."""

    level: int
    case: Case
    samples: list[Sample]
    text: str


@dataclass
class Result:
    faults: list[Fault] = field(default_factory=list)
    comparisons: Counter[tuple[int, str]] = field(default_factory=Counter)
    """How many ended in `agree`, `undecided` or `wrong`, by level."""
    undecided: set[str] = field(default_factory=set)
    """The reasons."""

    def skip(self, level: int, reason: str) -> None:
        self.comparisons[level, "undecided"] += 1
        self.undecided.add(f"level {level}: {reason}")

    def fail(self, fault: Fault) -> None:
        self.comparisons[fault.level, "wrong"] += 1
        self.faults.append(fault)

    @property
    def outcome(self) -> str:
        if self.faults:
            return "wrong"
        return "undecided" if self.undecided or not self.comparisons else "agree"


@dataclass
class Comparer:
    oracle: Oracle
    engine: Engine
    levels: str
    samples: int
    concrete: int
    """How many of the samples also run concretely, each in a run of its own."""
    solve: int
    """How many of the samples go to the solvers."""
    messages: bool

    def check(self, case: Case, random: Random, vary: bool) -> Result:
        result = Result()
        self.compare(case, self.sample(case, random), self.levels, result)
        if vary and "2" in self.levels:
            for variant in self.variants(case, random):
                self.compare(variant, self.sample(variant, random), "2", result)
        return result

    def variants(self, case: Case, random: Random) -> Iterator[Case]:
        if (chosen := case.with_choices()).domains != case.domains:
            yield chosen
        if len(case.domains) > 1:
            position = random.randrange(len(case.domains))
            domain = case.domains[position]
            value = self.oracle.value(domain, Sampler(random).sample(domain))
            if is_literal(value):
                yield case.pinned(position, value)

    def sample(self, case: Case, random: Random) -> list[Sample]:
        samples = [Sampler(random).sample(("tuple", case.domains)) for _ in range(self.samples)]
        return list({repr(sample): sample for sample in samples}.values())

    def compare(self, case: Case, samples: list[Sample], levels: str, result: Result) -> None:
        program = case.program(self.messages)
        code = compile(program, case.name, "exec")
        known = [(sample, expected) for sample in samples if (expected := self.oracle.run(code, sample))]
        samples = [sample for sample, _ in known]
        if not known:
            return
        try:
            concrete = self.engine.run(program, samples[: self.concrete] if "1" in levels else [])
            solve = self.solve if "3" in levels else 0
            answer = self.engine.evaluate(program, samples if "2" in levels or "3" in levels else [], solve)
            followed = self.engine.follow(program, samples, FOLLOWED) if "4" in levels else []
        except Crash as crash:
            result.fail(Fault(0, case, samples, f"crash: {crash}"))
            return
        for level, runs in ((1, concrete), (2, answer["symbolic"]), (4, followed)):
            for (sample, expected), run in zip(known, runs, strict=False):
                self.judge(level, case, sample, expected, run, result)
        for check in answer["encodings"]:
            sample = samples[check["sample"]]
            if check["outcome"] == "agree":
                result.comparisons[3, "agree"] += 1
            elif check["outcome"] == "undecided":
                result.skip(3, f"{check['backend']}: {check['detail']}")
            else:
                text = f"{check['backend']} on {self.arguments(case, sample)}: {check['detail']}"
                result.fail(Fault(3, case, [sample], text))

    def judge(self, level: int, case: Case, sample: Sample, expected: Behaviour, run: Any, result: Result) -> None:
        actual = behaviour_of(run)
        if actual == expected:
            result.comparisons[level, "agree"] += 1
        elif actual.is_unknown and actual.values == expected.values[: len(actual.values)]:
            result.skip(level, actual.end.removeprefix("unknown "))
        elif "unknown timeout" in actual.end:
            # A timeout cuts off every input, even those whose path had ended.
            result.skip(level, "time ran out")
        elif run["approximate"]:
            result.skip(level, "a model allowed more values than CPython gives")
        else:
            theirs, ours = expected.difference(actual)
            text = f"on {self.arguments(case, sample)}\n    CPython:  {theirs[:400]}\n    verifypy: {ours[:400]}"
            result.fail(Fault(level, case, [sample], text))

    def arguments(self, case: Case, sample: Sample) -> str:
        return ascii(self.oracle.value(("tuple", case.domains), sample))


def is_literal(value: object) -> bool:
    """Tell whether the value's `repr` spells it exactly."""
    try:
        return repr(ast.literal_eval(repr(value))) == repr(value)
    except (ValueError, SyntaxError):
        return False
