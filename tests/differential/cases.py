"""A case is one typed function with the definitions around it. This turns it into a program that observes it."""

import ast
import copy
from dataclasses import dataclass, replace
from pathlib import Path

from . import domains
from .domains import Domain


@dataclass(frozen=True)
class Case:
    name: str
    module: ast.Module
    """Shared definitions, and last the function under test."""
    domains: tuple[Domain, ...]

    @property
    def source(self) -> str:
        return ast.unparse(self.module)

    def pinned(self, position: int, value: object) -> "Case":
        """Make one argument a constant, since models take other paths on concrete operands."""
        changed = list(self.domains)
        changed[position] = ("constant", value)
        return replace(self, domains=tuple(changed))

    def with_choices(self) -> "Case":
        return replace(self, domains=tuple(domains.as_choice(domain) for domain in self.domains))

    def program(self, messages: bool) -> str:
        *shared, function = self.module.body
        assert isinstance(function, ast.FunctionDef)
        bare = copy.copy(function)
        bare.args = copy.copy(function.args)
        bare.args.args = [ast.arg(parameter.arg) for parameter in function.args.args]
        source = ast.unparse(ast.Module([*shared, bare], []))
        call = f"_run_probe({function.name}, {self.domains!a}, {messages})"
        return f"from probe import observe, run as _run_probe\n{source}\n{call}\n"


def from_source(source: str, prefix: str) -> list[Case]:
    """Make a case of each top-level function whose name has no leading underscore."""
    body = ast.parse(source, prefix).body
    functions = [node for node in body if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")]
    shared = [node for node in body if node not in functions]
    return [
        Case(f"{prefix}:{function.name}", ast.Module([*shared, function], []), domains_of(function, prefix))
        for function in functions
    ]


def domains_of(function: ast.FunctionDef, prefix: str) -> tuple[Domain, ...]:
    annotations = [parameter.annotation for parameter in function.args.args]
    if None in annotations:
        raise ValueError(f"{prefix}:{function.name} has a parameter with no annotation")
    return tuple(domains.parse(annotation) for annotation in annotations if annotation)


def from_paths(paths: list[Path]) -> list[Case]:
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return [case for file in files for case in from_source(file.read_text(encoding="utf-8"), file.stem)]
