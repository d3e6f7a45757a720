"""Filters, formatters and handlers."""

import sys
from typing import Any

import _prim
from _prim.threads import are_running

from .._unmodelled import leave_out
from ..threading._locks import RLock
from ._records import CIRCUMSTANCES, LogRecord, check_level


class Filter:
    __module__ = "logging"

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.nlen = len(name)

    def filter(self, record: LogRecord) -> bool:
        return not self.name or (record.name + ".").startswith(self.name + ".")


class Filterer:
    __module__ = "logging"

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def addFilter(self, filter: object) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: object) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: LogRecord) -> Any:
        for each in self.filters:
            verdict = getattr(each, "filter", each)(record)
            if not verdict:
                return False
            if isinstance(verdict, LogRecord):
                record = verdict
        return record


class Formatter:
    """Of the checks on a format, only the one that it holds a field is made."""

    __module__ = "logging"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: dict[str, Any] | None = None,
    ) -> None:
        if style == "$":
            _prim.unsupported("the $ style of logging.Formatter")
        if style != "%" and style != "{":
            raise ValueError("Style must be one of: %,{,$")
        self._fmt = fmt or ("%(message)s" if style == "%" else "{message}")
        if validate and ("%(" if style == "%" else "{") not in self._fmt:
            raise ValueError(f"Invalid format '{self._fmt}' for '{style}' style")
        self._is_percent = style == "%"
        self._defaults = defaults or {}
        self.datefmt = datefmt

    def usesTime(self) -> bool:
        return ("%(asctime)" if self._is_percent else "{asctime") in self._fmt

    def formatMessage(self, record: LogRecord) -> str:
        if any(("%(" if self._is_percent else "{") + name in self._fmt for name in CIRCUMSTANCES):
            _prim.unsupported("formatting the time or the place of a log record")
        fields = self._defaults | vars(record)
        try:
            return self._fmt % fields if self._is_percent else self._fmt.format(**fields)
        except KeyError as error:
            raise ValueError(f"Formatting field not found in record: {error}")

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if record.exc_info or record.stack_info:
            _prim.unsupported("formatting the traceback of a log record")
        return self.formatMessage(record)


class _LockOnDemand:
    def __get__(self, handler: Any, owner: Any = None) -> Any:
        if handler is None:
            raise AttributeError("lock")
        handler.lock = RLock()
        return handler.lock


class Handler(Filterer):
    __module__ = "logging"
    lock = _LockOnDemand()

    def __init__(self, level: Any = 0) -> None:
        Filterer.__init__(self)
        self.name: str | None = None
        self.level = check_level(level)
        self.formatter: Any = None
        self.createLock()

    def get_name(self) -> str | None:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def setLevel(self, level: Any) -> None:
        self.level = check_level(level)

    def setFormatter(self, fmt: object) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> Any:
        return (self.formatter or Formatter()).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: LogRecord) -> Any:
        accepted = self.filter(record)
        if not accepted:
            return accepted
        record = accepted if isinstance(accepted, LogRecord) else record
        # The library's own `emit` is one step already.
        if are_running() and type(self).emit is not StreamHandler.emit:
            with self.lock:
                self.emit(record)
        else:
            self.emit(record)
        return accepted

    def acquire(self) -> None:
        self.lock.acquire()

    def release(self) -> None:
        self.lock.release()

    def createLock(self) -> None:
        """Its first use makes it."""

    def handleError(self, record: LogRecord) -> None:
        """CPython prints the error and carries on."""
        if sys.stderr and sys.stderr is not sys.__stderr__:
            sys.stderr.write("--- Logging error ---\n")
            _prim.unsupported("the traceback that logging writes to a replaced sys.stderr")

    def flush(self) -> None:
        """Nothing is buffered."""

    close = flush


class NullHandler(Handler):
    __module__ = "logging"

    def handle(self, record: LogRecord) -> None:
        """Drop the record."""

    emit = handle


def _has_own_text(value: object) -> bool:
    """Tell whether formatting a value runs code of the program's."""
    hooks = [_prim.lookup(_prim.type_of(value), name) for name in ("__str__", "__repr__")]
    written = [hook for hook in hooks if _prim.type_of(hook).__name__ == "function"]
    return any([_prim.function_info(hook)["origin"] != "model" for hook in written])


class StreamHandler(Handler):
    __module__ = "logging"
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def setStream(self, stream: Any) -> Any:
        previous, self.stream = self.stream, stream
        return None if previous is stream else previous

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: LogRecord) -> None:
        try:
            if self.stream is sys.__stderr__ or self.stream is sys.__stdout__:
                values = [record.msg, *(record.args if _prim.type_of(record.args) is tuple else ())]
                if any([_has_own_text(value) for value in values]):
                    record.getMessage()
                return
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)


class FileHandler(StreamHandler):
    __module__ = "logging"

    def __init__(self, *arguments: object, **keywords: object) -> None:
        _prim.blocked("logging.FileHandler")


leave_out(Formatter, "converter formatException formatStack formatTime")
