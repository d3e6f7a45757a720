"""Describes an uncaught exception as CPython's traceback does."""

from collections.abc import Callable
from typing import Any

from _prim import get_attribute, is_instance, type_of

judges: dict[str, Callable[[BaseException], None]] = {}
"""Each is shown the exception that ends a replay, and may tell the driver how much it means."""


def describe(exception: BaseException) -> dict[str, Any]:
    """Return the name that a traceback prints, the message, the notes, the status of a `SystemExit` and the MRO."""
    cls = type_of(exception)
    name = cls.__qualname__
    if cls.__module__ not in ("builtins", "__main__"):
        name = cls.__module__ + "." + name
    status = None
    if is_instance(exception, SystemExit):
        code = get_attribute(exception, "code")
        if is_instance(code, int):
            status = code % 256 if -(2**63) <= code < 2**63 else 255
    notes = get_attribute(exception, "__notes__", ())
    return {
        "name": name,
        "message": _text(exception),
        "notes": [_text(note) for note in notes] if is_instance(notes, list) else [],
        "status": status,
        "classes": [base.__name__ for base in cls.__mro__],
        "qualified_classes": [f"{base.__module__}.{base.__qualname__}" for base in cls.__mro__],
    }


def _text(value: object) -> str:
    try:
        text = str(value)
    except Exception:
        return "<exception str() failed>"
    # The driver's strings cannot hold lone surrogates, and standard error escapes them in the same way.
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode("utf-8")
