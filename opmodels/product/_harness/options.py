"""Turns on the checks that flags ask for, before any of the user's code runs."""

from typing import Any

from _prim import fail, host, on_arithmetic, on_definition, type_of

from .._contracts.docstrings import with_docstring_contract
from .._contracts.statements import with_statement_contract

_INFINITY = float("inf")
_READS_CONTRACTS: bool = host.reads_contracts()
_CHECKS_OVERFLOW: bool = host.checks_overflow()
_CHECKS_NAN: bool = host.checks_nan()
_BITS: int = host.overflow_bits()


def install() -> None:
    if _READS_CONTRACTS or host.enforced_contracts() or host.replaced_contracts():
        on_definition(_with_contracts)
    if _CHECKS_OVERFLOW or _CHECKS_NAN:
        on_arithmetic(_check_arithmetic)


def _with_contracts(function: Any) -> Any:
    checked = with_statement_contract(function, _READS_CONTRACTS)
    return with_docstring_contract(function) if checked is function and _READS_CONTRACTS else checked


def _check_arithmetic(result: Any, left: Any, right: Any) -> None:
    if type_of(result) is int:
        if _CHECKS_OVERFLOW and not -(1 << (_BITS - 1)) <= result < 1 << (_BITS - 1):
            fail(OverflowError(f"the result does not fit a signed {_BITS}-bit int (--overflow-check)"))
    elif type_of(result) is float:
        if _CHECKS_NAN and result != result:
            fail(FloatingPointError("the result is NaN (--nan-check)"))
        if _CHECKS_OVERFLOW and _is_infinite(result) and not _is_infinite(left) and not _is_infinite(right):
            fail(OverflowError("finite floats give an infinite result (--overflow-check)"))


def _is_infinite(value: Any) -> bool:
    return type_of(value) is float and abs(value) == _INFINITY
