"""ESBMC's contracts, which are statements in the body. The driver takes them out of the source and hands them over."""

from typing import Any

from _prim import function_info, host

from .base import is_named
from .clauses import clause_of_source
from .core import Clauses, amend
from .errors import PostconditionError, PreconditionError
from .frames import restrict


def with_statement_contract(function: Any, is_wanted: bool) -> Any:
    """Without `is_wanted`, only a function that a flag names gets its contract."""
    info = function_info(function)
    statements = host.contract_statements(info["file"], info["line"])
    if not statements:
        return function
    is_enforced = is_named(info, host.enforced_contracts())
    if not (is_wanted or is_enforced or is_named(info, host.replaced_contracts())):
        return function

    def add(contract: Clauses) -> None:
        contract.trusts_callers = is_enforced
        for kind, sources in statements:
            if kind == "assigns":
                restrict(contract, tuple(sources))
            else:
                for source in sources:
                    _add_clause(contract, kind, source)

    return amend(function, add)


def _add_clause(contract: Clauses, kind: str, source: str) -> None:
    known, scope = contract.shape.names, contract.scope
    if kind == "requires":
        contract.requires += (clause_of_source(source, known, scope, PreconditionError),)
    else:
        clause = clause_of_source(source, known, scope, PostconditionError, "__ESBMC_old")
        clause.result_names = ("__ESBMC_return_value",)
        contract.ensures += (clause,)
