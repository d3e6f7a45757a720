"""`OSError` and its subclasses, with the error numbers of Linux."""

from typing import Any

from _prim import MISSING, get_slot, is_instance, lookup, new_object, set_slot

from .support import field

__all__ = [
    "BlockingIOError",
    "BrokenPipeError",
    "ChildProcessError",
    "ConnectionAbortedError",
    "ConnectionError",
    "ConnectionRefusedError",
    "ConnectionResetError",
    "EnvironmentError",
    "FileExistsError",
    "FileNotFoundError",
    "IOError",
    "InterruptedError",
    "IsADirectoryError",
    "NotADirectoryError",
    "OSError",
    "PermissionError",
    "ProcessLookupError",
    "TimeoutError",
]


class OSError(Exception):
    errno = field("errno")
    strerror = field("strerror")
    filename = field("filename")
    filename2 = field("filename2")

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        if cls is OSError and 2 <= len(arguments) <= 5 and is_instance(arguments[0], int):
            cls = _SUBCLASSES.get(arguments[0], OSError)
        made = new_object(cls)
        if not _waits_for_init(cls):
            _describe(made, arguments)
        return made

    def __init__(self, /, *arguments: Any) -> None:
        if _waits_for_init(type(self)):
            _describe(self, arguments)

    @property
    def characters_written(self) -> Any:
        count = get_slot(self, "characters_written")
        if count is MISSING:
            raise AttributeError("characters_written")
        return count

    @characters_written.setter
    def characters_written(self, count: int) -> None:
        set_slot(self, "characters_written", count)

    def __str__(self) -> str:
        if get_slot(self, "filename") is not MISSING:
            second = "" if self.filename2 is None else f" -> {self.filename2!r}"
            return f"[Errno {self.errno}] {self.strerror}: {self.filename!r}{second}"
        if get_slot(self, "errno") is not MISSING and get_slot(self, "strerror") is not MISSING:
            return f"[Errno {self.errno}] {self.strerror}"
        return BaseException.__str__(self)


def _waits_for_init(cls: Any) -> bool:
    """A subclass that overrides only `__init__` may take other arguments, so `__new__` leaves them alone."""
    overrides_init = lookup(cls, "__init__") is not lookup(OSError, "__init__")
    return overrides_init and lookup(cls, "__new__") is lookup(OSError, "__new__")


def _describe(error: Any, arguments: tuple[Any, ...]) -> None:
    set_slot(error, "args", arguments)
    if not 2 <= len(arguments) <= 5:
        return
    set_slot(error, "errno", arguments[0])
    set_slot(error, "strerror", arguments[1])
    if len(arguments) == 2 or arguments[2] is None:
        return
    if type(error) is BlockingIOError and is_instance(arguments[2], int):
        set_slot(error, "characters_written", arguments[2])
        return
    set_slot(error, "args", arguments[:2])
    set_slot(error, "filename", arguments[2])
    if len(arguments) == 5:
        set_slot(error, "filename2", arguments[4])


class ChildProcessError(OSError):
    pass


class ConnectionError(OSError):
    pass


class BrokenPipeError(ConnectionError):
    pass


class ConnectionAbortedError(ConnectionError):
    pass


class ConnectionRefusedError(ConnectionError):
    pass


class ConnectionResetError(ConnectionError):
    pass


class BlockingIOError(OSError):
    pass


class FileExistsError(OSError):
    pass


class FileNotFoundError(OSError):
    pass


class InterruptedError(OSError):
    pass


class IsADirectoryError(OSError):
    pass


class NotADirectoryError(OSError):
    pass


class PermissionError(OSError):
    pass


class ProcessLookupError(OSError):
    pass


class TimeoutError(OSError):
    pass


EnvironmentError = IOError = OSError

_SUBCLASSES: dict[int, Any] = {
    1: PermissionError,
    2: FileNotFoundError,
    3: ProcessLookupError,
    4: InterruptedError,
    10: ChildProcessError,
    11: BlockingIOError,
    13: PermissionError,
    17: FileExistsError,
    20: NotADirectoryError,
    21: IsADirectoryError,
    32: BrokenPipeError,
    103: ConnectionAbortedError,
    104: ConnectionResetError,
    108: BrokenPipeError,
    110: TimeoutError,
    111: ConnectionRefusedError,
    114: BlockingIOError,
    115: BlockingIOError,
}
