"""Writes `opmodels/cpython-names.txt`, which tells the engine what CPython has where a model may lack it.

Run it on CPython 3.13 after adding a class or a module to the models. The rows are sorted, with tabs between cells:

    FAMILY.CLASS   FLAGS   ATTRIBUTES   FIELDS     `i` is immutable and `f` final. Fields belong to instances
    FAMILY         FUNCTIONS                       Those that CPython has in C

A family is a top-level module without leading underscores. An empty cell is `-`.
"""

import ast
import importlib
import re
import sys
import types
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

MODELS = Path(__file__).parent.parent / "opmodels/models"
TABLE = MODELS.parent / "cpython-names.txt"

IMMUTABLE, SUBCLASSABLE = 1 << 8, 1 << 10
# The engine and `type` serve these for every class.
UNIVERSAL = {f"__{name}__" for name in "annotations dict doc firstlineno module static_attributes weakref".split()}


def modelled_modules() -> list[str]:
    files = (path.relative_to(MODELS).with_suffix("") for path in MODELS.rglob("*.py"))
    names = {".".join(path.parts).removesuffix(".__init__") for path in files}
    return sorted(name for name in names if name == "__future__" or not re.search(r"(^|\.)_", name))


def standard_modules() -> list[str]:
    return [name for name in modelled_modules() if name.partition(".")[0] in sys.stdlib_module_names]


def family(module: str) -> str:
    name = module.partition(".")[0].lstrip("_")
    return {"types": "builtins", "weakrefset": "weakref"}.get(name, name)


def descendants(cls: type) -> set[type]:
    return {cls}.union(*map(descendants, type.__subclasses__(cls)))


def cell(names: set[str]) -> str:
    return " ".join(sorted(names)) or "-"


def class_rows(families: set[str], defined: set[str]) -> Iterator[str]:
    by_key = defaultdict(list)
    for cls in descendants(object):
        module = cls.__module__
        if isinstance(module, str) and family(module) in families and cls.__name__ in defined:
            by_key[f"{family(module)}.{cls.__name__}"].append(cls)
    listed = {cls for classes in by_key.values() for cls in classes}
    for key, classes in by_key.items():
        attributes: set[str] = set()
        fields: set[str] = set()
        for cls in classes:
            # A model need not have CPython's bases, unless they are builtins.
            covered = {base for base in cls.__mro__[1:] if base in listed and base.__module__ == "builtins"}
            attributes |= {"__members__"} & set(dir(cls))
            for base in set(cls.__mro__) - covered:
                attributes |= set(vars(base))
                fields |= set(vars(base).get("__static_attributes__", ()))
        flags = "i" * all(cls.__flags__ & IMMUTABLE for cls in classes)
        flags += "f" * (not any(cls.__flags__ & SUBCLASSABLE for cls in classes))
        yield "\t".join([key, flags or "-", cell(attributes - UNIVERSAL), cell(fields - attributes - UNIVERSAL)])


def function_rows(modules: list[types.ModuleType], defined: set[str]) -> list[str]:
    native = defaultdict(set)
    for module in modules:
        for name, value in vars(module).items():
            if isinstance(value, types.BuiltinFunctionType) and name in defined:
                native[family(module.__name__)].add(name)
    return [f"{name}\t{cell(functions)}" for name, functions in native.items() if name != "builtins"]


def main() -> None:
    nodes = [node for path in MODELS.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    defined = {node.name for node in nodes if isinstance(node, (ast.ClassDef, ast.FunctionDef))}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    with warnings.catch_warnings(action="ignore"):
        modules = [importlib.import_module(name) for name in standard_modules()]
    families = {family(path.stem) for path in MODELS.iterdir()} & {family(name) for name in sys.stdlib_module_names}
    rows = [*class_rows(families, defined), *function_rows(modules, defined)]
    TABLE.write_text("".join(row + "\n" for row in sorted(rows)), encoding="utf-8")


if __name__ == "__main__":
    main()
