"""Turns a line of `expressions.txt` into a trial, by making up the operands that it names."""

import ast
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

FOLDER = Path(__file__).parent
INTS = ("int64", "int64", "int64", "uint8", "uint8", "int8", "int16", "uint16", "int32", "uint32", "uint64")
FLOATS = ("float64", "float64", "float64", "float32")
DTYPES = (*INTS, *FLOATS, *FLOATS, "float64", "bool", "bool")
SPECIAL = ("0.0", "-0.0", "np.nan", "np.inf", "-np.inf", "1e300", "1e-300", "1e16", "0.5", "2.5", "0.1")
MOST_INPUTS = 6


@dataclass(frozen=True)
class Expression:
    source: str
    """Statements, of which the last is an expression."""
    flags: str

    @property
    def is_rounded(self) -> bool:
        return "~" in self.flags


def expressions() -> list[Expression]:
    """Read the table. `{a,b}` in a line makes one line of each alternative."""
    found = []
    for line in (FOLDER / "expressions.txt").read_text(encoding="utf-8").splitlines():
        if line and line[0] != "#":
            source, _, flags = line.partition("  # ")
            found += [Expression(each, flags) for each in alternatives(source)]
    return found


def alternatives(source: str) -> list[str]:
    choice = re.search(r"\{([^{}]*¦[^{}]*|[\w,.]+)\}", source)
    if choice is None:
        return [source]
    parts = choice[1].split("¦" if "¦" in choice[1] else ",")
    return [each for part in parts for each in alternatives(source[: choice.start()] + part + source[choice.end() :])]


class Operands:
    """Writes operands as source. Their items are literals, or parameters of the case where it is symbolic."""

    def __init__(self, random: Random, is_symbolic: bool, is_tame: bool) -> None:
        self.random = random
        self.is_symbolic = is_symbolic
        self.is_tame = is_tame
        self.parameters: list[str] = []
        self.shape = self.any_shape()
        self.length = random.choice((0, 1, 2, 3, 3, 4, 4, 5, 9))
        self.dtype = random.choice(DTYPES)

    def any_shape(self) -> tuple[int, ...]:
        ndim = self.random.choice((0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3))
        return tuple(self.random.choices((0, 1, 2, 3, 4), (1, 4, 9, 9, 3 * (ndim < 3)), k=ndim))

    def parameter(self, domain: str, literal: str) -> str:
        if not self.is_symbolic or len(self.parameters) >= MOST_INPUTS or self.random.random() < 0.3:
            return literal
        self.parameters.append(f"p{len(self.parameters)}: {domain}")
        return f"p{len(self.parameters) - 1}"

    def integer(self, low: int, high: int) -> str:
        return self.parameter(f"int[{low}, {high}]", str(self.random.randint(low, high)))

    def item(self, dtype: str) -> str:
        random = self.random
        if dtype == "bool":
            return self.parameter("bool", str(random.random() < 0.5))
        if dtype in FLOATS:
            plain = random.choice((random.randint(-6, 9) / 2, float(random.randint(0, 4)), random.uniform(-9, 9)))
            if self.is_tame:
                return self.parameter("int[-9, 9]", repr(plain * 4)) + " / 4"
            return self.parameter("float", random.choice(SPECIAL) if random.random() < 0.12 else repr(plain))
        bits = int(dtype.partition("int")[2])
        low = 0 if dtype[0] == "u" else -(2 ** (bits - 1))
        high = low + 2**bits - 1
        if self.is_tame or random.random() < 0.8:
            return self.integer(max(low, -3), 6)
        literal = random.choice((low, high, high - 1, random.randint(low, high), 100))
        return self.parameter(f"int[{low}, {high}]", str(literal))

    def array(self, shape: tuple[int, ...], dtype: str, item: Callable[[], str] | None = None) -> str:
        """Write an array, which may be transposed, reversed, strided or of a length that is an input."""
        random = self.random
        order = random.sample(range(len(shape)), len(shape)) if random.random() < 0.35 else list(range(len(shape)))
        steps = [random.choice((1, 1, 1, 1, 1, 1, 1, -1, 2)) for _ in shape]
        stored = tuple(shape[axis] * abs(steps[axis]) for axis in order)
        items = ", ".join(item() if item else self.item(dtype) for _ in range(math.prod(stored)))
        source = f"np.array([{items}], np.{dtype}).reshape({stored})"
        if order != sorted(order):
            source += f".transpose({[order.index(axis) for axis in range(len(shape))]})"
        if any(step != 1 for step in steps):
            source += "[" + ", ".join(f"::{step}" for step in steps) + "]"
        if shape and self.is_symbolic and random.random() < 0.25:
            self.parameters.append(f"p{len(self.parameters)}: int[0, {shape[0] + 3}]")
            source += f"[:p{len(self.parameters) - 1}]"
        return source

    def like(self) -> tuple[int, ...]:
        """Give a shape that mostly broadcasts with the first."""
        random = self.random
        if random.random() < 0.55:
            return self.shape
        if random.random() < 0.15:
            return self.any_shape()
        return tuple(random.choice((1, length, length)) for length in self.shape[random.randint(0, len(self.shape)) :])

    def other_dtype(self) -> str:
        return self.dtype if self.random.random() < 0.55 else self.random.choice(DTYPES)

    def number(self) -> str:
        kind = self.random.choice(("int8", "int8", "int16", "float64", "float64", "bool"))
        return self.item(kind)

    def axis(self) -> str:
        reach = len(self.shape) + (self.random.random() < 0.1)
        return self.integer(-reach, max(reach - 1, -reach))

    def positions(self, shape: tuple[int, ...], length: int) -> str:
        reach = length + (self.random.random() < 0.1)
        return self.array(shape, "int64", lambda: self.integer(-reach, max(reach - 1, -reach)))

    def index_part(self, length: int, width: int, is_advanced: bool) -> str:
        random = self.random
        kind = random.choices(("int", "slice", "array", "list", "mask"), (3, 6, *[2 * is_advanced] * 3))[0]
        if kind == "int":
            return self.integer(-length, max(length - random.choice((0, 1, 1, 1)), -length))
        if kind == "slice":
            ends = [self.integer(-4, 4) if random.random() < 0.4 else "None" for _ in range(2)]
            return f"slice({ends[0]}, {ends[1]}, {self.integer(-2, 2) if random.random() < 0.25 else None})"
        if kind == "mask":
            return self.array((length + (random.random() < 0.05),), "bool")
        shape = random.choice(((width,), (width,), (1,), (2, 1), (2, width), ()))
        return self.positions(shape, length) + (".tolist()" if kind == "list" else "")

    def index(self) -> str:
        random = self.random
        width, is_advanced = random.randint(0, 3), random.random() < 0.65
        lengths = (*self.shape, 1)[: random.choice((len(self.shape),) * 5 + (1, 1, 2, len(self.shape) + 1))]
        parts = [self.index_part(length, width, is_advanced) for length in lengths]
        for extra in ("None", "...", "True"):
            if random.random() < (0.03 if extra == "True" else 0.15):
                parts.insert(random.randint(0, len(parts)), extra)
        return parts[0] if len(parts) == 1 else "(" + ", ".join(parts) + ")"

    def make(self, name: str) -> str | None:
        random, shape, length = self.random, self.shape, self.length
        side = min(length, 3)
        matrix = shape[-2:] if len(shape) > 1 else (2, 3)
        makers: dict[str, Callable[[], str]] = {
            "a": lambda: self.array(shape, self.dtype),
            "b": lambda: self.array(self.like(), self.other_dtype()),
            "c": lambda: self.array(shape, self.other_dtype()),
            "f": lambda: self.array(shape, random.choice(FLOATS)),
            "m": lambda: self.array(shape, "bool"),
            "v": lambda: self.array((length,), self.dtype),
            "w": lambda: self.array((length if random.random() < 0.85 else 2,), self.other_dtype()),
            "u": lambda: self.array((random.randint(1, 4),), self.other_dtype()),
            "i": lambda: self.positions(random.choice(((), (2,), (3,), (0,), (2, 2))), min(shape, default=1)),
            "j": lambda: self.array((length,), random.choice(INTS), lambda: self.integer(0, 4)),
            "A": lambda: self.array(matrix, self.dtype),
            "B": lambda: self.array((matrix[1], random.randint(1, 3)), self.other_dtype()),
            "S": lambda: self.array((side, side), self.dtype),
            "x": self.number,
            "y": self.number,
            "s": lambda: f"np.{self.dtype}({self.item(self.dtype)})",
            "t": lambda: f"np.{(dtype := self.other_dtype())}({self.item(dtype)})",
            "k": lambda: self.integer(-3, 3),
            "n": lambda: self.integer(0, 4),
            "flag": lambda: self.item("bool"),
            "axis": self.axis,
            "axis2": self.axis,
            "axes": lambda: random.choice((lambda: "None", self.axis, lambda: f"({self.axis()}, {self.axis()})"))(),
            "along": lambda: "None" if random.random() < 0.3 else self.axis(),
            "shape": lambda: "(" + "".join(f"{each}, " for each in self.like()) + ")",
            "order": lambda: repr(random.choice("CCFFAK")),
            "T": lambda: "np." + random.choice(DTYPES),
            "index": self.index,
        }
        return makers[name]() if name in makers else None


WATCHERS = {
    "quiet": "np.errstate(all='ignore')",
    "raising": "np.errstate(divide='raise', over='raise', invalid='raise')",
    "warning": "warnings.catch_warnings(action='error', category=RuntimeWarning)",
}


@dataclass(frozen=True)
class Trial:
    """An expression with its operands, as a function that describes its value and its arrays afterwards."""

    expression: Expression
    parameters: list[str]
    body: str

    def source(self, name: str) -> str:
        return f"def {name}({', '.join(each.partition(':')[0] for each in self.parameters)}):\n{self.body}"


def trial_of(expression: Expression, seed: int, is_symbolic: bool) -> Trial:
    random = Random(f"{seed} {is_symbolic} {expression.source}")
    *statements, last = ast.parse(expression.source).body
    names = [node for node in ast.walk(ast.parse(expression.source)) if isinstance(node, ast.Name)]
    operands = Operands(random, is_symbolic, expression.is_rounded or "t" in expression.flags)
    made = {name: source for name in sorted({node.id for node in names}) if (source := operands.make(name))}
    arrays = [name for name, source in made.items() if source.startswith("np.array")]
    watcher = "quiet" if "q" in expression.flags else random.choices(list(WATCHERS), (5, 1, 1))[0]
    lines = [f"{name} = {source}" for name, source in made.items()]
    lines += [f"with {WATCHERS[watcher]}:", *("    " + ast.unparse(each) for each in statements)]
    lines += [f"    result = {ast.unparse(last)}"]
    lines += [f"return _describe(result, [{', '.join(arrays)}], {expression.flags!r})"]
    return Trial(expression, operands.parameters, "".join(f"    {line}\n" for line in lines))
