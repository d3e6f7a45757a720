"""The exceptions of Hypothesis that a test may meet."""

from typing import Any

from .._lazy import left_out


def __getattr__(name: str) -> Any:
    return left_out("hypothesis.errors", name)


class HypothesisException(Exception):
    pass


class UnsatisfiedAssumption(HypothesisException):
    pass


class InvalidArgument(HypothesisException, TypeError):
    pass


class HypothesisWarning(HypothesisException, Warning):
    pass


class HypothesisDeprecationWarning(HypothesisWarning, FutureWarning):
    pass
