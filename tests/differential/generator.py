"""Generates seeded programs from the typed grammar in `grammar/`.

A grammar file is a list of sections, and the files' sections of one name add up:

    [int]             expressions of a type, one a line
    [int literal]     its leaves
    [int variables]   one line of names, then the domains that they may have as parameters
    [statement]       statements, set apart by blank lines; `[loop statement]` only appear in loops
    [define _name]    alternatives for a definition that goes before any program that uses the name

In a production, `$int` is an expression, `$=int` a variable, and `$block` a few statements. `$int<i,c>` also brings the
names `i` and `c` into scope, typed by `BOUND`; `<loop>` enters a loop and `<def>` a function. `$nonlocal` shares the
variables with a nested function, and `$level` is a digit that keeps a name from those of enclosing blocks.
Backticks hold alternatives set apart by `;`. A leading `3*` is a weight.

Productions avoid what CPython leaves to chance: set order, identity of numbers and texts, and finalisers.
"""

import ast
import re
import textwrap
import warnings
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from . import cases
from .cases import Case

AREAS = ("core", "floats", "text", "containers", "objects", "control")
BOUND = {"i": "int", "j": "int", "c": "str", "v": "any", "o": "node"}
HOLE = re.compile(r"\$(=?)([a-z]+)(?:<([a-z,]+)>)?")
HELPER = re.compile(r"\b_[A-Za-z]")
MOST_PARAMETERS = 5

type Grammar = dict[str, list[str]]


def generate(seed: int, areas: list[str]) -> Case:
    random = Random(seed)
    others = [area for area in areas if area != "core"]
    chosen = random.sample(others, min(len(others), random.randint(1, 3)))
    grammar = load(("core", *sorted(chosen, key=AREAS.index)))
    while True:
        source = Builder(grammar, random).program()
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source, "generated", "exec")
        except SyntaxError:
            # Productions do not know every context: a `return` cannot stand in `except*`, for one.
            continue
        return replace(cases.from_source(ast.unparse(ast.parse(source)), "generated")[0], name=f"seed-{seed}")


@cache
def load(areas: tuple[str, ...]) -> Grammar:
    """Read the areas' files, keeping the productions whose holes those areas can fill."""
    grammar: Grammar = {}
    for area in areas:
        text = (Path(__file__).parent / "grammar" / f"{area}.txt").read_text(encoding="utf-8")
        _, *parts = re.split(r"^\[([\w ]+)\]\n", text, flags=re.MULTILINE)
        for name, body in zip(parts[::2], parts[1::2], strict=True):
            is_block = name.endswith("statement") or name.startswith("define ")
            for entry in body.strip().split("\n\n" if is_block else "\n"):
                weight = re.match(r"(\d+)\*", entry)
                copies = [entry[weight.end() :]] * int(weight[1]) if weight else [entry]
                grammar.setdefault(name, []).extend(copies)
    known = {"block", "level", "nonlocal", *(name.split()[0] for name in grammar)}
    return {
        name: [entry for entry in entries if all(hole[2] in known for hole in HOLE.finditer(entry))]
        for name, entries in grammar.items()
    }


@dataclass(frozen=True)
class Scope:
    depth: int = 2
    """How much deeper expressions may nest."""
    nesting: int = 2
    """How much deeper blocks may nest."""
    bound: frozenset[str] = frozenset()
    in_loop: bool = False
    has_variables: bool = True

    def entered(self, names: list[str]) -> "Scope":
        in_loop = "loop" in names or (self.in_loop and "def" not in names)
        return replace(self, bound=self.bound | (BOUND.keys() & names), in_loop=in_loop)


class Builder:
    def __init__(self, grammar: Grammar, random: Random) -> None:
        self.grammar = grammar
        self.random = random
        self.variables: dict[str, str] = {}
        """The type of each variable used so far."""

    def program(self) -> str:
        body = "\n".join(self.statement(Scope()) for _ in range(self.random.randint(2, 5)))
        parameters, setup = self.declarations()
        names = ", ".join(self.variables)
        body = body.replace("$nonlocal", f"nonlocal {names}" if names else "pass")
        lines = "\n".join((*setup, body, f"return [{names}]"))
        function = f"def check({', '.join(parameters)}):\n{textwrap.indent(lines, '    ')}"
        return "\n".join((*self.definitions(function), function))

    def declarations(self) -> tuple[list[str], list[str]]:
        """Make each variable a parameter, an alias of another, or a literal."""
        parameters: list[str] = []
        setup = []
        names = list(self.variables)
        self.random.shuffle(names)
        names.sort(key=lambda name: len(self.grammar[f"{self.variables[name]} variables"]) == 1)
        for index, name in enumerate(names):
            kind = self.variables[name]
            domains = self.grammar[f"{kind} variables"][1:]
            twins = [other for other in names[:index] if self.variables[other] == kind]
            if twins and self.random.random() < 0.2:
                setup.append(f"{name} = {self.random.choice(twins)}")
            elif domains and len(parameters) < MOST_PARAMETERS and self.random.random() < 0.9:
                parameters.append(f"{name}: {self.random.choice(domains)}")
            else:
                setup.append(f"{name} = {self.literal(kind, Scope(depth=0, has_variables=False))}")
        return parameters, setup

    def definitions(self, text: str) -> list[str]:
        """Define the helpers that `text` needs. A helper may use those that come before it in the grammar."""
        found: list[str] = []
        for section in reversed(self.grammar):
            kind, _, name = section.partition(" ")
            if kind == "define" and re.search(rf"\b{name}\b", text):
                found.insert(0, self.definition(self.random.choice(self.grammar[section])))
                text += f"\n{found[0]}"
        return found

    def definition(self, production: str) -> str:
        """Fill a helper's holes without calls of helpers, which could recurse for ever."""
        while True:
            text = self.expand(production, Scope(depth=1, nesting=0, has_variables=False))
            if len(HELPER.findall(text)) <= len(HELPER.findall(production)) and "math." not in text:
                return text

    def statement(self, scope: Scope) -> str:
        choices = self.grammar["statement"]
        if scope.in_loop and self.random.random() < 0.2:
            choices = self.grammar["loop statement"]
        is_compound = self.random.random() < 0.25 * scope.nesting
        choices = [choice for choice in choices if ("$block" in choice) == is_compound] or choices
        text = self.expand(self.random.choice(choices), scope)
        if self.random.random() < 0.3:
            return f"try:\n{textwrap.indent(text, '    ')}\nexcept Exception as error:\n    observe(type(error))"
        return text

    def expression(self, kind: str, scope: Scope) -> str:
        if kind in self.grammar and self.random.random() < 0.3 * scope.depth + 0.05 * bool(scope.depth):
            return self.expand(self.random.choice(self.grammar[kind]), replace(scope, depth=scope.depth - 1))
        bound = sorted(name for name in scope.bound if BOUND[name] == kind)
        if bound and self.random.random() < 0.6:
            return self.random.choice(bound)
        if scope.has_variables and f"{kind} variables" in self.grammar and self.random.random() < 0.75:
            return self.variable(kind)
        return self.literal(kind, scope)

    def literal(self, kind: str, scope: Scope) -> str:
        return self.expand(self.random.choice(self.grammar[f"{kind} literal"]), replace(scope, depth=0))

    def variable(self, kind: str) -> str:
        name = self.random.choice(self.grammar[f"{kind} variables"][0].split())
        self.variables[name] = kind
        return name

    def expand(self, production: str, scope: Scope) -> str:
        production = re.sub(r"`([^`]*)`", lambda found: self.random.choice(found[1].split(";")), production)

        def fill(hole: re.Match[str]) -> str:
            inner = scope.entered((hole[3] or "").split(","))
            if hole[2] == "nonlocal":
                return hole[0]
            if hole[2] == "level":
                return str(2 - scope.nesting)
            if hole[2] == "block":
                indent = production[: hole.start()].rpartition("\n")[2]
                inner = replace(inner, nesting=inner.nesting - 1)
                statements = [self.statement(inner) for _ in range(self.random.choice((1, 1, 2)))]
                return "\n".join(statements).replace("\n", f"\n{indent}")
            if hole[1] and scope.has_variables:
                return self.variable(hole[2])
            return f"({self.expression(hole[2], inner)})"

        return HOLE.sub(fill, production)
