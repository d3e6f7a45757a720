"""Logging that prints nothing. Levels, filters, the user's own handlers and in-memory streams work as usual.

A record bound for the console is formatted only if an argument has a `__str__` or a `__repr__` of the program's.
"""

from collections.abc import Callable
from typing import Any

from .._unmodelled import leave_out
from ._handlers import FileHandler, Filter, Filterer, Formatter, Handler, NullHandler, StreamHandler
from ._loggers import Logger, LoggerAdapter, RootLogger, disable, getLogger, root
from ._records import LogRecord, addLevelName, getLevelName, getLevelNamesMapping

__all__ = [
    "FileHandler",
    "Filter",
    "Filterer",
    "Formatter",
    "Handler",
    "NullHandler",
    "StreamHandler",
    "Logger",
    "LoggerAdapter",
    "RootLogger",
    "disable",
    "getLogger",
    "root",
    "LogRecord",
    "addLevelName",
    "getLevelName",
    "getLevelNamesMapping",
    "NOTSET",
    "DEBUG",
    "INFO",
    "WARNING",
    "WARN",
    "ERROR",
    "CRITICAL",
    "FATAL",
    "BASIC_FORMAT",
    "basicConfig",
    "debug",
    "info",
    "warning",
    "warn",
    "error",
    "exception",
    "critical",
    "fatal",
    "log",
    "captureWarnings",
    "shutdown",
    "getLoggerClass",
]

NOTSET = 0
DEBUG = 10
INFO = 20
WARNING = WARN = 30
ERROR = 40
CRITICAL = FATAL = 50
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


def basicConfig(**options: Any) -> None:
    if options.pop("force", False):
        root.handlers.clear()
    if root.handlers:
        return
    handlers = options.pop("handlers", None)
    if (handlers is not None) + ("stream" in options) + ("filename" in options) > 1:
        raise ValueError("only one of 'handlers', 'stream' and 'filename' may be given")
    if handlers is None:
        filename = options.pop("filename", None)
        handlers = [FileHandler(filename) if filename else StreamHandler(options.pop("stream", None))]
    style = options.pop("style", "%")
    default = BASIC_FORMAT if style == "%" else "{levelname}:{name}:{message}"
    formatter = Formatter(options.pop("format", default), options.pop("datefmt", None), style)
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if (level := options.pop("level", None)) is not None:
        root.setLevel(level)
    if unknown := [name for name in options if name not in ("encoding", "errors", "filemode")]:
        raise ValueError("Unrecognised argument(s): " + ", ".join(unknown))


def _on_root(method: str) -> Callable[..., None]:
    def function(*arguments: Any, **keywords: Any) -> None:
        if not root.handlers:
            basicConfig()
        getattr(root, method)(*arguments, **keywords)

    return function


debug = _on_root("debug")
info = _on_root("info")
warning = warn = _on_root("warning")
error = _on_root("error")
exception = _on_root("exception")
critical = fatal = _on_root("critical")
log = _on_root("log")


def captureWarnings(capture: bool) -> None:
    """Warnings are quiet either way."""


def shutdown() -> None:
    """No handler holds anything to flush."""


def getLoggerClass() -> type:
    return Logger


leave_out(
    "logging", "getHandlerByName getHandlerNames getLogRecordFactory makeLogRecord setLogRecordFactory setLoggerClass"
)
