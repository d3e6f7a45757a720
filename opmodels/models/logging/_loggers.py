"""The tree of loggers."""

import sys
from collections.abc import Callable
from types import GenericAlias
from typing import Any

import _prim

from .._unmodelled import leave_out
from ._handlers import Filterer, StreamHandler
from ._records import CIRCUMSTANCES, LogRecord, check_level, getLevelName

_loggers: dict[str, "Logger"] = {}
_disabled_up_to = 0


def disable(level: Any = 50) -> None:
    global _disabled_up_to
    _disabled_up_to = check_level(level)


def _at(level: int, **defaults: object) -> Callable[..., None]:
    def method(self: Any, msg: object, *args: object, **keywords: object) -> None:
        if isinstance(self, LoggerAdapter):
            self.log(level, msg, *args, **(defaults | keywords))
        elif self.isEnabledFor(level):
            self._log(level, msg, args, **(defaults | keywords))

    return method


class LevelMethods:
    debug = _at(10)
    info = _at(20)
    warning = warn = _at(30)
    error = _at(40)
    exception = _at(40, exc_info=True)
    critical = fatal = _at(50)


class Logger(Filterer, LevelMethods):
    __module__ = "logging"
    root: "Logger"

    def __init__(self, name: str, level: Any = 0) -> None:
        Filterer.__init__(self)
        self.name = name
        self.level = check_level(level)
        self.parent: Logger | None = None
        self.propagate = True
        self.handlers: list[Any] = []
        self.disabled = False

    @property
    def manager(self) -> Any:
        _prim.unsupported("the manager of the loggers")

    def setLevel(self, level: Any) -> None:
        self.level = check_level(level)

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else 0)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def getChild(self, suffix: str) -> "Logger":
        return getLogger(suffix if self is root else self.name + "." + suffix)

    def addHandler(self, hdlr: object) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: object) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def _reachable_handlers(self) -> list[Any]:
        return self.handlers + (self.parent._reachable_handlers() if self.propagate and self.parent else [])

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def log(self, level: Any, msg: object, *args: object, **keywords: Any) -> None:
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        if self.isEnabledFor(level):
            self._log(level, msg, args, **keywords)

    def _log(
        self,
        level: int,
        msg: object,
        args: object,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, None
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        record = LogRecord(self.name, level, None, None, msg, args, exc_info, None, stack_info or None)
        for key in () if extra is None else extra:
            if key == "message" or key in CIRCUMSTANCES or key in vars(record):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            vars(record)[key] = extra[key]
        self.handle(record)

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and (accepted := self.filter(record)):
            self.callHandlers(accepted if isinstance(accepted, LogRecord) else record)

    def callHandlers(self, record: LogRecord) -> None:
        handlers = self._reachable_handlers()
        # pytest has handlers of its own, so there the last resort is not used.
        if not handlers and record.levelno >= 30 and (sys.stderr is sys.__stderr__ or _prim.host.test_plan() is None):
            handlers = [StreamHandler()]
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)

    def __reduce__(self) -> tuple[Any, ...]:
        return getLogger, (self.name,)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"


class RootLogger(Logger):
    __module__ = "logging"

    def __init__(self, level: int) -> None:
        Logger.__init__(self, "root", level)


class LoggerAdapter(LevelMethods):
    __module__ = "logging"

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger = logger
        self.extra = extra
        self.merge_extra = merge_extra

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    name = property(lambda self: self.logger.name)
    manager = property(lambda self: self.logger.manager)

    def process(self, msg: Any, kwargs: Any) -> tuple[Any, Any]:
        merges = self.merge_extra and "extra" in kwargs
        kwargs["extra"] = {**self.extra, **kwargs["extra"]} if merges else self.extra
        return msg, kwargs

    def log(self, level: int, msg: object, *args: object, **keywords: Any) -> None:
        if self.isEnabledFor(level):
            msg, keywords = self.process(msg, keywords)
            self.logger.log(level, msg, *args, **keywords)

    def isEnabledFor(self, level: int) -> Any:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: Any) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> Any:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> Any:
        return self.logger.hasHandlers()


def getLogger(name: Any = None) -> Logger:
    if not name or name == "root":
        return root
    if not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    if name not in _loggers:
        _loggers[name] = Logger(name)
        # The new logger may stand between two that exist.
        for other, logger in _loggers.items():
            if (other + ".").startswith(name + "."):
                logger.parent = _nearest_ancestor(other)
    return _loggers[name]


def _nearest_ancestor(name: str) -> Logger:
    while name := name.rpartition(".")[0]:
        if name in _loggers:
            return _loggers[name]
    return root


root = Logger.root = RootLogger(30)
leave_out(Logger, "findCaller getChildren makeRecord")
