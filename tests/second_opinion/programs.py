"""Generates seeded programs within the subset that the C runtime covers."""

import re
import textwrap
from random import Random

# `$i` is an int, `$b` a bool, `$l` a list, `$v` an int variable, and `$s` a block.
PRODUCTIONS = {
    "i": """
        ($i + $i); ($i - $i); ($i * $i); ($i // $i); ($i % $i); ($i // -3); ($i % 4); ($i & $i); ($i | $i); ($i ^ $i);
        (-$i); (~$i); ($i >> 1); ($i << 2); ($i >> $v); ($i ** 2); abs($i); min($i, $i); max($i, $i); int($b);
        ($i if $b else $i); ($i and $i); ($i or $i); len($l); sum($l); $l[$i]; $l[-1]; max($l); $l.count($i);
        $l.index($i); divmod($i, $i)[1]; twice($i); twice(step=$i, n=$i); Box($i).plus($i); Crate($i).plus($i);
        (lambda k: k + $v)($i); depth($i % 3); sum(k for k in $l if k > $v); {1: $i, 2: 5}[$i]
    """,
    "b": """
        $i < $i; $i <= $i; $i == $i; $i != $i; $i >= $i > $i; (not $b); ($b and $b); ($b or $b); $i in $l; $l == $l;
        ($i, $i) < ($i, $i); any(k > $v for k in $l); all($l); isinstance($i, bool); (None if $b else 1) is None
    """,
    "l": """
        [$i, $i]; ($l + $l); $l[1:]; $l[:$i]; $l[::-1]; $l[$i::-2]; sorted($l); list(range($i % 3)); ([$i] * 2);
        [k * $v for k in $l]; list(reversed($l)); [p - q for p, q in zip($l, $l)]; [*$l, $i]
    """,
}
LEAVES = {"i": "a b x a b x 0 1 2 -1 3 7", "b": "flag flag True", "l": "xs xs [1,2,3]", "v": "a b x"}
SIMPLE = """
    $v = $i; $v = $i; $v += $i; $v -= $i; a, b = b, $i; flag = $b; xs = $l; xs.append($i); xs[$i] = $i; xs += $l;
    $v = xs.pop(); xs.insert($i, $i); xs.remove($i); xs.reverse(); del xs[$i]; x, *xs = $l; a, b = $l
"""
COMPOUND = (
    "if $b:\n$s",
    "if $b:\n$s\nelse:\n$s",
    "for k in range($i % 3):\n$s",
    "for at, k in enumerate($l[:2]):\n    if k == $i:\n        break\n    x += at\nelse:\n$s",
    "n = $i % 3\nwhile n > 0:\n    n -= 1\n    x += n",
    "try:\n$s\nexcept (LookupError, ZeroDivisionError):\n$s",
    "try:\n$s\nexcept Exception:\n    x = 0\nfinally:\n$s",
    "if $b:\n    raise Refused($i)",
    "if $b:\n    return $i",
)
HELPERS = {
    "twice": "def twice(n, step=2):\n    return n * step\n",
    "depth": "def depth(n):\n    return 0 if n <= 0 else 1 + depth(n - 1)\n",
    "Refused": "class Refused(ValueError):\n    pass\n",
    "Box|Crate": (
        "class Box:\n    def __init__(self, n):\n        self.n = n\n\n"
        "    def plus(self, k):\n        self.n += k\n        return self.n\n"
    ),
    "Crate": "class Crate(Box):\n    def plus(self, k):\n        return super().plus(k) - 1\n",
}


def generate(seed: int, statements: int) -> str:
    """Write a module with `compute(a, b, flag)`, `matches`, which takes its result too, and `check`, which may fail."""
    random = Random(seed)
    body = "\n".join(_statement(random, 1) for _ in range(statements))
    helpers = [source for names, source in HELPERS.items() if re.search(names, body)]
    return "\n".join(helpers) + (
        "\ndef compute(a, b, flag):\n    x, xs = 1, [a, 2, b]\n"
        + textwrap.indent(body, "    ")
        + "\n    return x + 3 * a - b + sum(xs) + flag\n"
        "\ndef matches(a: int, b: int, flag: bool, result: int):\n    assert compute(a, b, flag) == result\n"
        f"\ndef check(a: int, b: int, flag: bool):\n    assert compute(a, b, flag) != {random.randint(-60, 60)}\n"
    )


def _statement(random: Random, nesting: int) -> str:
    is_compound = nesting > 0 and random.random() < 0.5
    template = random.choice(COMPOUND) if is_compound else random.choice(SIMPLE.split(";")).strip()
    return re.sub(
        r"\$s", lambda _: textwrap.indent(_statement(random, nesting - 1), "    "), _fill(random, template, 2)
    )


def _fill(random: Random, template: str, depth: int) -> str:
    def expand(hole: re.Match[str]) -> str:
        kind = hole[1]
        if kind == "v" or depth == 0 or random.random() < 0.35:
            return random.choice(LEAVES[kind].split())
        text = _fill(random, random.choice(PRODUCTIONS[kind].split(";")).strip(), depth - 1)
        return f"({text})" if kind == "b" else text

    return re.sub(r"\$([iblv])", expand, template)
