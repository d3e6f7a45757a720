"""The exceptions of deal. Their text names the broken contract, and does not list the values involved."""

from typing import Any

from _prim import get_slot

from .._unmodelled import leave_out

__name__ = "deal"


class ContractError(AssertionError):
    def __init__(
        self, message: str = "", errors: Any = None, validator: Any = None, params: Any = None, origin: Any = None
    ) -> None:
        super().__init__(*[part for part in (message, errors) if part])
        self.message = message
        self.errors = errors
        self.validator = validator
        self.params = params or {}
        self.origin = origin

    def __str__(self) -> str:
        blame, source = get_slot(self, ".blame", ("", ""))
        text = self.message or source
        return f"{blame}: {text}" if blame and text else blame or text


for _name in ("source", "colored_source", "variables"):
    leave_out(ContractError, _name)
    setattr(ContractError, _name, property(getattr(ContractError, _name)))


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


class NoMatchError(Exception):
    def __init__(self, exceptions: tuple[PreContractError, ...]) -> None:
        self.exceptions = exceptions

    def __str__(self) -> str:
        return "; ".join([str(error) for error in self.exceptions])
