"""The contracts of icontract, with its exceptions. Messages do not list the values involved."""

import enum
from typing import Any

from _prim import MISSING, get_slot, is_instance, type_of

from ..product._contracts.clauses import Clause, Names, Values, by_name, malformed, parameter_names
from ..product._contracts.core import CALL, Contract, amend, inherit
from ..product._contracts.invariants import add_invariant, check, guard_methods, invariants_of
from .abc import ABCMeta

SLOW = False


class ViolationError(AssertionError):
    pass


class InvariantCheckEvent(enum.Flag):
    CALL = 1
    SETATTR = 2
    ALL = 3


def _with_extras(names: Names) -> Names:
    arguments, keywords = names.get(CALL, ((), {}))
    extras = {"_ARGS": arguments, "_KWARGS": keywords}
    if "__result__" in names:
        extras |= {"result": names["__result__"], "OLD": Values(names["__captured__"])}
    return names | extras


def _clause(condition: Any, known: tuple[str, ...], description: str | None, error: Any) -> Clause:
    test = by_name(condition, known)
    make: Any = ViolationError if error is None else error
    if is_instance(error, BaseException):
        make = lambda message, names: error  # noqa: E731
    elif type_of(error).__name__ == "function":
        build = by_name(error, known)
        make = lambda message, names: build(_with_extras(names))  # noqa: E731
    return Clause(lambda names: test(_with_extras(names)), condition, make, description)


def require(
    condition: Any, description: str | None = None, a_repr: object = None, enabled: bool = True, error: Any = None
) -> Any:
    def add(contract: Contract) -> None:
        contract.requires.append(_clause(condition, (*contract.parameters, "_ARGS", "_KWARGS"), description, error))

    return lambda function: amend(function, add) if enabled else function


def ensure(
    condition: Any, description: str | None = None, a_repr: object = None, enabled: bool = True, error: Any = None
) -> Any:
    def add(contract: Contract) -> None:
        known = (*contract.parameters, "_ARGS", "_KWARGS", "result", "OLD")
        contract.ensures.append(_clause(condition, known, description, error))

    return lambda function: amend(function, add) if enabled else function


def snapshot(capture: Any, name: str | None = None, enabled: bool = True) -> Any:
    def add(contract: Contract) -> None:
        evaluate = by_name(capture, contract.parameters)
        if name is None and len(parameter_names(capture)) != 1:
            malformed(f"a snapshot of {contract.name}() that does not take exactly one parameter needs a name")
        if not contract.ensures:
            malformed(f"a snapshot of {contract.name}() must stand above a postcondition")
        contract.captures[name or parameter_names(capture)[0]] = evaluate

    return lambda function: amend(function, add) if enabled else function


def invariant(
    condition: Any,
    description: str | None = None,
    a_repr: object = None,
    enabled: bool = True,
    error: Any = None,
    check_on: Any = MISSING,
) -> Any:
    def decorate(cls: Any) -> Any:
        add_invariant(cls, _clause(condition, ("self",), description, error))
        if check_on is not MISSING and InvariantCheckEvent.SETATTR in check_on:
            _check_assignments(cls)
        return guard_methods(cls, check_on is MISSING or InvariantCheckEvent.CALL in check_on)

    return lambda cls: decorate(cls) if enabled else cls


def _check_assignments(cls: Any) -> None:
    assign = cls.__setattr__

    def __setattr__(self: Any, name: str, value: object) -> None:  # noqa: N807
        assign(self, name, value)
        if not get_slot(self, ".busy", False):
            check(self, f"after setting `{name}`")

    cls.__setattr__ = __setattr__


class DBCMeta(ABCMeta):
    """Passes contracts and invariants on to subclasses."""

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **keywords: Any) -> None:
        inherit(cls)
        if invariants_of(cls):
            guard_methods(cls)


class DBC(metaclass=DBCMeta):
    pass
