"""The decorators of `verifypy`. A condition is a function that takes names, or an expression over them."""

from collections.abc import Callable
from typing import Any

from _prim import is_instance

from .._harness.signatures import scope_of
from .clauses import Clause, Names, by_name, clause_of_source, copy_of_arguments, malformed, wanted_names
from .core import Contract, amend
from .errors import InvariantError, PostconditionError, PreconditionError
from .frames import restrict
from .invariants import add_invariant, guard_methods

type Decorator = Callable[[Any], Any]


def clause_of(
    condition: Any,
    known: tuple[str, ...],
    scope: Names,
    error: Any,
    message: str | None,
    result_names: tuple[str, ...] = (),
) -> Clause:
    if is_instance(condition, str):
        clause = clause_of_source(condition, scope, error, {}, result_names=result_names)
        clause.message = message
        return clause
    return Clause(by_name(condition, known), condition, error, message, result_names)


def requires(condition: Any, message: str | None = None) -> Decorator:
    def add(contract: Contract) -> None:
        contract.requires.insert(
            0, clause_of(condition, contract.parameters, contract.scope, PreconditionError, message)
        )

    return lambda function: amend(function, add)


def ensures(condition: Any, message: str | None = None) -> Decorator:
    def add(contract: Contract) -> None:
        known = (*contract.parameters, "result", "old")
        clause = clause_of(condition, known, contract.scope, PostconditionError, message, result_names=("result",))
        mentioned = condition if is_instance(condition, str) else wanted_names(condition, known)
        if "old" in mentioned and "old" not in contract.parameters:
            clause.captures["old"] = copy_of_arguments
        contract.ensures.insert(0, clause)

    return lambda function: amend(function, add)


def invariant(condition: Any, message: str | None = None) -> Decorator:
    def decorate(cls: Any) -> Any:
        if is_instance(condition, str):
            clause = clause_of(condition, ("self",), scope_of(cls).names, InvariantError, message)
        else:
            clause = Clause(lambda names: condition(names["self"]), condition, InvariantError, message)
        add_invariant(cls, clause)
        return guard_methods(cls)

    return decorate


def allow(contract: Contract, classes: tuple[Any, ...]) -> None:
    for cls in classes:
        if not is_instance(cls, type) or not issubclass(cls, BaseException):
            malformed(f"{contract.name}() is allowed to raise {cls!r}, which is not an exception class")
    contract.allowed += classes


def raises(*classes: type[BaseException]) -> Decorator:
    return lambda function: amend(function, lambda contract: allow(contract, classes))


def assigns(*locations: str) -> Decorator:
    return lambda function: amend(function, lambda contract: restrict(contract, locations))


def pure(function: Any) -> Any:
    return assigns()(function)
