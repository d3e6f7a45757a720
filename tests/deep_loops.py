"""Generates loops that fail only after many iterations, and checks that induction proves none of them.

    python -m tests.deep_loops --count 2000

CPython confirms each planted bug. Some of the loops also get a twin without the bug, to show that proofs were in reach.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = os.environ.get("VERIFY", str(Path(__file__).resolve().parents[1] / "target" / "release" / "verify"))
FEW_STEPS = 1000

PRELUDE = """
from verifypy import loop_invariant

class Box:
    def __init__(self):
        self.value = 0

    def bump(self):
        self.value += 1

class Slotted:
    __slots__ = ("value",)

def bump(box):
    box.value += 1

def ticker():
    count = 0
    while True:
        count += 1
        yield count
"""

# Where a count can hide: how it is set up, raised by one, and read.
CLOCKS = [
    ("t = 0", "t += 1", "t"),
    ("t = 0", "t -= 1", "-t"),
    ("t = 0.0", "t += 1.0", "t"),
    ("t = Box()", "t.value += 1", "t.value"),
    ("t = Box()", "t.bump()", "t.value"),
    ("t = Box(); u = t", "bump(u)", "t.value"),
    ("t = Box()", "t.__dict__['value'] += 1", "t.value"),
    ("t = Box()", "setattr(t, 'value', t.value + 1)", "t.value"),
    ("t = Slotted(); t.value = 0", "t.value += 1", "t.value"),
    ("t = [Box(), Box()]", "t[1].bump()", "t[1].value"),
    ("t = [0, 0]", "t[0], t[1] = t[1] + 1, t[0]", "t[0] + t[1]"),
    ("t = [[0]]; u = t[0]", "u[0] += 1", "t[0][0]"),
    ("t = {'k': 0}", "t['k'] += 1", "t['k']"),
    ("t = {}", "t['k'] = t.get('k', 0) + 1", "t.get('k', 0)"),
    ("t = set()", "t.add(len(t))", "len(t)"),
    ("t = (0, 'a')", "t = (t[0] + 1, t[1])", "t[0]"),
    ("t = []", "t.append(1)", "len(t)"),
    ("t = []; u = t.append", "u(None)", "len(t)"),
    ("t = [0]", "t.append(t[-1] + 1)", "t[-1]"),
    ("t = [0]", "t.insert(0, t[0] + 1)", "t[0]"),
    ("t = [0]", "t.append(t.pop() + 1)", "t[0]"),
    ("t = []", "t += [2]", "len(t)"),
    ("t = []", "t = t + [2]", "len(t)"),
    ("t = ''", "t += 'x'", "len(t)"),
    ("t = b''", "t = b'x' + t", "len(t)"),
    ("t = bytearray()", "t.append(7)", "len(t)"),
    ("t = None", "t = 1 if t is None else t + 1", "(t or 0)"),
    ("t = 0; u = 0", "t, u = t + (u == 9), (u + 1) % 10", "t * 10 + u"),
    ("u = ticker(); t = 0", "t = next(u)", "t"),
    ("u = iter(range(1, 10**9)); t = 0", "t = next(u)", "t"),
    ("global G; G = 0", "G += 1", "G"),
    ("Box.shared = 0", "Box.shared += 1", "Box.shared"),
    ("bump.calls = 0", "bump.calls += 1", "bump.calls"),
    ("t = 0\ndef tick():\n    nonlocal t\n    t += 1", "tick()", "t"),
    ("t = 0", "try:\n    raise KeyError(t + 1)\nexcept KeyError as e:\n    t = e.args[0]", "t"),
    ("t = 0", "for _ in range(1):\n    t += 1", "t"),
]

# What the loop keeps true: its set-up, its step, the bug, and the claim.
STATES = [
    ("a = 0; b = 0", "a += 2; b += 1", "a += 1", "a == 2 * b"),
    ("a = 0; b = 100", "a += 3; b -= 3", "b -= 1", "a + b == 100"),
    ("a = 0", "a = (a + 1) % 7", "a = 7", "0 <= a < 7"),
    ("a = 1", "a += 2", "a += 1", "a % 2 == 1"),
    ("a = 0", "a = min(a + 1, 9)", "a = None", "a + 1 > 0"),
    ("a = 0; b = 0", "b += 1; a = max(a, b - 5)", "a = b + 9", "a <= b"),
    ("a = True; b = 0", "b += 1", "a = False", "a and b >= 0"),
    ("a = 'on'", "a = 'off' if a == 'on' else 'on'", "a = 'of'", "a in ('on', 'off')"),
    ("a = Box()", "a.value += 1", "a.value = -9", "a.value >= 0"),
    ("a = Box(); b = a", "b.value = 1", "del b.value", "a.value >= 0"),
    ("a = Box(); b = Box(); c = b", "c.value += 1", "c = a; c.bump()", "a.value == 0"),
    ("a = [1, 2, 3]", "a[0], a[2] = a[2], a[0]", "a.pop()", "len(a) == 3"),
    ("a = [5]", "a.append(5)", "a[0] = -1", "a[0] > 0"),
    ("a = [5]", "a.append(4)", "a.append(-1); a.append(3)", "all(x > 0 for x in a)"),
    ("a = [0]; b = 0", "a.append(2); b += 2", "a[0] = 1", "sum(a) == b"),
    ("a = ''; b = 0", "a += 'xy'; b += 1", "a = a[1:]", "len(a) == 2 * b"),
    ("a = {'k': 1}", "a['k'] += 1", "a.clear()", "a['k'] > 0"),
    ("a = 0; b = 0", "b += 1; a += 2 * b - 1", "a -= 1", "a == b * b"),
]

# The parameter, the lines before the loop, its head, and the lines that start and end its body.
LOOPS = [
    ("n: int", "i = 0", "while i < n:", "", "i += 1"),
    ("n: int", "", "while n > 0:", "n -= 1", ""),
    ("n: int", "", "for _i in range(n):", "", ""),
    ("n: int", "", "for _i in range(n, 0, -1):", "", "continue"),
    ("n: int", "i = 0", "while True:", "i += 1\nif i > n:\n    break", ""),
    ("n: int", "", "for _i in (k for k in range(n) if k >= 0):", "", ""),
    ("n: int", "", "for _i in range(n // 3 + 1):\n    for _j in range(3):", "", ""),
    ("n: list[int]", "", "for _x in n:", "", ""),
    ("n: list[int]", "", "for _i, _x in enumerate(reversed(n)):", "", ""),
    ("n: list[int]", "", "while n:", "n.pop()", ""),
    ("n: str", "", "for _x in n:", "", ""),
    ("n: bytes", "i = 0", "while i < len(n):", "i += 1", ""),
]
SAMPLES = {"int": "{}", "list[int]": "[1] * {}", "str": "'a' * {}", "bytes": "b'a' * {}"}

# A step, the bug, and what the result is claimed to be.
RECURSIONS = [
    ("{f}(n - 1) + 2", "{f}(n - 1) + 3", "{f}(n) == 2 * n"),
    ("max({f}(n - 1), n)", "-1", "{f}(n) >= 0"),
    ("{f}(n // 2) + 1", "None", "{f}(n) + 1 > 0"),
    ("{f}(n // 2) + {f}(0) + 1", "n + 1", "{f}(n) <= n"),
]


@dataclass(frozen=True)
class Case:
    name: str
    source: str
    witness: str
    has_bug: bool
    depth: int


def _loop(chance: random.Random, name: str, depth: int, has_bug: bool) -> tuple[str, str]:
    clock, tick, reading = chance.choice(CLOCKS)
    setup, step, bug, claim = chance.choice(STATES)
    parameter, before, head, first, last = chance.choice(LOOPS)
    is_inside, is_given = chance.random() < 0.5 and "all(" not in claim and "sum(" not in claim, chance.random() < 0.25
    trigger = f"if {reading} == {depth}:\n    {bug if has_bug else 'pass'}"
    body = "\n".join([first, step, tick, trigger, f"assert {claim}" * is_inside, last])
    indent = "    " * (1 + head.count("\n"))
    given = f"loop_invariant({claim})" * is_given
    lines = "\n".join([clock, setup, before, given, head, textwrap.indent(body, indent), f"assert {claim}"])
    return f"def {name}({parameter}) -> None:\n{textwrap.indent(lines, '    ')}\n", SAMPLES[parameter[3:]]


def _recursion(chance: random.Random, name: str, depth: int, has_bug: bool) -> tuple[str, str]:
    step, bug, claim = (part.format(f=f"_{name}") for part in chance.choice(RECURSIONS))
    helper = f"def _{name}(n):\n    if n == 0:\n        return 0\n    if n == {depth}:\n"
    helper += f"        return {bug if has_bug else step}\n    return {step}\n"
    return f"{helper}\ndef {name}(n: int) -> None:\n    if 0 <= n <= 800:\n        assert {claim}\n", "{}"


def generate(seed: int, has_bug: bool = True) -> Case | None:
    chance = random.Random(seed)
    name = f"{'bug' if has_bug else 'twin'}_{seed}"
    kinds = [(_loop, (40, 290)), (_loop, (FEW_STEPS + 1, 3000)), (_recursion, (40, 290))]
    make, depths = chance.choices(kinds, [96, 1, 3])[0]
    depth = chance.randint(*depths)
    source, sample = make(chance, name, depth, has_bug)
    # Some bugs heal, so only the run that ends just there fails.
    calls = [f"{name}({sample.format(count)})" for count in (depth, depth - 1, depth + 1, depth + 3)]
    failing = [call for call in calls if _fails(source, call)]
    return Case(name, source, failing[0] if failing else "", has_bug, depth) if bool(failing) == has_bug else None


def _fails(source: str, call: str) -> bool:
    scope = {"loop_invariant": lambda condition: None}
    exec(PRELUDE.replace("from verifypy import loop_invariant", "") + source, scope)
    try:
        eval(call, scope)
    except (AssertionError, TypeError, AttributeError, LookupError):
        return True
    return False


def cases(count: int, first_seed: int = 0, twin_every: int = 20) -> Iterator[Case]:
    """Give `count` loops with a bug, among which come the twins of some."""
    seed, found = first_seed, 0
    while found < count:
        if (case := generate(seed)) is not None:
            yield case
            yield from filter(None, [generate(seed, False)] if found % twin_every == 0 else [])
            found += 1
        seed += 1


def report_on(case: Case, folder: str | Path, timeout: float = 30) -> Any:
    """Deepening stops early, so only induction can give a proof."""
    path = Path(folder) / "loop.py"
    path.write_text(PRELUDE + "\n" + case.source)
    flags = ["--function", case.name, "--unbounded", "--max-k-step", "1", "--timeout", str(timeout), "--format", "json"]
    # A failure ends the search. Some are put out of a concrete run's reach, so that every strategy has its try.
    flags += ["--step-limit", str(FEW_STEPS)] if case.depth > FEW_STEPS else []
    return json.loads(subprocess.run([BINARY, path, *flags], capture_output=True, check=False).stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=2, help="the seconds for each loop")
    parser.add_argument("--show", action="store_true", help="print each case that is not decided")
    options = parser.parse_args()
    everything, totals = list(cases(options.count, options.seed)), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for case in everything:
            result = report_on(case, folder, options.timeout)
            kind, verdict = "with a bug" if case.has_bug else "twins", result["verdict"]
            is_wrong = verdict == ("SUCCESSFUL" if case.has_bug else "FAILED")
            totals[f"{kind}: {verdict}"] += 1
            totals["wrong"] += is_wrong
            if is_wrong or (options.show and verdict == "UNKNOWN"):
                print("#", verdict, *[it["detail"] for it in result["unknowns"][:1]], case.witness)
                print(case.source, flush=True)
    print("last seed:", everything[-1].name.partition("_")[2])
    for outcome, count in sorted(totals.items()):
        print(f"{outcome}: {count}")
    return int(totals["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
