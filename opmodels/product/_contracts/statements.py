"""ESBMC's contracts, which are statements in the body. The driver takes them out of the source and hands them over."""

from typing import Any

from _prim import function_info, host

from .clauses import Clause, Names, clause_of_source
from .core import Contract, amend, is_named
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

    def add(contract: Contract) -> None:
        contract.trusts_callers = is_enforced
        for kind, sources in statements:
            if kind == "assigns":
                restrict(contract, tuple(sources))
            elif kind == "requires":
                contract.requires += [clause_of_source(text, contract.scope, PreconditionError, {}) for text in sources]
            else:
                contract.ensures += [_postcondition(text, contract.scope) for text in sources]

    return amend(function, add)


def _postcondition(source: str, scope: Names) -> Clause:
    return clause_of_source(source, scope, PostconditionError, {}, "__ESBMC_old", ("__ESBMC_return_value",))
