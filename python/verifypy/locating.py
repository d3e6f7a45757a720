"""Finds the file and the name by which `verify` reaches an object of this process."""

import ast
import inspect
import os
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .command import VerifyError

Address = tuple[str, str]
"""A file, and a dotted name in it."""

_DEEPEST = 4


def locate(target: object) -> tuple[list[Address], list[str]]:
    """List the names that stand for an object, and what they leave open.

    `Square.area` is the very object that `Shape.area` is, so a method has a name for each class that inherits it.
    """
    receiver = target.__self__ if inspect.ismethod(target) else None
    member = getattr(target, "__func__", target) if receiver is not None else target
    written = _written(member)
    if written is None and not isinstance(member, type):
        raise TypeError(f"expected a function written in Python, not {target!r}")
    label = getattr(written or member, "__qualname__", repr(target))
    if receiver is not None:
        owners = [receiver if isinstance(receiver, type) else type(receiver)]
        assumptions = [] if owners[0] is receiver else [f"`self` is any {owners[0].__name__}, not the given one"]
    else:
        home, path = _find(member, written, label)
        if len(path) == 1 or isinstance(member, type) or isinstance(_static(home, path), staticmethod):
            return [(_checked_file(home, path, written), ".".join(path))], []
        owners, assumptions = with_heirs(_follow(home, path[:-1])), []
    addresses = []
    for owner in dict.fromkeys(owners):
        names = [name for name in dir(owner) if _is(inspect.getattr_static(owner, name, None), member)]
        if names and (owner is owners[0] or not inspect.isabstract(owner)):
            if "<" in owner.__qualname__ and owner is not owners[0]:
                assumptions.append(f"`self` is no {owner.__name__}, which cannot be imported from a file")
                continue
            home, path = _find(owner, None, label)
            path.append(min(names, key=lambda name: name != getattr(written, "__name__", None)))
            addresses.append((_checked_file(home, path, written), ".".join(path)))
    if not addresses:
        raise _unreachable(label)
    return addresses, assumptions


def _unreachable(label: str) -> VerifyError:
    return VerifyError(f"`{label}` cannot be imported from a file; define it at the top level of a module or a class")


def _written(member: Any) -> FunctionType | None:
    for part in ("fget", "func", "__func__"):
        member = getattr(member, part, member) if not isinstance(member, type | FunctionType) else member
    member = member if isinstance(member, type) else inspect.unwrap(member)
    return member if inspect.isfunction(member) else None


def _is(found: object, member: object) -> bool:
    return found is member or (isinstance(found, staticmethod | classmethod) and found.__func__ is member)


def with_heirs(cls: type) -> list[type]:
    subclasses: list[type] = type.__subclasses__(cls)
    return [cls, *(heir for subclass in subclasses for heir in with_heirs(subclass))]


def _follow(holder: Any, path: list[str]) -> Any:
    for name in path:
        holder = vars(holder)[name]
    return holder


def _static(home: ModuleType, path: list[str]) -> object:
    return inspect.getattr_static(_follow(home, path[:-1]), path[-1])


def _find(member: object, written: FunctionType | None, label: str) -> tuple[ModuleType, list[str]]:
    """Look where it was written first. A decorator may have been applied to it in any other module."""
    first = sys.modules.get(getattr(written or member, "__module__", ""))
    for module in [first, *sys.modules.values()]:
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if module is not None and isinstance(file, str) and file.endswith(".py") and os.path.isfile(file):
            paths = list(_paths(module, member, module.__name__, _DEEPEST))
            if paths:
                return module, min(paths, key=lambda path: ".".join(path) != label)
    raise _unreachable(label)


def _paths(holder: object, member: object, module: str, depth: int) -> Iterator[list[str]]:
    for name, value in list(vars(holder).items()):
        if _is(value, member):
            yield [name]
        elif depth and issubclass(type(value), type) and any(base.__module__ == module for base in value.__mro__):
            yield from ([name, *path] for path in _paths(value, member, module, depth - 1))


def _checked_file(home: ModuleType, path: list[str], written: FunctionType | None) -> str:
    """Refuse an object that importing the file afresh would not give."""
    file = str(home.__file__)
    if written is not None and type(written.__globals__.get("__loader__")) is SourceFileLoader:
        code = written.__code__
        if os.path.isfile(code.co_filename) and code not in _codes(_compiled(code.co_filename, 0)):
            raise VerifyError(f"{code.co_filename} has changed since `{written.__qualname__}` was imported from it")
    definition = _sole_definition(_compiled(file, ast.PyCF_ONLY_AST), path)
    if definition is not None and written is not None:
        is_there = written.__globals__ is vars(home) and written.__code__.co_firstlineno == definition.lineno
        if not is_there or not _is(_static(home, path), written):
            raise VerifyError(f"`{'.'.join(path)}` was replaced after {file} was imported, so its source is unknown")
    return file


def _compiled(file: str, flags: int) -> Any:
    try:
        with open(file, "rb") as source:
            return compile(source.read(), file, "exec", flags, dont_inherit=True)
    except (OSError, SyntaxError, ValueError) as error:
        raise VerifyError(f"cannot read {file}: {error}") from error


def _codes(code: CodeType) -> list[CodeType]:
    return [code, *(inner for item in code.co_consts if isinstance(item, CodeType) for inner in _codes(item))]


def _sole_definition(module: ast.Module, path: list[str]) -> ast.stmt | None:
    """Give the plain `def` of a module-level name, if nothing else in the file could bind that."""
    if len(path) != 1:
        return None
    nodes = list(ast.walk(module))
    definitions = [node for node in nodes if getattr(node, "name", None) == path[0]]
    is_rebound = any(
        (isinstance(node, ast.Name) and node.id == path[0] and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.alias) and (node.name == "*" or node.asname == path[0]))
        for node in nodes
    )
    if is_rebound or len(definitions) != 1 or definitions[0] not in module.body:
        return None
    [found] = definitions
    return found if isinstance(found, ast.FunctionDef | ast.AsyncFunctionDef) and not found.decorator_list else None
