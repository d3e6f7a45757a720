"""The builtins that reach outside the program. None of them touches it here."""

from typing import Any, NoReturn

from _prim import blocked, unsupported

from .. import _streams

__all__ = ["breakpoint", "copyright", "credits", "help", "license", "open"]


def open(file: Any, *arguments: Any, **keywords: Any) -> Any:
    return _streams.open(file, *arguments, **keywords)


def breakpoint(*arguments: Any, **keywords: Any) -> NoReturn:
    blocked("the debugger")


def help(*arguments: Any, **keywords: Any) -> NoReturn:
    unsupported("the builtins of the interactive interpreter")


copyright = credits = license = help
