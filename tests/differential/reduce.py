"""Shrinks a failing case by deleting statements and hoisting parts, while it fails on the same level."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from .compare import Comparer, Fault, Result

MOST_ATTEMPTS = 400


def reduce(fault: Fault, comparer: Comparer) -> Fault:
    fault = replace(fault, case=replace(fault.case, module=ast.parse(fault.case.source)))
    module = fault.case.module
    levels = str(fault.level) if fault.level else comparer.levels
    attempts = 0

    def still_fails() -> bool:
        nonlocal fault, attempts
        attempts += 1
        if attempts > MOST_ATTEMPTS:
            return False
        result = Result()
        try:
            comparer.compare(fault.case, fault.samples, levels, result)
        except (SyntaxError, ValueError):
            return False
        same = [found for found in result.faults if found.level == fault.level]
        if same:
            fault = same[0]
        return bool(same)

    def shrink_block(block: list[ast.stmt], keep_last: bool) -> None:
        index = len(block) - 1 - keep_last
        while index >= 0:
            before = block[:]
            for statements in statement_replacements(block[index]):
                block[index : index + 1] = statements
                if not block:
                    block.append(ast.Pass())
                if still_fails():
                    index += len(statements)
                    break
                block[:] = before
            index -= 1

    def shrink_expressions(node: ast.AST) -> None:
        for name, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            for index, child in enumerate(children):
                if not is_value(child) or name in ("annotation", "func") or isinstance(node, ast.JoinedStr):
                    continue
                for candidate in (*operands(child), child):
                    children[index] = candidate
                    setattr(node, name, children if isinstance(value, list) else candidate)
                    if candidate is child or still_fails():
                        break
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.arguments | ast.pattern):
                shrink_expressions(child)

    def shrink_statements(node: ast.AST) -> None:
        for block in blocks(node):
            shrink_block(block, keep_last=node is module)
        for child in reversed(list(ast.iter_child_nodes(node))):
            shrink_statements(child)

    shrink_statements(module)
    shrink_expressions(module.body[-1])
    shrink_statements(module)
    return fault


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for name in ("body", "orelse", "finalbody"):
        block = getattr(node, name, None)
        if isinstance(block, list) and block:
            yield block


def statement_replacements(statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    if isinstance(statement, ast.Pass):
        return
    yield []
    if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield from blocks(statement)


def is_value(node: object) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return isinstance(node, ast.expr) and is_read and not isinstance(node, ast.Starred | ast.Slice)


def operands(node: ast.expr) -> list[ast.AST]:
    function = node.func if isinstance(node, ast.Call) else None
    receiver = [function.value] if isinstance(function, ast.Attribute) else []
    children = (child for child in ast.iter_child_nodes(node) if child is not function)
    return [*receiver, *(child for child in children if is_value(child) and not isinstance(child, ast.FormattedValue))]
