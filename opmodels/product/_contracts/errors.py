"""The exceptions of broken contracts, for the styles that have none of their own."""

__name__ = "verifypy"


class ContractError(AssertionError):
    pass


class PreconditionError(ContractError):
    pass


class PostconditionError(ContractError):
    pass


class InvariantError(ContractError):
    pass


class FrameError(ContractError):
    pass
