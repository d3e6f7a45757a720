"""The contracts of functions. However many a function has, one wrapper stands around it."""

from collections.abc import Callable, Iterator
from typing import Any

from _prim import get_attribute, instance_dict, note, type_of

from ...product._contracts.base import Contract, Names, demands, promises
from ...product._contracts.replacement import stand_in
from ...product._contracts.shapes import imitate, kind_of
from ._errors import (
    ContractError,
    NoMatchError,
    PostContractError,
    PreContractError,
    RaisesContractError,
    ReasonContractError,
)
from ._markers import Markers
from ._validators import Validator

ATTRIBUTE = "__deal_contract"
"""`functools.wraps` copies it, so a decorator that stands between two contracts is lost."""


class _Switch:
    is_on = True
    is_removed = False

    def __enter__(self) -> None:
        """No contract is checked inside a validator."""
        self.is_on = False

    def __exit__(self, *details: object) -> None:
        self.is_on = True


switch = _Switch()


def enable(warn: bool = True) -> None:
    if switch.is_removed:
        raise RuntimeError("contracts are permanently disabled")
    switch.is_on = True


def reset() -> None:
    enable()


def disable(*, permament: bool = False, warn: bool = True) -> None:
    if switch.is_removed and permament:
        raise RuntimeError("contracts are permanently disabled")
    note("warning", "deal.disable() turns contracts off, so they are not checked from here on")
    switch.is_on, switch.is_removed = False, permament


class Contracts(Contract):
    """Each of `raises` and `reasons` has the classes that it is about."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self.pres: list[Validator] = []
        self.posts: list[Validator] = []
        self.ensures: list[Validator] = []
        self.raises: list[tuple[Validator, tuple[Any, ...]]] = []
        self.reasons: list[tuple[Validator, Any]] = []
        self.markers: Markers | None = None
        wrap = {"coroutine": _awaiting, "generator": _stepping}.get(kind_of(function), _plain)
        self.wrapper = self.attach(imitate(wrap(self), function))
        instance_dict(self.wrapper)[ATTRIBUTE] = self

    def allows(self, error: BaseException) -> bool:
        cls = type_of(error)
        if self.raises:
            return all([cls in classes for _, classes in self.raises])
        return any([cls is event for _, event in self.reasons])

    def before(self, arguments: tuple[Any, ...], keywords: Names) -> bool:
        """Tell whether the call is the harness's own."""
        is_entry = self.begin()
        with switch, demands:
            if is_entry and self.pres:
                self.assume_precondition(lambda: all(validator.holds(arguments, keywords) for validator in self.pres))
            else:
                for validator in self.pres:
                    validator.check(arguments, keywords, f"the caller breaks the precondition of {self.name}()")
        return is_entry

    def _after(self, arguments: tuple[Any, ...], keywords: Names, result: Any) -> list[tuple[Validator, Any, Names]]:
        alone: list[tuple[Validator, Any, Names]] = [(validator, (result,), {}) for validator in self.posts]
        return alone + [(validator, arguments, keywords | {"result": result}) for validator in self.ensures]

    def after(self, arguments: tuple[Any, ...], keywords: Names, result: Any) -> None:
        with switch, promises:
            for validator, positional, named in self._after(arguments, keywords, result):
                validator.check(positional, named, f"{self.name}() breaks its postcondition")

    def accepts(self, arguments: tuple[Any, ...], keywords: Names, result: Any) -> bool:
        with switch:
            checks = self._after(arguments, keywords, result)
            return all(validator.holds(positional, named) for validator, positional, named in checks)


class _Running:
    """Stands around the body, or one step of it. A declared class does not cover its subclasses."""

    def __init__(self, contracts: Contracts, arguments: tuple[Any, ...], keywords: Names) -> None:
        self.contracts = contracts
        self.arguments = arguments
        self.keywords = keywords

    def __enter__(self) -> None:
        if self.contracts.markers is not None:
            self.contracts.markers.patch(self.contracts.name)

    def __exit__(self, cls: Any, error: Any, traceback: object) -> None:
        try:
            if isinstance(error, Exception) and not isinstance(error, ContractError):
                with promises:
                    self._judge(cls, error)
        finally:
            if self.contracts.markers is not None:
                self.contracts.markers.unpatch()

    def _judge(self, cls: Any, error: Exception) -> None:
        subject = f"{self.contracts.name}() raises {cls.__name__}"
        for validator, classes in self.contracts.raises:
            if cls not in classes:
                validator.fail("", {}, f"{subject}, which its contract does not allow", error)
        for validator, event in self.contracts.reasons:
            if cls is event:
                validator.check(self.arguments, self.keywords, f"{subject} without its reason", error)


def _plain(contracts: Contracts) -> Any:
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        if not switch.is_on:
            return contracts.function(*arguments, **keywords)
        if not contracts.before(arguments, keywords) and contracts.is_replaced:
            names = contracts.shape.bind(arguments, keywords) or {}
            return stand_in(contracts, names, lambda result: contracts.accepts(arguments, keywords, result))
        with _Running(contracts, arguments, keywords):
            result = contracts.function(*arguments, **keywords)
        contracts.after(arguments, keywords, result)
        return result

    return wrapper


def _awaiting(contracts: Contracts) -> Any:
    async def wrapper(*arguments: Any, **keywords: Any) -> Any:
        if not switch.is_on:
            return await contracts.function(*arguments, **keywords)
        contracts.before(arguments, keywords)
        with _Running(contracts, arguments, keywords):
            result = await contracts.function(*arguments, **keywords)
        contracts.after(arguments, keywords, result)
        return result

    return wrapper


def _stepping(contracts: Contracts) -> Any:
    """The postconditions are about each item. What is sent in or returned is lost."""

    def wrapper(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        if not switch.is_on:
            yield from contracts.function(*arguments, **keywords)
            return
        contracts.before(arguments, keywords)
        items = contracts.function(*arguments, **keywords)
        while True:
            with _Running(contracts, arguments, keywords):
                try:
                    item = next(items)
                except StopIteration:
                    return
            contracts.after(arguments, keywords, item)
            yield item

    return wrapper


def contracts_for(function: Any) -> Contracts:
    return get_attribute(function, ATTRIBUTE, None) or Contracts(function)


def _decorator(validator: Validator | None, add: Callable[[Contracts], object]) -> Any:
    def decorate(function: Any) -> Any:
        if switch.is_removed:
            return function
        contracts = contracts_for(function)
        if validator is not None:
            validator.function = function
        add(contracts)
        return contracts.wrapper

    return decorate


def pre(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(validator, message, exception or PreContractError)
    return _decorator(added, lambda contracts: contracts.pres.append(added))


def post(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(validator, message, exception or PostContractError)
    return _decorator(added, lambda contracts: contracts.posts.append(added))


def ensure(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(validator, message, exception or PostContractError)
    return _decorator(added, lambda contracts: contracts.ensures.append(added))


def raises(*exceptions: Any, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(None, message, exception or RaisesContractError)
    return _decorator(added, lambda contracts: contracts.raises.append((added, exceptions)))


def reason(event: Any, validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    added = Validator(validator, message, exception or ReasonContractError)
    return _decorator(added, lambda contracts: contracts.reasons.append((added, event)))


def has(*markers: str, message: str | None = None, exception: Any = None) -> Any:
    """Of two, only the outer one counts."""
    added = Markers(markers, message, exception)
    return _decorator(None, lambda contracts: setattr(contracts, "markers", added))


def example(validator: Any) -> Any:
    """Examples are for deal's test runner. They say nothing about other inputs."""
    return _decorator(None, lambda contracts: None)


def safe(_func: Any = None, **keywords: Any) -> Any:
    return raises(**keywords) if _func is None else raises()(_func)


def pure(_func: Any) -> Any:
    return safe(has()(_func))


def chain(*contracts: Any) -> Any:
    def decorate(function: Any) -> Any:
        for contract in contracts:
            function = contract(function)
        return function

    return decorate


class dispatch:
    """Calls the first registered function whose own precondition is met."""

    def __init__(self, func: Any) -> None:
        self._functions: list[Any] = []
        imitate(self, func)

    def register(self, function: Any) -> Any:
        self._functions.append(function)
        return function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        refusals = []
        was_on, switch.is_on = switch.is_on, True
        try:
            for function in self._functions:
                try:
                    return function(*arguments, **keywords)
                except PreContractError as error:
                    contracts = get_attribute(function, ATTRIBUTE, None)
                    if contracts is None or error.origin is not contracts.function:
                        raise
                    refusals.append(error)
        finally:
            switch.is_on = was_on
        raise NoMatchError(tuple(refusals))
