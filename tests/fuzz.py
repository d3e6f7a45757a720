"""Feeds mutated input to the readers in `verify`, and reports crashes, hangs and disagreements with CPython.

    python -m tests.fuzz source --seconds 600 --seed 1

Round N of a seed is always the same input, so `--first N --rounds 1` repeats a finding.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
KLEE_SAMPLE = ROOT / "crosscheck" / "tests" / "programs"
PATIENCE = 60
BATCH = 200

# fmt: off
SOURCE_TOKENS = [
    *"( ) [ ] { } : ; , . * ** = := -> @ ! \\ ' \" ''' # _ 0 1_0 0x 1e 1j ... f' f\"{ rb' !r \\N{ é x".split(),
    *"async await break case class continue def del else except except* finally for from global if import".split(),
    *"in is lambda match nonlocal not None return type while with as yield __debug__ __class__ super()".split(),
    "\n", "\n    ", "\t", " ", "\x0c", "\r",
]
SPEC_TOKENS = [*"<>^=+- z#0123,_.bcdeEfFgGnosxX%{}!r:[]*()aé", "99", ".0", "10"]
PATTERN_TOKENS = [
    *"ab01.^$*+?|()[]{}-,\\:=!<>#é\n ", *r"(?: (?P<n> (?P=n) (?= (?! (?<= (?<! (?> (?i) (?x) (?s: (?(1) [^".split(),
    *r"\1 \2 \b \B \d \W \s \Z \A \x4 \u0041 \0 \N{ {2} {1,} {,2} {2,1} *? ++".split(),
]
FLAG_TOKENS = [*"--unwind --function --args --timeout -1 0 expect: args:".split(), *"'\"\\^$#é\n ", "9" * 20]
# fmt: on

DESCRIPTION = "CORE\nmain.py\n--unwind 1 --function f\n^VERIFICATION SUCCESSFUL$\n"
HEADER = "# expect: FAILED AssertionError\n# args: --function f --args 'x:list[int]' --unwind 5\n# witness: f(0)\n"
CONTRACT = '''\
from verifypy import ensures, requires

@requires(lambda x: x > 0)
@ensures(lambda x, result: result >= x)
def f(x: int) -> int:
    return x

def g(xs: list[int]) -> int:
    """
    pre: len(xs) > 0
    post[xs]: __return__ in xs and __old__.xs == xs
    raises: IndexError, ValueError
    """
    return xs[0]
'''

type Run = Callable[..., subprocess.CompletedProcess[str]]
"""Writes files, given as keywords with `_` for the dot, and runs `verify` with the other arguments."""


class Finding(Exception):
    pass


def mutate(rng: random.Random, text: str, tokens: list[str]) -> str:
    pieces = re.findall(r"\w+|\s+|.", text, re.S)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(pieces) + 1)
        borrowed = rng.randrange(len(pieces) + 1)
        inserted = rng.choice([[], [rng.choice(tokens)], [f" {rng.choice(tokens)} "], pieces[borrowed : borrowed + 3]])
        pieces[at : at + rng.randrange(3)] = inserted
    return "".join(pieces)


@cache
def statements() -> list[str]:
    """Cut the project's test programs into top-level statements, so that one mutation is most of an input."""
    paths = sorted([*(ROOT / "tests" / "cases").glob("*.py"), *(ROOT / "regression").rglob("*.py")])
    chunks = [chunk for path in paths for chunk in path.read_text(encoding="utf-8").split("\n\n\n")]
    return [chunk + "\n" for chunk in chunks if len(chunk) < 700]


def refusal(source: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source.encode(), "main.py", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return str(error)
    return None


def fuzz_source(rng: random.Random, run: Run) -> None:
    # Nearly every mutant is invalid, and only a valid one reaches the lowering.
    wants_valid = rng.random() < 0.5
    while True:
        source = mutate(rng, rng.choice(statements()), SOURCE_TOKENS)
        refused = refusal(source)
        if refused is None or not wants_valid:
            break
    done = run("show", "goto", "main.py", main_py=source)
    if (done.returncode == 0) != (refused is None):
        raise Finding(f"CPython: {refused or 'accepted'}\nverify: {done.stderr[:300] or 'accepted'}\n{source}")


def compare(run: Run, prelude: str, expressions: list[str]) -> None:
    """Evaluate expressions on both sides. Their values, or the classes that they raise, must be the same."""
    scope: dict[str, object] = {}
    exec(prelude, scope)
    while expressions:
        lines = [f"try: print(ascii({text}))\nexcept Exception as e: print(type(e).__name__)\n" for text in expressions]
        answers = run("run", "main.py", main_py=prelude + "".join(lines)).stdout.splitlines()
        for text, answer in zip(expressions, answers, strict=False):
            try:
                with warnings.catch_warnings(action="ignore"):
                    expected = ascii(eval(text, scope))
            except Exception as error:
                expected = type(error).__name__
            if answer != expected:
                raise Finding(f"{text}\nCPython: {expected[:200]}\nverify: {answer[:200]}")
        # An unsupported expression ends the run, and is no disagreement.
        expressions = expressions[len(answers) + 1 :]


def soup(rng: random.Random, tokens: list[str], most: int) -> str:
    return re.sub(r"\d{4,}", "7", "".join(rng.choices(tokens, k=rng.randint(1, most))))


def fuzz_format(rng: random.Random, run: Run) -> None:
    values = ["0", "-1234567", "True", "2**70", "1.5", "-0.0", "1e22", "float('nan')", "'é'", "1-2j", "None", "(1,)"]
    forms = [
        "format({1}, {0!r})",
        "('{{:' + {0!r} + '}}').format({1})",
        "{0!r}.format({1}, a=1)",
        "('%' + {0!r}) % {1}",
    ]
    texts = [rng.choice(forms).format(soup(rng, SPEC_TOKENS, 5), f"({rng.choice(values)})") for _ in range(BATCH)]
    compare(run, "", texts)


def fuzz_regex(rng: random.Random, run: Run) -> None:
    subjects = [*"ab01A é\n"]
    texts = [f"spans({soup(rng, PATTERN_TOKENS, 7)!r}, {soup(rng, subjects, 5)!r})" for _ in range(BATCH)]
    compare(run, "import re\nspans = lambda p, s: [(m.span(), m.groups()) for m in re.finditer(p, s)]\n", texts)


def fuzz_labels(rng: random.Random, run: Run) -> None:
    body = "def f(x: int):\n    assert x\n"
    if rng.random() < 0.5:
        run("suite", ".", main_py=body, test_desc=mutate(rng, DESCRIPTION, FLAG_TOKENS))
    else:
        run("suite", "main.py", main_py=mutate(rng, HEADER, FLAG_TOKENS) + body)


def fuzz_contracts(rng: random.Random, run: Run) -> None:
    source = mutate(rng, CONTRACT, SOURCE_TOKENS)
    while refusal(source) is not None:
        source = mutate(rng, CONTRACT, SOURCE_TOKENS)
    done = run("contracts", "main.py", "--timeout", "5", main_py=source)
    if "Usage:" in done.stderr:
        raise Finding(done.stderr)


def damage(rng: random.Random, data: bytes) -> bytes:
    # Most of a database is padding, so places with something in them are preferred.
    at = rng.choice([at for at, byte in enumerate(data) if byte or rng.random() < 0.05] or [0])
    inserted = rng.choice([b"", rng.randbytes(1), b"\xff" * rng.randint(1, 9), b"9" * 20, b"\n", data[:at][-8:]])
    return data[:at] + inserted + data[at + rng.choice([0, len(inserted), len(inserted), len(data)]) :]


def fuzz_klee(rng: random.Random, run: Run) -> None:
    """Stand in for KLEE with a script that leaves a damaged copy of its real output, and for clang with `true`."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(shutil.copytree(KLEE_SAMPLE / "klee-out", Path(folder, "output")))
        for path in rng.choices(sorted(output.iterdir()), k=rng.choice([1, 1, 3])):
            path.write_bytes(damage(rng, path.read_bytes()))
        klee = Path(folder, "klee")
        klee.write_text('#!/bin/sh\n[ "$1" = --version ] || cp -r "${0%/*}/output" klee-out-0\n')
        klee.chmod(0o755)
        source = "def f(n: int, flag: bool):\n    return n\n"
        done = run("crosscheck", "sample.py", "-f", "f", "--klee", str(klee), "--clang", "true", sample_py=source)
    # The output is of a program that fails, and this one does not.
    if done.returncode not in (1, 3) or "klee failed" in done.stdout:
        raise Finding(f"exit {done.returncode}: {done.stdout[-300:]}{done.stderr[:300]}")


TARGETS = {
    "source": fuzz_source,
    "format": fuzz_format,
    "regex": fuzz_regex,
    "labels": fuzz_labels,
    "contracts": fuzz_contracts,
    "klee": fuzz_klee,
}


def fuzz_once(verify: str, target: str, seed: int, number: int) -> str | None:
    """Run one round, and describe what it found."""

    def run(*arguments: str, **files: str) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name.replace("_", ".")).write_bytes(text.encode())
            try:
                done = subprocess.run(
                    [verify, *arguments],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    text=True,
                    timeout=PATIENCE,
                )
            except subprocess.TimeoutExpired:
                raise Finding(f"hang on {files!r:.1500}") from None
        if done.returncode not in (0, 1, 2, 3):
            raise Finding(f"exit {done.returncode}: {done.stderr[:400]}\n{files!r:.1500}")
        return done

    try:
        TARGETS[target](random.Random(f"{target} {seed} {number}"), run)
    except Finding as finding:
        return str(finding)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=sys.maxsize)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--verify", type=os.path.abspath, default=ROOT / "target" / "release" / "verify")
    options = parser.parse_args()

    deadline = time.monotonic() + options.seconds
    rounds = findings = 0
    while rounds < options.rounds and time.monotonic() < deadline:
        finding = fuzz_once(options.verify, options.target, options.seed, options.first + rounds)
        if finding is not None:
            print(f"--- round {options.first + rounds}\n{finding}", flush=True)
            findings += 1
        rounds += 1
    print(f"{options.target}: {rounds} rounds, {findings} findings")
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
