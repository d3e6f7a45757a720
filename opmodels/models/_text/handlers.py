"""The error handlers that a program gives to `codecs.register_error`. None is ever called."""

from typing import Any, NoReturn

from _prim import unsupported

registered_handlers: dict[str, Any] = {}


def refuse_handler(name: str) -> NoReturn:
    """For a name that no builtin handler has."""
    if name in registered_handlers:
        unsupported("an error handler that the program has registered")
    raise LookupError(f"unknown error handler name '{name}'")
