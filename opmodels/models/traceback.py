"""Reporting exceptions. Printing does nothing, and a proof cannot read the text of a traceback."""

from typing import Any

import _prim


def _refuse(_: bool) -> str:
    _prim.unsupported("reading the text of a traceback")


def _text(error: BaseException | None) -> str:
    if error is None:
        return "NoneType: None\n"
    if _prim.is_symbolic_run():
        # The symbolic argument puts the call off until the program looks at the text.
        return _prim.lazy(_refuse, _prim.havoc_bool())
    return f"Traceback (most recent call last):\n{type(error).__name__}: {error}\n"


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return _text(_prim.current_exception())


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    if file is not None:
        file.write(format_exc())


def print_exception(exc: Any, /, value: Any = None, tb: Any = None, *, file: Any = None, **options: Any) -> None:
    if file is not None:
        file.write(_text(exc if value is None else value))
