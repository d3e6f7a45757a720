"""The exception of icontract."""


class ViolationError(AssertionError):
    pass
