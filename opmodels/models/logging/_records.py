"""Levels and records."""

from typing import Any

import _prim

_levels = {"CRITICAL": 50, "FATAL": 50, "ERROR": 40, "WARN": 30, "WARNING": 30, "INFO": 20, "DEBUG": 10, "NOTSET": 0}
_names = {level: name for name, level in _levels.items() if name != "FATAL"}

# When, where and in which thread a record was made.
CIRCUMSTANCES = (
    *("pathname", "filename", "module", "lineno", "funcName", "created", "msecs", "relativeCreated", "asctime"),
    *("thread", "threadName", "process", "processName", "taskName"),
)


def addLevelName(level: int, levelName: str) -> None:
    _names[level] = levelName
    _levels[levelName] = level


def getLevelName(level: Any) -> Any:
    if level in _names:
        return _names[level]
    return _levels[level] if level in _levels else f"Level {level}"


def getLevelNamesMapping() -> dict[str, int]:
    return _levels.copy()


def check_level(level: Any) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _levels:
        raise ValueError(f"Unknown level: {level!r}")
    return _levels[level]


class LogRecord:
    __module__ = "logging"

    def __init__(
        self,
        name: str,
        level: int,
        pathname: object,
        lineno: object,
        msg: object,
        args: Any,
        exc_info: object,
        func: object = None,
        sinfo: object = None,
    ) -> None:
        self.name = name
        self.msg = msg
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.levelno = level
        self.levelname = getLevelName(level)
        self.exc_info = exc_info
        self.exc_text = None
        self.stack_info = sinfo

    def __getattr__(self, name: str) -> Any:
        if name in CIRCUMSTANCES:
            _prim.unsupported("the attribute " + name + " of a log record")
        raise AttributeError(f"'LogRecord' object has no attribute '{name}'")

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)
