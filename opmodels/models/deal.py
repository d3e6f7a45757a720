"""The run-time contracts of deal, with its exceptions. Like deal, `has` and `pure` watch output but not mutation."""

from collections.abc import Callable
from typing import Any, NoReturn

from _prim import function_info, is_instance, type_of

from ..product._contracts.clauses import Clause, Names, Values, describe, malformed, wanted_names
from ..product._contracts.core import CALL, Contract, amend
from ..product._contracts.invariants import add_invariant, check
from ..product._contracts.own import allow
from . import sys

type Leave = Callable[[BaseException | None], None]


class ContractError(AssertionError):
    pass


class PreContractError(ContractError):
    pass


class PostContractError(ContractError):
    pass


class InvContractError(ContractError):
    pass


class ExampleContractError(ContractError):
    pass


class RaisesContractError(ContractError):
    pass


class ReasonContractError(ContractError):
    pass


class MarkerError(ContractError):
    pass


class OfflineContractError(MarkerError):
    pass


class SilentContractError(MarkerError):
    pass


def _clause(validator: Any, verdict: Callable[[Names], object], message: str | None, exception: Any) -> Clause:
    """A validator fails by returning something false, or a message."""

    def test(names: Names) -> bool:
        outcome = verdict(names)
        return bool(outcome) and type_of(outcome) is not str

    error = (lambda text, names: exception) if is_instance(exception, BaseException) else exception
    return Clause(test, validator, error, message)


def _is_short(validator: Any) -> bool:
    """Tell whether a validator takes one container, `_`, in place of the parameters."""
    if type_of(validator).__name__ != "function":
        malformed(f"a validator must be a function, not {type_of(validator).__name__}")
    return bool(function_info(validator)["positional"] == ("_",))


def _on_arguments(validator: Any, contract: Contract, with_result: bool) -> Callable[[Names], object]:
    def extras(names: Names) -> Names:
        return {"result": names["__result__"]} if with_result else {}

    if _is_short(validator):
        return lambda names: validator(Values(names | extras(names)))
    info = function_info(validator)
    if info["var_positional"] is None and len(info["positional"]) < len(contract.info["positional"]) - len(
        contract.info["defaults"]
    ):
        malformed(f"{describe(validator)} must take the parameters of {contract.name}()")
    if len(info["positional"]) > len(contract.info["positional"]) + with_result:
        wanted_names(validator, (*contract.parameters, "result") if with_result else contract.parameters)
    return lambda names: validator(*names[CALL][0], **names[CALL][1], **extras(names))


def pre(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    def add(contract: Contract) -> None:
        verdict = _on_arguments(validator, contract, False)
        contract.requires.append(_clause(validator, verdict, message, exception or PreContractError))

    return lambda function: amend(function, add)


def _postcondition(validator: Any, verdict_for: Any, message: str | None, exception: Any) -> Any:
    def add(contract: Contract) -> None:
        contract.checks_each_item = True
        contract.ensures.append(_clause(validator, verdict_for(contract), message, exception or PostContractError))

    return lambda function: amend(function, add)


def post(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    def verdict(names: Names) -> object:
        result = names["__result__"]
        return validator(Values({"result": result}) if _is_short(validator) else result)

    return _postcondition(validator, lambda contract: verdict, message, exception)


def ensure(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    return _postcondition(validator, lambda contract: _on_arguments(validator, contract, True), message, exception)


def _fail(exception: Any, message: str, cause: BaseException | None = None) -> NoReturn:
    raise (exception if is_instance(exception, BaseException) else exception(message)) from cause


def raises(*classes: type[BaseException], message: str | None = None, exception: Any = None) -> Any:
    def add(contract: Contract) -> None:
        def leave(error: BaseException | None) -> None:
            if isinstance(error, Exception) and not isinstance(error, (ContractError, *classes)):
                text = f"{contract.name}() raises {type_of(error).__name__}, which its contract does not allow"
                _fail(exception or RaisesContractError, message or text, error)

        allow(contract, classes)
        contract.guards.append(lambda names: leave)

    return lambda function: amend(function, add)


def reason(event: type[BaseException], validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    def add(contract: Contract) -> None:
        clause = _clause(
            validator, _on_arguments(validator, contract, False), message, exception or ReasonContractError
        )

        def guard(names: Names) -> Leave:
            def leave(error: BaseException | None) -> None:
                if type_of(error) is event and not clause.test(names):
                    clause.fail(f"{contract.name}() raises {event.__name__} without its reason", names)

            return leave

        allow(contract, (event,))
        contract.guards.append(guard)

    return lambda function: amend(function, add)


class _Silenced:
    def __init__(self, exception: Any, message: str) -> None:
        self.exception = exception
        self.message = message

    def write(self, text: str) -> NoReturn:
        _fail(self.exception, self.message)


def has(*markers: str, message: str | None = None, exception: Any = None) -> Any:
    def add(contract: Contract) -> None:
        text = message or f"{contract.name}() writes output, which its contract does not allow"
        silenced = _Silenced(exception or SilentContractError, text)

        def guard(names: Names) -> Leave:
            streams = sys.stdout, sys.stderr
            if not {"io", "print", "stdout"} & set(markers):
                sys.stdout = silenced  # type: ignore[assignment]
            if not {"io", "stderr"} & set(markers):
                sys.stderr = silenced  # type: ignore[assignment]

            def leave(error: BaseException | None) -> None:
                sys.stdout, sys.stderr = streams

            return leave

        contract.guards.insert(0, guard)

    return lambda function: amend(function, add)


def safe(function: Any = None, **keywords: Any) -> Any:
    return raises(**keywords) if function is None else raises()(function)


def pure(function: Any) -> Any:
    return has()(safe(function))


def chain(*decorators: Any) -> Any:
    def decorate(function: Any) -> Any:
        for decorator in decorators:
            function = decorator(function)
        return function

    return decorate


def example(validator: Any) -> Any:
    """Examples are for deal's test runner. They say nothing about other inputs."""
    return lambda function: function


def implies(test: object, then: Any) -> Any:
    return not test or then


def catch(function: Any, *arguments: Any, **keywords: Any) -> type[Exception] | None:
    try:
        function(*arguments, **keywords)
    except Exception as error:
        return type(error)
    return None


def inv(validator: Any, *, message: str | None = None, exception: Any = None) -> Any:
    """Check after each assignment to an attribute, and around each method that is read from an instance."""

    def verdict(names: Names) -> object:
        return validator(Values(dict(vars(names["self"]))) if _is_short(validator) else names["self"])

    def decorate(cls: Any) -> Any:
        add_invariant(cls, _clause(validator, verdict, message, exception or InvContractError))
        assign, read = cls.__setattr__, cls.__getattribute__

        def set_and_check(self: Any, name: str, value: object) -> None:
            assign(self, name, value)
            check(self, f"after setting `{name}`")

        def read_guarded(self: Any, name: str) -> Any:
            member = read(self, name)
            return _guarded(self, member, name) if type_of(member).__name__ == "method" else member

        cls.__setattr__, cls.__getattribute__ = set_and_check, read_guarded
        return cls

    return decorate


def _guarded(instance: object, method: Any, name: str) -> Any:
    def call(*arguments: Any, **keywords: Any) -> Any:
        check(instance, f"before {name}()")
        result = method(*arguments, **keywords)
        check(instance, f"after {name}()")
        return result

    return call
