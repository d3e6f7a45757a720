"""Reporting exceptions. Printing does nothing, and the text of a traceback is unsupported once something reads it."""

from typing import Any

import _prim


def _unread(what: str) -> str:
    _prim.unsupported("reading the text of traceback." + what)


def _printer(name: str) -> Any:
    def show(*arguments: object, file: Any = None, **options: object) -> None:
        if file is not None:
            file.write(_prim.lazy(_unread, name))

    return show


print_exc, print_exception, print_stack, print_tb = map(
    _printer, ("print_exc", "print_exception", "print_stack", "print_tb")
)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "NoneType: None\n" if _prim.current_exception() is None else _prim.lazy(_unread, "format_exc")
