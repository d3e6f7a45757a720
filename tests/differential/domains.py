"""The domains that annotations of test functions stand for, and seeded samples of them.

A domain is a nested tuple, so that it can be written into a program for `runtime/probe.py` to draw from.
A sample is the list of scalars that those draws return.
"""

import ast
import math
import struct
from random import Random
from typing import Any

type Domain = tuple[Any, ...]
type Scalar = bool | int | float

TEXT_LENGTH = 4
ITEMS = 3
ALPHABETS = ("ab", "abAB 1", "aZ09 _-+.,\n\t", "aA1 \r\n\0\x1c\x85\xa0ßéİıǅΣσςﬁ²٣Ⅷ½\u0301\u2028中\ud800😀'\"\\")
BYTE_ALPHABETS = (b"ab", b"abAB 1", b"aZ09 _-\n\r\t\0'\\\x7f\x80\xa9\xc3\xe2\xff")
FLOATS = (0.0, -0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 2.675, 1e-7, 1e16, 2.0**53, 2.0**63, 1.7e308, 5e-324, math.inf, math.nan)


def parse(annotation: ast.expr) -> Domain:
    """Read an annotation such as `list[int[0, 9], 5] | None`."""
    match annotation:
        case ast.Constant(None):
            return ("constant", None)
        case ast.BinOp(left, ast.BitOr(), right):
            first = parse(left)
            return ("union", (*(first[1] if first[0] == "union" else (first,)), parse(right)))
        case ast.Name(name):
            return parse_named(name, [])
        case ast.Subscript(ast.Name(name), ast.Tuple(arguments)):
            return parse_named(name, arguments)
        case ast.Subscript(ast.Name(name), argument):
            return parse_named(name, [argument])
    raise ValueError(f"line {annotation.lineno}: {ast.unparse(annotation)} is not a domain")


def parse_named(name: str, arguments: list[ast.expr]) -> Domain:
    def constant(position: int, default: Any = None) -> Any:
        return eval(ast.unparse(arguments[position]), {}) if position < len(arguments) else default

    match name, arguments:
        case "bool" | "float", []:
            return (name,)
        case "int", _:
            return (name, constant(0, -(2**63)), constant(1, 2**63 - 1))
        case "str" | "bytes", _:
            return (name, constant(0, TEXT_LENGTH), constant(1))
        case "bytearray", _:
            return ("convert", name, parse_named("bytes", arguments))
        case "complex", []:
            return ("convert", name, ("tuple", (("float",), ("float",))))
        case "Literal", [_, *_]:
            return ("union", tuple(("constant", constant(position)) for position in range(len(arguments))))
        case "list", [item, *_]:
            return (name, parse(item), constant(1, ITEMS))
        case "set" | "frozenset", [_, *_]:
            return ("convert", name, parse_named("list", arguments))
        case "dict", [key, value, *_]:
            return ("convert", name, ("list", ("tuple", (parse(key), parse(value))), constant(2, ITEMS)))
        case "tuple", [item, ast.Constant(value=rest)] if rest is ...:
            return ("convert", name, ("list", parse(item), ITEMS))
        case "tuple", _:
            return (name, tuple(parse(part) for part in arguments))
    raise ValueError(f"{name} with {len(arguments)} arguments is not a domain")


def as_choice(domain: Domain) -> Domain:
    """Make a mutable container one of two objects of different sizes, so that a model gets a union of references."""
    match domain:
        case ("list", item, most):
            return ("either", domain, ("list", item, min(most, 1)))
        case ("convert", "dict" | "set" | "frozenset" as name, ("list", item, most)):
            return ("either", domain, ("convert", name, ("list", item, min(most, 1))))
        case ("convert", "bytearray", ("bytes", longest, alphabet)):
            return ("either", domain, ("convert", "bytearray", ("bytes", min(longest, 1), alphabet)))
    return domain


class Sampler:
    """Makes one sample. Its texts share an alphabet and its ints repeat, so that searches and lookups often hit."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.alphabets = {"str": random.choice(ALPHABETS), "bytes": random.choice(BYTE_ALPHABETS)}
        self.ints: list[int] = []

    def sample(self, domain: Domain) -> list[Scalar]:
        match domain:
            case ("constant", _):
                return []
            case ("bool",):
                return [self.random.random() < 0.5]
            case ("int", low, high):
                self.ints.append(self.integer(low, high))
                return [self.ints[-1]]
            case ("float",):
                return [self.real()]
            case ("str" | "bytes" as kind, longest, alphabet):
                if alphabet is None or self.random.random() < 0.1:
                    alphabet = self.alphabets[kind]
                items = self.random.choices(alphabet, k=self.length(longest))
                return [len(items), *(ord(item) if kind == "str" else item for item in items)]
            case ("list", item, most):
                length = self.length(most)
                return [length, *self.sample(("tuple", (item,) * length))]
            case ("tuple", parts):
                return [scalar for part in parts for scalar in self.sample(part)]
            case ("either", first, second):
                return self.sample(("tuple", (first, second, ("bool",))))
            case ("union", alternatives):
                chosen = self.random.randrange(len(alternatives))
                return [chosen, *self.sample(alternatives[chosen])]
        return self.sample(domain[2])

    def length(self, most: int) -> int:
        return max(self.random.randint(0, most), self.random.randint(0, most) - 1)

    def integer(self, low: int, high: int) -> int:
        random = self.random
        small = random.randint(-4, 6)
        power = random.choice((-1, 1)) * 2 ** random.choice((7, 8, 31, 32, 53, 62, 64)) + random.randint(-1, 1)
        repeat = random.choice(self.ints or [0])
        anywhere = random.randint(low, high)
        choices = (small, repeat, random.randint(-130, 300), power, random.choice((low, high)), anywhere)
        value = random.choices(choices, weights=(10, 2, 2, 1, 1, 2))[0]
        return value if low <= value <= high else anywhere

    def real(self) -> float:
        random = self.random
        special = random.choice(FLOATS) * random.choice((1, 1, -1))
        any_bits: float = struct.unpack("d", random.randbytes(8))[0]
        choices = (special, random.randint(-12, 12) / 4, random.uniform(-100, 100), any_bits)
        value = random.choices(choices, weights=(4, 3, 2, 1))[0]
        return math.nan if math.isnan(value) else value
