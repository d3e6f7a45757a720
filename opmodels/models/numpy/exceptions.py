"""`numpy.exceptions`."""

from typing import Any

from .._lazy import left_out


class AxisError(ValueError, IndexError):
    def __init__(self, axis: Any, ndim: Any = None, msg_prefix: Any = None) -> None:
        is_message = ndim is None and msg_prefix is None
        self.axis = None if is_message else axis
        self.ndim = ndim
        self._msg = axis if is_message else msg_prefix

    def __str__(self) -> str:
        if self.axis is None:
            return str(self._msg)
        message = f"axis {self.axis} is out of bounds for array of dimension {self.ndim}"
        return message if self._msg is None else f"{self._msg}: {message}"


class ComplexWarning(RuntimeWarning):
    pass


class DTypePromotionError(TypeError):
    pass


class ModuleDeprecationWarning(DeprecationWarning):
    pass


class RankWarning(RuntimeWarning):
    pass


class TooHardError(RuntimeError):
    pass


class VisibleDeprecationWarning(UserWarning):
    pass


def __getattr__(name: str) -> Any:
    return left_out("numpy.exceptions", name)
