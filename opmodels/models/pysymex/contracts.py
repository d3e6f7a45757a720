"""The contract decorators of pysymex, which CPython does not check. Quantifiers and loop invariants are left out."""

from typing import Any

from _prim import assume, is_instance, note

from ...product._contracts import own
from ...product._contracts.base import Names, malformed
from ...product._contracts.clauses import Clause, clause_of_source, wanted_names
from ...product._contracts.core import Clauses, amend
from ...product._contracts.errors import PostconditionError
from ...product._contracts.own import assigns, pure
from ...product._contracts.shapes import shape_of

__all__ = ["And", "Implies", "Not", "Or", "assigns", "assumes", "ensures", "invariant", "pure", "requires"]


def And(*conditions: object) -> bool:  # noqa: N802
    return all(conditions)


def Or(*conditions: object) -> bool:  # noqa: N802
    return any(conditions)


def Not(condition: object) -> bool:  # noqa: N802
    return not condition


def Implies(left: object, right: object) -> bool:  # noqa: N802
    return not left or bool(right)


def requires(predicate: Any, message: str | None = None, *, severity: object = None) -> Any:
    return own.precondition(predicate, message, True)


def invariant(predicate: Any, message: str | None = None) -> Any:
    return own.class_invariant(predicate, message, True)


def assumes(predicate: Any, message: str | None = None) -> Any:
    """Take a condition for granted on every call, with no duty for the caller."""

    def add(contract: Clauses) -> None:
        clause = own.clause_of(predicate, contract.shape.names, contract.scope, PostconditionError, message, True)

        def take_for_granted(names: Names) -> None:
            note("assumption", f"what {contract.name}() assumes holds")
            blame = f"what {contract.name}() assumes cannot be evaluated"
            assume(clause.judge(lambda: clause.test(names), blame))  # The decorator asks for it.

        contract.on_entry += (take_for_granted,)

    return lambda function: amend(function, add)


def ensures(predicate: Any, message: str | None = None, *, severity: object = None) -> Any:
    """A function takes the result first, whatever it calls it. An expression has `result()` and `old(...)`."""

    def add(contract: Clauses) -> None:
        if is_instance(predicate, str):
            source = predicate.replace("result()", "result")
            clause = clause_of_source(source, contract.shape.names, contract.scope, PostconditionError, "old")
            clause.origin, clause.result_names = predicate, ("result",)
        else:
            clause = _result_first(predicate, contract)
        clause.message = message
        contract.ensures = (clause, *contract.ensures)

    return lambda function: amend(function, add)


def _result_first(predicate: Any, contract: Clauses) -> Clause:
    first = shape_of(predicate).positional[:1] if callable(predicate) else ()
    if not first:
        malformed(f"a postcondition of {contract.name}() must take the result first")
    others = wanted_names(predicate, (*first, *contract.shape.names))[1:]

    def condition(names: Names) -> Any:
        return predicate(names["__result__"], **{name: names[name] for name in others})

    clause = Clause(condition, others, predicate, PostconditionError)
    clause.result_names = ("__result__",)
    return clause
