"""What the contracts of every style share: how the harness finds them, and what they mean for its own call.

A precondition is assumed when the harness makes the call, and is the caller's duty otherwise.
"""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import (
    MISSING,
    assume,
    each,
    fail,
    function_info,
    get_attribute,
    get_slot,
    host,
    is_concrete,
    is_instance,
    note,
    set_slot,
    type_of,
    unsupported,
)

from .shapes import is_function, shape_of, written_function

type Names = dict[str, Any]


class _State:
    is_importing = True
    builds_inputs = False
    conditions = 0
    """How many conditions are being evaluated, one inside another."""


state = _State()
attached: list["Contract"] = []
"""Those that the import made, for `verify contracts` to account for."""


class Contract:
    """The contract that one wrapper checks around `function`. `assigns` is its frame, if it has one."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.written = written_function(function)
        is_written = is_function(self.written)
        self.info: Names = function_info(self.written) if is_written else {"globals": {}, "annotations": {}}
        self.name: str = get_attribute(self.written, "__qualname__", type_of(function).__name__)
        self.scope: Names = self.info["globals"]
        self.shape = shape_of(function)
        self.assigns: tuple[str, ...] | None = None
        self.is_entry = False
        self.is_replaced = is_written and is_named(self.info, host.replaced_contracts())

    def attach(self, wrapper: Any, superseded: "Contract | None" = None) -> Any:
        """Make the wrapper lead the harness to this contract. It must call `function` as it was called."""
        set_slot(wrapper, ".contract", self)
        set_slot(wrapper, ".transparent", True)
        if is_function(self.written):
            others = [other for other in get_slot(self.written, ".contracts", ()) if other is not superseded]
            set_slot(self.written, ".contracts", (*others, self))
            if state.is_importing and host.reads_contracts():
                attached.append(self)
        return wrapper

    def prepare(self) -> None:
        """Get ready for the harness's call."""

    def allows(self, error: BaseException) -> bool:
        """Tell whether the contract declares an exception."""
        return False

    def begin(self) -> bool:
        """Tell whether the call that begins is the harness's own. One that a condition makes is not."""
        if not self.is_entry or state.conditions:
            return False
        self.is_entry = False
        return True

    def assume_precondition(self, is_met: Callable[[], object]) -> None:
        try:
            holds, error = bool(is_met()), None
        except Exception as raised:
            holds, error = False, raised
        self.assume_outcome(holds, error)

    def assume_outcome(self, holds: bool, error: Exception | None) -> None:
        """Keep the inputs that meet the precondition. `error` is what evaluating it raised."""
        note("assumption", f"the inputs meet the precondition of {self.name}()")
        each(self._explain, error)
        assume(holds)  # The contract promises nothing about the other inputs.

    def _explain(self, error: Exception | None) -> None:
        if error is None:
            return
        subject = f"the precondition of {self.name}() raises"
        if is_instance(error, NameError):
            malformed(f"{subject} {describe_error(error)}")
        assumption = f"an input on which {subject} {type_of(error).__name__} does not meet it"
        note("assumption", assumption)
        fault = f"malformed contract: {subject} {describe_error(error)}, and no input meets it"
        host.tell_raising_precondition(assumption, fault)


class _Evaluating:
    """Stands around the conditions of a contract. With `blames`, what they raise is never a declared exception."""

    def __init__(self, blames: bool) -> None:
        self.blames = blames

    def __enter__(self) -> None:
        state.conditions += 1

    def __exit__(self, cls: object, error: BaseException | None, traceback: object) -> None:
        state.conditions -= 1
        # A callee may well reject its input with a class of the user's choice, and the caller declare that.
        if error is not None and (self.blames or is_instance(error, AssertionError)):
            breach(error)


demands = _Evaluating(False)
promises = _Evaluating(True)


def breach[E: BaseException](error: E) -> E:
    """Mark an exception as that of a broken contract, whatever its class."""
    set_slot(error, ".breach", True)
    return error


def report(error: BaseException, is_ghost: bool) -> NoReturn:
    """Raise the error of a broken contract. CPython never checks a *ghost* contract, so no handler may see that."""
    if is_ghost and not state.builds_inputs:
        fail(error)
    raise breach(error)


def malformed(problem: str) -> NoReturn:
    detail = "malformed contract: " + problem
    host.tell_contract_fault(detail)
    unsupported(detail)


def misuse(error: Exception) -> NoReturn:
    """Refuse a contract as its library does. Where contracts are what is verified, that is a diagnostic."""
    if host.reads_contracts():
        malformed(str(error))
    raise error


def describe_error(error: BaseException) -> str:
    has_text = len(error.args) == 1 and type_of(error.args[0]) is str and is_concrete(error.args[0])
    return type_of(error).__name__ + (f" ({error.args[0]})" if has_text else "")


def describe(condition: Any) -> str:
    if is_instance(condition, str):
        return str(condition)
    written = written_function(condition)
    if not is_function(written) or function_info(written)["origin"] == "model":
        return str(get_attribute(written, "__qualname__", "its condition"))
    info = function_info(written)
    return f"{host.source_line(info['file'], info['line'])} (line {info['line']})"


def is_named(info: Names, names: list[str]) -> bool:
    """Tell whether the names that a flag gives include the function that `info` describes."""
    return "*" in names or info["qualname"] in names or info["name"] in names


def contracts_around(member: Any, written: Any) -> tuple[Contract, ...]:
    """List the contracts that a call of `member` passes on its way to the function `written`.

    A stand-in that has no `__wrapped__` to follow keeps a function in the slot `.completes` that gives its callee.
    """
    found, is_reached = [], written is None
    while member is not None:
        is_reached = is_reached or member is written
        if get_slot(member, ".completes", None) is not None:
            member = get_slot(member, ".completes")()
            continue
        contract = get_slot(member, ".contract")
        if contract is not MISSING:
            found.append(contract)
        member = get_attribute(member, "__func__", None) or get_attribute(member, "__wrapped__", None)
    if not is_reached:
        # A decorator hides what it calls.
        found += [contract for contract in get_slot(written, ".contracts", ()) if contract not in found]
    return tuple(found)


def run_as_entry(contracts: tuple[Contract, ...], call: Callable[[], Any]) -> Any:
    """Make the harness's own call, for which the declared exceptions are no failure."""
    for contract in contracts:
        contract.is_entry = True
        contract.prepare()
    try:
        return call()
    except BaseException as error:
        if get_slot(error, ".breach", False) or not any([contract.allows(error) for contract in contracts]):
            raise
        return None
