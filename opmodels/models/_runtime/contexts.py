"""`with` and `async with`."""

from typing import Any

from _prim import MISSING, special, type_of

from .._builtins.support import type_name


def context_methods(manager: Any, is_async: bool) -> tuple[Any, Any]:
    enter = special(manager, "__aenter__" if is_async else "__enter__")
    exit_name = "__aexit__" if is_async else "__exit__"
    leave = MISSING if enter is MISSING else special(manager, exit_name)
    if leave is MISSING:
        kind = "asynchronous " if is_async else ""
        missed = "" if enter is MISSING else f" (missed {exit_name} method)"
        raise TypeError(f"'{type_name(manager)}' object does not support the {kind}context manager protocol{missed}")
    return enter, leave


def exit_arguments(exception: BaseException) -> tuple[Any, Any, Any]:
    return type_of(exception), exception, exception.__traceback__
