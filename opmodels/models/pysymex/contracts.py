"""The contract decorators of pysymex. Its quantifiers and loop invariants are not modelled."""

from typing import Any

from _prim import assume, function_info, is_instance, note

from ...product._contracts import own
from ...product._contracts.clauses import Clause, Names, clause_of_source, malformed, wanted_names
from ...product._contracts.core import Contract, amend
from ...product._contracts.errors import PostconditionError
from ...product._contracts.own import assigns, invariant, pure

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
    return own.requires(predicate, message)


def assumes(predicate: Any, message: str | None = None) -> Any:
    """Take a condition for granted on every call, with no duty for the caller."""

    def add(contract: Contract) -> None:
        clause = own.clause_of(predicate, contract.parameters, contract.scope, PostconditionError, message)

        def take_for_granted(names: Names) -> None:
            note("assumption", f"what {contract.name}() assumes holds")
            assume(clause.test(names))  # The decorator asks for it.

        contract.captures[f".assumed{len(contract.captures)}"] = take_for_granted

    return lambda function: amend(function, add)


def ensures(predicate: Any, message: str | None = None, *, severity: object = None) -> Any:
    """A function takes the result first, whatever it calls it. An expression has `result()` and `old(...)`."""

    def add(contract: Contract) -> None:
        if is_instance(predicate, str):
            source = predicate.replace("result()", "result")
            clause = clause_of_source(source, contract.scope, PostconditionError, {}, "old", ("result",))
            clause.origin, clause.message = predicate, message
        else:
            clause = Clause(_result_first(predicate, contract), predicate, PostconditionError, message)
        contract.ensures.insert(0, clause)

    return lambda function: amend(function, add)


def _result_first(predicate: Any, contract: Contract) -> Any:
    first = function_info(predicate).get("positional", ())[:1] if callable(predicate) else ()
    if not first:
        malformed(f"a postcondition of {contract.name}() must take the result first")
    others = wanted_names(predicate, (*first, *contract.parameters))[1:]
    return lambda names: predicate(names["__result__"], **{name: names[name] for name in others})
