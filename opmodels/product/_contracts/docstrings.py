"""PEP 316: `pre:`, `post:`, `raises:` and `inv:` in docstrings, in the dialect that CrossHair reads."""

from typing import Any

from _prim import function_info, get_attribute, instance_dict, is_instance

from .._harness.signatures import scope_of
from .clauses import Clause, Names, clause_of_source, copy_of_arguments, from_source, malformed
from .core import Contract, amend, inherit
from .errors import InvariantError, PostconditionError, PreconditionError
from .frames import restrict
from .invariants import add_invariant, guard_methods, invariants_of
from .own import allow

_KEYWORDS = ("pre", "post", "raises", "inv")
_HELPERS: Names = {
    "implies": lambda condition, then, otherwise=True: then if condition else otherwise,
    "forall": lambda items, test=bool: all(test(item) for item in items),
    "exists": lambda items, test=bool: any(test(item) for item in items),
}


def _heading(line: str) -> tuple[str, str | None, str] | None:
    """Split `post[a, b]: rest` into its keyword, what is in the brackets, and the rest."""
    head, colon, rest = line.strip().removeprefix(":").partition(":")
    keyword, bracket, mutable = head.partition("[")
    if not colon or keyword.rstrip() not in _KEYWORDS or (bracket and not mutable.rstrip().endswith("]")):
        return None
    return keyword.rstrip(), mutable.rstrip()[:-1] if bracket else None, rest.removeprefix(":").strip()


def _sections(docstring: object) -> list[tuple[str, str | None, list[str]]]:
    """List each section's keyword, its brackets and its expressions. One may span lines inside brackets."""
    if not is_instance(docstring, str) or not any(word in docstring for word in ("pre", "post", "inv")):  # type: ignore[operator]
        return []
    sections: list[tuple[str, str | None, list[str]]] = []
    block_indent = None
    for number, line in enumerate(str(docstring).splitlines()):
        # The first line has lost its indentation, and the compiler has removed what the others share.
        indent = len(line) - len(line.lstrip()) if number else -1
        expressions = sections[-1][2] if sections else []
        heading = _heading(line)
        if expressions and _is_open(expressions[-1]):
            expressions[-1] += "\n" + line
        elif heading is not None:
            sections.append((heading[0], heading[1], [heading[2]] if heading[2] else []))
            block_indent = None if heading[2] else indent
        elif block_indent is not None and line.strip() and indent > block_indent:
            expressions += [] if line.strip().startswith("#") else [line.strip()]
        elif line.strip() or expressions:
            block_indent = None
    # A lone `raises:` is ordinary documentation.
    return sections if any(section[0] != "raises" for section in sections) else []


def _is_open(expression: str) -> bool:
    depth, quote = 0, ""
    for character in expression:
        if quote:
            quote = "" if character == quote else quote
        elif character in "'\"":
            quote = character
        else:
            depth += (character in "([{") - (character in ")]}")
    return depth > 0 or expression.endswith("\\")


def with_docstring_contract(function: Any) -> Any:
    docstring = function_info(function)["doc"]
    sections = [section for section in _sections(docstring) if section[0] != "inv"]
    if not sections:
        return function

    def add(contract: Contract) -> None:
        contract.is_from_docstring = True
        for keyword, mutable, expressions in sections:
            if mutable is not None:
                restrict(contract, tuple([name.strip() for name in mutable.split(",") if name.strip()]))
            elif not expressions:
                malformed(f"`{keyword}:` in the docstring of {contract.name}() has no condition")
            for source in expressions:
                _add_clause(contract, keyword, source)
        for line in docstring.splitlines():
            if line.strip().startswith(":raises ") and ":" in line.strip()[1:]:
                _add_clause(contract, "raises", line.strip().removeprefix(":raises ").partition(":")[0])

    return amend(function, add)


def _add_clause(contract: Contract, keyword: str, source: str) -> None:
    if keyword == "pre":
        contract.requires.append(clause_of_source(source, contract.scope, PreconditionError, _HELPERS))
    elif keyword == "post":
        contract.ensures.append(_postcondition(source, contract.scope))
    else:
        # The classes may be defined after the function.
        contract.pending.append(lambda: allow(contract, _classes(source, contract)))


def _classes(source: str, contract: Contract) -> tuple[Any, ...]:
    try:
        return tuple(from_source(f"[{source}\n]", contract.scope, {})({}))
    except NameError as error:
        malformed(f"`raises: {source}` in the docstring of {contract.name}(): {error}")


def _postcondition(source: str, scope: Names) -> Clause:
    clause = clause_of_source(source, scope, PostconditionError, _HELPERS, result_names=("__return__", "_"))
    if "__old__" in source:
        clause.captures["__old__"] = copy_of_arguments
    return clause


def complete_classes(module: Any) -> None:
    """Apply the invariants and the inheritance of a module's classes, now that their decorators have run."""
    for cls in list(instance_dict(module).values()):
        if not is_instance(cls, type) or get_attribute(cls, "__module__", None) != module.__name__:
            continue
        sections = _sections(instance_dict(cls).get("__doc__"))
        for source in [source for section in sections if section[0] == "inv" for source in section[2]]:
            add_invariant(cls, clause_of_source(source, scope_of(cls).names, InvariantError, _HELPERS))
        inherit(cls, lambda contract: contract.is_from_docstring)
        if any(is_instance(clause.origin, str) for clause in invariants_of(cls)):
            guard_methods(cls)
