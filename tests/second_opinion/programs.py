"""Generates seeded programs within the subset that the C runtime covers."""

import re
import textwrap
from random import Random

# `$i` is an int, `$b` a bool, `$l` a list, `$d` a dict, `$t` a set, `$v` an int variable, and `$s` a block.
PRODUCTIONS = {
    "i": """
        ($i + $i); ($i - $i); ($i * $i); ($i // $i); ($i % $i); ($i // -3); ($i % 4); ($i & $i); ($i | $i); ($i ^ $i);
        (-$i); (~$i); ($i >> 1); ($i << 2); ($i >> $v); ($i ** 2); abs($i); min($i, $i); max($i, $i); int($b);
        ($i if $b else $i); ($i and $i); ($i or $i); len($l); sum($l); $l[$i]; $l[-1]; max($l); $l.count($i);
        $l.index($i); divmod($i, $i)[1]; twice($i); twice(step=$i, n=$i); Box($i).plus($i); Crate($i).plus($i);
        (lambda k: k + $v)($i); depth($i % 3); sum(k for k in $l if k > $v); $d[$i]; $d.get($i, 1); len($d); sum($t);
        len($t); min($l, default=$i); max($l, key=abs); Pair($i).right; Pair(right=$i, left=$i).left
    """,
    "b": """
        $i < $i; $i <= $i; $i == $i; $i != $i; $i >= $i > $i; (not $b); ($b and $b); ($b or $b); $i in $l; $l == $l;
        ($i, $i) < ($i, $i); any(k > $v for k in $l); all($l); isinstance($i, bool); (None if $b else 1) is None;
        $i in $d; $i not in $t; $t <= $t; $t == $t; $d == $d; Pair($i) == Pair($i, $i)
    """,
    "l": """
        [$i, $i]; ($l + $l); $l[1:]; $l[:$i]; $l[::-1]; $l[$i::-2]; sorted($l); list(range($i % 3)); ([$i] * 2);
        [k * $v for k in $l]; list(reversed($l)); [p - q for p, q in zip($l, $l)]; [*$l, $i]; list($d);
        list($d.values()); sorted($t); sorted($l, key=abs, reverse=flag); list(map(abs, $l)); list(filter(None, $l));
        list(chain($l, $l))
    """,
    "d": "{1: $i, 2: 5}; {$i: $i, $i: 0}; {k: $v for k in $l}; dict(enumerate($l)); ($d | $d)",
    "t": "{$i, $i}; set($l); {k % 2 for k in $l}; ($t | $t); ($t - $t); ($t ^ $t)",
}
LEAVES = {
    "i": "a b x a b x 0 1 2 -1 3 7",
    "b": "flag flag True",
    "l": "xs xs [1,2,3]",
    "d": "table",
    "t": "{a,1} {0,2}",
    "v": "a b x",
}
SIMPLE = """
    $v = $i; $v = $i; $v += $i; $v -= $i; a, b = b, $i; flag = $b; xs = $l; xs.append($i); xs[$i] = $i; xs += $l;
    $v = xs.pop(); xs.insert($i, $i); xs.remove($i); xs.reverse(); del xs[$i]; x, *xs = $l; a, b = $l;
    table[$i] = $i; del table[$i]; x = table.pop($i, 0); x = table.setdefault($i, $i); xs[$i:] = $l; del xs[::2]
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
    "with Quiet():\n$s",
    "for at, k in $d.items():\n    table[k] = at",
)
HELPERS = {
    "twice": "def twice(n, step=2):\n    return n * step\n",
    "depth": "def depth(n):\n    return 0 if n <= 0 else 1 + depth(n - 1)\n",
    "Refused": "class Refused(ValueError):\n    pass\n",
    "chain": "def chain(first, second):\n    yield from first\n    yield from second\n",
    "Pair": "from dataclasses import dataclass\n\n@dataclass\nclass Pair:\n    left: int\n    right: int = 1\n",
    "Quiet": (
        "class Quiet:\n    def __enter__(self):\n        pass\n\n"
        "    def __exit__(self, kind, error, trace):\n        return isinstance(error, LookupError)\n"
    ),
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
        "\ndef compute(a, b, flag):\n    x, xs, table = 1, [a, 2, b], {0: a, 2: 3}\n"
        + textwrap.indent(body, "    ")
        + "\n    return x + 3 * a - b + sum(xs) + sum(table.values()) + flag\n"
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

    return re.sub(r"\$([ibldtv])", expand, template)
