"""Runs trials on the engine and on the real NumPy, and compares what they observe.

Loading the model costs more than a trial does, so one program holds many.
"""

import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from random import Random

import numpy  # noqa: F401  The oracle limits memory while it runs, so this must be loaded before.

from tests.differential import cases
from tests.differential.domains import Sampler, Scalar
from tests.differential.engine import Engine, behaviour_of
from tests.differential.oracle import Oracle

from .operands import FOLDER, Trial

PRELUDE = (FOLDER / "describe.py").read_text(encoding="utf-8")
FLOAT = re.compile(r"(-?\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+))")
SAMPLES = 3


@dataclass
class Tally:
    agreed: Counter[str] = field(default_factory=Counter)
    """How many comparisons gave the same value, and not an exception, by the expression."""
    raised: int = 0
    undecided: Counter[str] = field(default_factory=Counter)
    wrong: dict[str, list[str]] = field(default_factory=dict)


class Comparer:
    def __init__(self, verify: Path) -> None:
        self.engine = Engine(verify, seconds=60)
        self.oracle = Oracle()
        self.tally = Tally()

    def stop(self) -> None:
        self.engine.stop()
        # The oracle's stand-ins must not outlive it in a process that runs other tests.
        del sys.modules["_prim"], sys.modules["probe"]

    def check_concrete(self, trials: list[Trial]) -> None:
        """Run the trials in turn, starting again after any that ends the path."""
        for batch in batched(trials, 40, strict=False):
            names = ", ".join(f"_trial{at}" for at in range(len(batch)))
            loop = f"for trial in [{names}][start:]:\n        observe(_outcome(trial))"
            program = case_of(batch, f"def run(start: int[0, 99]):\n    {loop}").program(messages=False)
            expected = self.expected(program, [[0]])[0]
            done = 0
            while done < len(batch):
                run = behaviour_of(self.engine.run(program, [[done]])[0])
                for actual in [*run.values, run.end][: len(batch) - done]:
                    if not self.judge(batch[done], expected[done], actual, False):
                        self.judge_again(batch[done], expected[done], actual)
                    done += 1

    def judge_again(self, trial: Trial, expected: str, actual: str) -> None:
        """A replay takes one of the results that the model allows, and this machine may give another."""
        program = case_of((trial,), "def run():\n    return _outcome(_trial0)").program(messages=False)
        is_open = "u" in trial.expression.flags and self.engine.evaluate(program, [[]], 0)["symbolic"][0]["approximate"]
        if not self.judge(trial, expected, actual, is_open):
            self.blame(trial, "", expected, actual)

    def check_symbolic(self, trials: list[Trial]) -> None:
        """Let an input choose the trial, and evaluate the equation on a few samples of each."""
        for batch in batched(trials, 12, strict=False):
            domains = [", ".join(each.partition(": ")[2] for each in trial.parameters) or "None" for trial in batch]
            parameters = "".join(f", given{at}: tuple[{each},]" for at, each in enumerate(domains))
            body = "".join(
                f"    if which == {at}:\n        return _outcome(_trial{at}, *given{at}[:{len(trial.parameters)}])\n"
                for at, trial in enumerate(batch)
            )
            case = case_of(batch, f"def run(which: int[0, 99]{parameters}):\n{body}")
            program, sampler = case.program(messages=False), Sampler(Random(body + batch[0].body))
            given = [[sampler.sample(domain) for domain in case.domains[1:]] for _ in range(SAMPLES)]
            chosen = [(at, parts) for at in range(len(batch)) for parts in given]
            samples: list[list[Scalar]] = [[at, *(x for part in parts for x in part)] for at, parts in chosen]
            runs = self.engine.evaluate(program, samples, 0)["symbolic"]
            for (at, parts), expected, run in zip(chosen, self.expected(program, samples), runs, strict=True):
                behaviour = behaviour_of(run)
                actual = behaviour.values[0] if behaviour.end == "completed" else behaviour.end
                if not self.judge(batch[at], expected[0], actual, run["approximate"]):
                    self.blame(batch[at], f"on {parts[at]}", expected[0], actual)

    def expected(self, program: str, samples: list[list[Scalar]]) -> list[tuple[str, ...]]:
        code = compile(program, "trials", "exec")
        found = []
        for sample in samples:
            behaviour = self.oracle.run(code, sample)
            assert behaviour is not None and behaviour.end == "completed", f"{behaviour}\n{program}"
            found.append(behaviour.values)
        return found

    def judge(self, trial: Trial, expected: str, actual: str, is_open: bool) -> bool:
        expression = trial.expression
        if actual == expected or (expression.is_rounded and are_near(expected, actual)):
            self.tally.agreed[expression.source] += not expected.startswith("'raised")
            self.tally.raised += expected.startswith("'raised")
        elif actual.startswith("unknown "):
            self.tally.undecided[actual] += 1
        elif is_open and "u" in expression.flags:
            self.tally.undecided["the model allows several results"] += 1
        else:
            return False
        return True

    def blame(self, trial: Trial, sample: str, expected: str, actual: str) -> None:
        text = f"{trial.source('trial')}{sample}\n  NumPy:    {expected[:400]}\n  verifypy: {actual[:400]}"
        self.tally.wrong.setdefault(trial.expression.source, []).append(text)


def case_of(trials: tuple[Trial, ...], function: str) -> cases.Case:
    definitions = "".join(trial.source(f"_trial{at}") for at, trial in enumerate(trials))
    return cases.from_source(PRELUDE + definitions + function, "trials")[0]


def are_near(expected: str, actual: str) -> bool:
    """The tolerance is `float32`'s. Other tests hold the last places to what the model allows."""
    theirs, ours = FLOAT.split(expected), FLOAT.split(actual)
    pairs = zip(theirs[1::2], ours[1::2], strict=False)
    return theirs[::2] == ours[::2] and all(
        math.isclose(float(x), float(y), rel_tol=1e-5, abs_tol=1e-4) for x, y in pairs
    )
