"""The warnings, and the exceptions that few programs meet."""

__all__ = [
    "BufferError",
    "BytesWarning",
    "DeprecationWarning",
    "EOFError",
    "EncodingWarning",
    "FloatingPointError",
    "FutureWarning",
    "ImportWarning",
    "KeyboardInterrupt",
    "MemoryError",
    "PendingDeprecationWarning",
    "PythonFinalizationError",
    "ReferenceError",
    "ResourceWarning",
    "RuntimeWarning",
    "StopAsyncIteration",
    "SyntaxWarning",
    "SystemError",
    "UnicodeWarning",
    "UserWarning",
    "Warning",
]


class BufferError(Exception):
    pass


class EOFError(Exception):
    pass


class FloatingPointError(ArithmeticError):
    pass


class KeyboardInterrupt(BaseException):
    pass


class MemoryError(Exception):
    pass


class PythonFinalizationError(RuntimeError):
    pass


class ReferenceError(Exception):
    pass


class StopAsyncIteration(Exception):
    pass


class SystemError(Exception):
    pass


class Warning(Exception):
    pass


class BytesWarning(Warning):
    pass


class DeprecationWarning(Warning):
    pass


class EncodingWarning(Warning):
    pass


class FutureWarning(Warning):
    pass


class ImportWarning(Warning):
    pass


class PendingDeprecationWarning(Warning):
    pass


class ResourceWarning(Warning):
    pass


class RuntimeWarning(Warning):
    pass


class SyntaxWarning(Warning):
    pass


class UnicodeWarning(Warning):
    pass


class UserWarning(Warning):
    pass
