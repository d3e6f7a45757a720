"""The decorators of `verifypy`. A condition is a function that takes names, or an expression over them."""

from collections.abc import Callable
from typing import Any

from _prim import is_instance

from .._harness.signatures import scope_of
from .base import Names, malformed
from .clauses import Clause, clause_of_function, clause_of_source, copy_of_arguments
from .core import Clauses, amend
from .errors import InvariantError, PostconditionError, PreconditionError
from .frames import restrict
from .invariants import add_invariant

type Decorator = Callable[[Any], Any]


def clause_of(
    condition: Any, known: tuple[str, ...], scope: Names, error: Any, message: str | None, is_ghost: bool
) -> Clause:
    if is_instance(condition, str):
        clause = clause_of_source(condition, known, scope, error)
    else:
        clause = clause_of_function(condition, known, error)
    clause.message, clause.is_ghost = message, is_ghost
    return clause


def precondition(condition: Any, message: str | None, is_ghost: bool) -> Decorator:
    def add(contract: Clauses) -> None:
        clause = clause_of(condition, contract.shape.names, contract.scope, PreconditionError, message, is_ghost)
        contract.requires = (clause, *contract.requires)

    return lambda function: amend(function, add)


def class_invariant(condition: Any, message: str | None, is_ghost: bool) -> Decorator:
    def decorate(cls: Any) -> Any:
        if not is_instance(cls, type):
            malformed("an invariant must decorate a class")
        if is_instance(condition, str):
            clause = clause_of_source(condition, ("self",), scope_of(cls).names, InvariantError)
        else:
            clause = Clause(lambda names: condition(names["self"]), ("self",), condition, InvariantError)
        clause.message, clause.is_ghost = message, is_ghost
        add_invariant(cls, clause)
        return cls

    return decorate


def requires(condition: Any, message: str | None = None) -> Decorator:
    return precondition(condition, message, False)


def ensures(condition: Any, message: str | None = None) -> Decorator:
    def add(contract: Clauses) -> None:
        known = (*contract.shape.names, "result", "old")
        clause = clause_of(condition, known, contract.scope, PostconditionError, message, False)
        clause.result_names = ("result",)
        if "old" in clause.reads and "old" not in contract.shape.names:
            clause.captures["old"] = copy_of_arguments
        contract.ensures += (clause,)

    return lambda function: amend(function, add)


def invariant(condition: Any, message: str | None = None) -> Decorator:
    return class_invariant(condition, message, False)


def exception_classes(contract: Clauses, classes: tuple[Any, ...]) -> tuple[Any, ...]:
    for cls in classes:
        if not is_instance(cls, type) or not issubclass(cls, BaseException):
            malformed(f"{contract.name}() is allowed to raise {cls!r}, which is not an exception class")
    return classes


def raises(*classes: type[BaseException]) -> Decorator:
    def add(contract: Clauses) -> None:
        contract.allowed += (lambda: exception_classes(contract, classes),)

    return lambda function: amend(function, add)


def assigns(*locations: str) -> Decorator:
    return lambda function: amend(function, lambda contract: restrict(contract, locations))


def pure(function: Any) -> Any:
    return assigns()(function)
