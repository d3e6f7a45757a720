"""Checks a function's contract around each call.

A precondition is assumed when the harness makes the call, and is the caller's duty otherwise.
"""

from collections.abc import Callable, Iterator
from typing import Any

from _prim import MISSING, assume, function_info, get_attribute, get_slot, host, instance_dict, note, set_slot, type_of

from .clauses import Clause, Names, malformed, parameter_names
from .replacement import stand_in

CALL = "__call__"
"""The name under which a clause finds the positional and keyword arguments as they were passed."""


class Contract:
    """Each guard takes the names on entry, and returns what to call on exit with the exception or `None`.

    `pending` completes the contract once its module has been imported.
    """

    def __init__(self, function: Any, written: Any) -> None:
        self.function = function
        self.written = written
        self.info = function_info(written)
        self.name: str = self.info["qualname"]
        self.parameters = parameter_names(written)
        self.scope: Names = self.info["globals"]
        self.requires: list[Clause] = []
        self.ensures: list[Clause] = []
        self.captures: dict[str, Callable[[Names], object]] = {}
        self.guards: list[Callable[[Names], Callable[[BaseException | None], None]]] = []
        self.allowed: tuple[type[BaseException], ...] = ()
        self.assigns: tuple[str, ...] | None = None
        self.inherited: list[Contract] = []
        self.pending: list[Callable[[], None]] = []
        self.is_from_docstring = False
        self.checks_each_item = False
        self.trusts_callers = False
        self.is_entry = False
        self.is_checking = False

    def bind(self, arguments: tuple[Any, ...], keywords: Names) -> Names | None:
        """Name the arguments of a call, or give `None` when they do not fit."""
        info = self.info
        positional = info["positional"]
        names = dict(zip(positional[::-1], info["defaults"][::-1], strict=False)) | info["keyword_defaults"]
        names.update(zip(positional, arguments, strict=False))
        extra = {}
        for name, value in keywords.items():
            if name in positional[info["positional_only"] :] or name in info["keyword_only"]:
                names[name] = value
            else:
                extra[name] = value
        if info["var_positional"] is not None:
            names[info["var_positional"]] = arguments[len(positional) :]
        if info["var_keyword"] is not None:
            names[info["var_keyword"]] = extra
        return names if len(names) == len(self.parameters) else None

    def broken_precondition(self, names: Names) -> Clause | None:
        """An override accepts whatever it or the method that it overrides accepts."""
        broken = None
        for contract in (self, *self.inherited):
            if contract.requires:
                broken = _first_broken(contract.requires, names)
                if broken is None:
                    return None
        return broken

    def postconditions(self) -> list[Clause]:
        return [clause for contract in (*self.inherited, self) for clause in contract.ensures]


def _first_broken(clauses: list[Clause], names: Names) -> Clause | None:
    for clause in clauses:
        if not clause.test(names):
            return clause
    return None


class Activation:
    """One call under a contract. While its clauses run, calls of the same function are not checked."""

    def __init__(self, contract: Contract, names: Names, arguments: tuple[Any, ...], keywords: Names) -> None:
        self.contract = contract
        self.names = names | {CALL: (arguments, keywords)}
        is_entry, contract.is_entry, contract.is_checking = contract.is_entry, False, True
        try:
            self._enter(is_entry or contract.trusts_callers)
            self.captured = {}
            for source in (*contract.inherited, contract):
                for name, capture in source.captures.items():
                    self.captured[name] = capture(names)
            self.clauses = [
                (clause, {name: capture(names) for name, capture in clause.captures.items()})
                for clause in contract.postconditions()
            ]
            self.exits = [guard(self.names) for guard in contract.guards]
        finally:
            contract.is_checking = False

    def _enter(self, is_assumed: bool) -> None:
        contract = self.contract
        if not is_assumed:
            broken = contract.broken_precondition(self.names)
            if broken is not None:
                broken.fail(f"the caller breaks the precondition of {contract.name}()", self.names)
        elif contract.requires or contract.inherited:
            note("assumption", f"the inputs meet the precondition of {contract.name}()")
            try:
                is_met = contract.broken_precondition(self.names) is None
            except Exception:
                note("assumption", f"an input on which the precondition of {contract.name}() raises does not meet it")
                is_met = False
            assume(is_met)  # The contract promises nothing about the other inputs.

    def leave(self, error: BaseException | None) -> None:
        for leave in self.exits:
            leave(error)

    def after(self, result: object, captured: Names) -> Names:
        return self.names | {"__result__": result, "__captured__": self.captured} | captured

    def check(self, result: object) -> None:
        contract = self.contract
        contract.is_checking = True
        try:
            for clause, captured in self.clauses:
                names = self.after(result, captured)
                if not clause.test(names):
                    clause.fail(f"{contract.name}() breaks its postcondition", names)
        finally:
            contract.is_checking = False

    def run(self, body: Callable[[], Any]) -> Any:
        if not self.exits:
            return body()
        try:
            result = body()
        except BaseException as error:
            self.leave(error)
            raise
        self.leave(None)
        return result


def _checking(contract: Contract) -> Any:
    function = contract.function
    is_replaced = is_named(contract.info, host.replaced_contracts())

    def activate(arguments: tuple[Any, ...], keywords: Names) -> Activation | None:
        names = None if contract.is_checking else contract.bind(arguments, keywords)
        return None if names is None else Activation(contract, names, arguments, keywords)

    def plain(*arguments: Any, **keywords: Any) -> Any:
        is_entry = contract.is_entry
        call = activate(arguments, keywords)
        if call is None:
            return function(*arguments, **keywords)
        if is_replaced and not is_entry:
            return stand_in(call)
        result = call.run(lambda: function(*arguments, **keywords))
        if contract.checks_each_item and contract.info["kind"] == "generator":
            return _each_item(call, result)
        call.check(result)
        return result

    async def awaiting(*arguments: Any, **keywords: Any) -> Any:
        call = activate(arguments, keywords)
        if call is None:
            return await function(*arguments, **keywords)
        try:
            result = await function(*arguments, **keywords)
        except BaseException as error:
            call.leave(error)
            raise
        call.leave(None)
        call.check(result)
        return result

    return imitate(awaiting if contract.info["kind"] == "coroutine" else plain, function)


def _each_item(call: Activation, items: Iterator[Any]) -> Iterator[Any]:
    for item in items:
        call.check(item)
        yield item


def imitate(wrapper: Any, function: Any) -> Any:
    for name in ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__"):
        value = get_attribute(function, name, MISSING)
        if value is not MISSING:
            setattr(wrapper, name, value)
    instance_dict(wrapper).update(instance_dict(function) or {})
    wrapper.__wrapped__ = function
    set_slot(wrapper, ".transparent", True)
    return wrapper


def is_named(info: dict[str, Any], names: list[str]) -> bool:
    """Tell whether the names that a flag gives include the function that `info` describes."""
    return "*" in names or info["qualname"] in names or info["name"] in names


def written_function(function: Any) -> Any:
    while get_attribute(function, "__wrapped__", None) is not None:
        function = function.__wrapped__
    return function


def contracts_of(function: Any) -> tuple[Contract, ...]:
    """List the contracts around a function. There are several when another decorator stands between two."""
    contracts: tuple[Contract, ...] = get_slot(written_function(function), ".contracts", ())
    return contracts


def amend(function: Any, change: Callable[[Contract], object]) -> Any:
    """Change a function's contract, giving it one first if need be, and return the function that checks it."""
    if type_of(function) in (staticmethod, classmethod):
        return type_of(function)(amend(function.__func__, change))
    contract = get_slot(function, ".contract")
    if contract is MISSING:
        written = written_function(function)
        if type_of(written).__name__ != "function":
            malformed(f"a contract must decorate a function, not {type_of(function).__name__}")
        contract = Contract(function, written)
        set_slot(written, ".contracts", (*contracts_of(written), contract))
        function = _checking(contract)
        set_slot(function, ".contract", contract)
    change(contract)
    return function


def inherit(cls: Any, is_passed_on: Callable[[Contract], bool] = lambda contract: True) -> None:
    """Hold each method of a class to the contracts of those that it overrides."""
    for name, member in list(instance_dict(cls).items()):
        if name in ("__init__", "__new__") or type_of(member).__name__ != "function":
            continue
        overridden = [instance_dict(base).get(name) for base in cls.__mro__[1:-1]]
        inherited = [contract for other in overridden if other is not None for contract in contracts_of(other)]
        inherited = [contract for contract in inherited if is_passed_on(contract)]
        if inherited:
            setattr(cls, name, amend(member, lambda contract: contract.inherited.extend(inherited)))  # noqa: B023


def run_as_entry(contracts: tuple[Contract, ...], call: Callable[[], Any]) -> Any:
    """Make the harness's own call, for which the declared exceptions are no failure."""
    allowed: tuple[type[BaseException], ...] = ()
    for contract in contracts:
        contract.is_entry = True
        for source in (contract, *contract.inherited):
            for complete in source.pending:
                complete()
            allowed += source.allowed
    if not allowed:
        return call()
    try:
        return call()
    except allowed as error:
        # A broken contract is an `AssertionError`, which a broad class must not excuse.
        if isinstance(error, AssertionError) and AssertionError not in allowed:
            raise
        return None
