"""Tells which known texts every release of CPython 3.13 refuses as ISO 8601, among those that the parser finds unusual.

The first release is the most lenient, so this follows what that one lets through.
"""

from re import compile

_CLOCK = r"[0-9]{2}(?::[0-9]{2}){0,2}|(?:[0-9]{2}){1,3}"
_LOOSE_CLOCK = rf"(?:{_CLOCK})(?:.?|[.,:]?[0-9]+|[.,:]?[0-9]{{6}}[^Z+-]*)"
_LOOSE_TIME = compile(rf"(?s){_LOOSE_CLOCK}(?:Z(?:\0.*)?|[+-]{_LOOSE_CLOCK})?")


def is_refused_time(text: str) -> bool:
    return "\0" not in text and _LOOSE_TIME.fullmatch(text) is None


def date_length(text: str) -> int:
    """Find where the week date that starts a text ends. A digit may also be the separator."""
    if text[4] == "-":
        return 10 if text[8:9] == "-" and not (text[10:11].isdigit() and text[10:11].isascii()) else 8
    digits = len(text[7:]) - len(text[7:].lstrip("0123456789"))
    return 7 + digits if digits < 2 else 7 + (digits + 1) % 2
