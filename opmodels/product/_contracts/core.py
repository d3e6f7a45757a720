"""The contracts that are lists of clauses: those of `verifypy`, of pysymex, in docstrings and in statements."""

from collections.abc import Callable
from typing import Any

from _prim import MISSING, get_slot, is_instance, type_of, unsupported

from .base import Contract, Names, demands, malformed, promises
from .clauses import Clause, own
from .frames import watch
from .iterators import Recording, is_bare_iterator, viewed
from .replacement import stand_in
from .shapes import imitate, is_function, kind_of, written_function


class Clauses(Contract):
    """`allowed` holds functions that give classes, since a docstring may name one that is defined later.

    `inherited` are the contracts of the methods that this one overrides. `faults` say why clauses could not be read.
    """

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self.requires: tuple[Clause, ...] = ()
        self.ensures: tuple[Clause, ...] = ()
        self.on_entry: tuple[Callable[[Names], None], ...] = ()
        self.allowed: tuple[Callable[[], tuple[type[BaseException], ...]], ...] = ()
        self.inherited: tuple[Clauses, ...] = ()
        self.faults: tuple[str, ...] = ()
        self.trusts_callers = False

    def sources(self) -> tuple["Clauses", ...]:
        return (self, *self.inherited)

    def prepare(self) -> None:
        self.classes = tuple([cls for source in self.sources() for find in source.allowed for cls in find()])

    def allows(self, error: BaseException) -> bool:
        return isinstance(error, self.classes)


class Activation:
    """One call under a contract."""

    def __init__(self, contract: Clauses, names: Names, arguments: tuple[Any, ...], keywords: Names) -> None:
        self.contract = contract
        self.is_entry = contract.begin()
        self.blame = f"{contract.name}() breaks its postcondition"
        for source in contract.sources():
            for fault in source.faults:
                malformed(fault)
        self.names = names
        self.recordings: dict[str, Recording] = {}
        with demands:
            self._check_precondition()
        for name, recording in self.recordings.items():
            self.names = self.names | {name: self._rest(name, recording, contract.requires)}
            arguments = tuple([self.names[name] if item is recording.source else item for item in arguments])
            keywords = {key: self.names[name] if item is recording.source else item for key, item in keywords.items()}
        self.arguments, self.keywords = arguments, keywords
        for take_for_granted in contract.on_entry:
            take_for_granted(self.names)
        with promises:
            self.clauses = [
                (source, clause, clause.capture(self._names_for(source), self.blame))
                for source in contract.sources()[::-1]
                for clause in source.ensures
            ]
        self.frames = [
            watch(source, self._names_for(source), contract.name)
            for source in contract.sources()
            if source.assigns is not None
        ]

    def _names_for(self, source: Clauses) -> Names:
        """An override may have other names for the parameters of the method that it overrides."""
        if source is self.contract:
            return self.names
        pairs = zip(source.shape.positional, self.contract.shape.positional)
        return {theirs: self.names[ours] for theirs, ours in pairs} | self.names

    def _view(self, source: Clauses, clause: Clause) -> Names:
        return viewed(self._names_for(source), clause.reads, self.recordings)

    def _check_precondition(self) -> None:
        """An override accepts whatever it or the method that it overrides accepts."""
        contract = self.contract
        sources = [source for source in contract.sources() if source.requires]
        if not sources:
            return
        if self.is_entry or contract.trusts_callers:
            contract.assume_precondition(
                lambda: any(self._accepts(source) for source in sources[:-1]) or self._meets(sources[-1])
            )
        elif not any(self._accepts(source) for source in sources[:-1]):
            for clause in sources[-1].requires:
                clause.check(
                    self._view(sources[-1], clause), f"the caller breaks the precondition of {contract.name}()"
                )

    def _meets(self, source: Clauses) -> bool:
        return all(clause.test(self._view(source, clause)) for clause in source.requires)

    def _accepts(self, source: Clauses) -> bool:
        try:
            return self._meets(source)
        except NameError as error:
            malformed(f"the precondition of {source.name}() raises NameError ({error})")
        except Exception:
            return False

    def _rest(self, name: str, recording: Recording, clauses: tuple[Clause, ...]) -> Any:
        if recording.is_read and not self.is_entry and (not clauses or any([clause.is_ghost for clause in clauses])):
            unsupported(f"a contract of {self.contract.name}() that takes items from the iterator `{name}`")
        return recording.rest()

    def leave(self) -> None:
        for compare in self.frames:
            compare()

    def _outcomes(self, result: Any, recording: Recording | None) -> list[tuple[Clause, Names]]:
        outcomes = []
        for source, clause, captured in self.clauses:
            seen = result if recording is None else recording.replay()
            outcomes.append((clause, self._names_for(source) | dict.fromkeys(clause.result_names, seen) | captured))
        return outcomes

    def accepts_result(self, result: Any) -> bool:
        return all(clause.test(names) for clause, names in self._outcomes(result, None))

    def finish(self, result: Any) -> Any:
        recording = Recording(result) if self.clauses and is_bare_iterator(result) else None
        with promises:
            for clause, names in self._outcomes(result, recording):
                clause.check(names, self.blame)
        return result if recording is None else self._rest("result", recording, self.contract.ensures)


def _checking(contract: Clauses) -> Any:
    function = contract.function

    def activate(arguments: tuple[Any, ...], keywords: Names) -> Activation | None:
        names = None if own.is_evaluating else contract.shape.bind(arguments, keywords)
        return None if names is None else Activation(contract, names, arguments, keywords)

    def plain(*arguments: Any, **keywords: Any) -> Any:
        call = activate(arguments, keywords)
        if call is None:
            return function(*arguments, **keywords)
        if contract.is_replaced and not call.is_entry:
            return stand_in(contract, call.names, call.accepts_result)
        try:
            result = function(*call.arguments, **call.keywords)
        finally:
            call.leave()
        result = call.finish(result)
        return _framed(call, result) if call.frames and kind_of(contract.written) == "generator" else result

    async def awaiting(*arguments: Any, **keywords: Any) -> Any:
        call = activate(arguments, keywords)
        if call is None:
            return await function(*arguments, **keywords)
        try:
            result = await function(*call.arguments, **call.keywords)
        finally:
            call.leave()
        return call.finish(result)

    return imitate(awaiting if kind_of(function) == "coroutine" else plain, function)


def _framed(call: Activation, result: Any) -> Any:
    """The body of a generator runs after the call has returned. Only the harness changes nothing between its steps."""
    if not call.is_entry or type_of(result).__name__ != "generator":
        return result

    def steps() -> Any:
        try:
            return (yield from result)
        finally:
            call.leave()

    return steps()


def amend(function: Any, change: Callable[[Clauses], object]) -> Any:
    """Give a function that checks a changed contract. The one given keeps its own, which it may still be called by."""
    if is_instance(function, (staticmethod, classmethod)):
        return type_of(function)(amend(function.__func__, change))
    if is_instance(function, property):
        return function.getter(amend(function.fget, change))
    if not is_function(written_function(function)):
        malformed(f"a contract must decorate a function, not {type_of(function).__name__}")
    former = get_slot(function, ".contract")
    if former is MISSING or type_of(former) is not Clauses:
        former, contract = None, Clauses(function)
    else:
        contract = Clauses(former.function)
        vars(contract).update(vars(former))
    change(contract)
    wrapper = _checking(contract)
    vars(wrapper).update(vars(function) | {"__wrapped__": contract.function})
    return contract.attach(wrapper, former)
