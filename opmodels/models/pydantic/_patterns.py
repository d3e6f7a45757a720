"""The patterns of Rust's `regex`, which pydantic uses, put in the terms of `re`."""

import re
from typing import Any

from _prim import is_instance, note, unsupported

from ._scalars import WHITESPACE

# Rust refuses these, or gives them another meaning.
_FOREIGN = (
    "(?=",
    "(?!",
    "(?<",
    "(?P=",
    "(?m",
    "(?x",
    "(?>",
    "[:",
    "&&",
    "~~",
    "\\p",
    "\\P",
    "\\Z",
    "\\<",
    "\\>",
    "\\x{",
)


def matches(pattern: Any, text: str, is_python_re: bool) -> bool:
    return (
        re.search(pattern if is_python_re or not is_instance(pattern, str) else _translated(pattern), text) is not None
    )


def _translated(pattern: str) -> str:
    result, position, is_in_class = "", 0, False
    while position < len(pattern):
        part = pattern[position : position + (2 if pattern[position] == "\\" else 1)]
        is_nested = is_in_class and (part == "[" or pattern.startswith("--", position) or part == "\\S")
        if is_nested or pattern.startswith(_FOREIGN, position) or part[1:].isdigit():
            unsupported(f"pydantic's pattern {pattern!r}, which `re` would read differently")
        position += len(part)
        if part in ("\\w", "\\W", "\\b", "\\B"):
            note("assumption", f"the text for {pattern!r} has no mark, joiner or numeral on which Rust and `re` differ")
        if part in ("\\s", "\\S"):
            part = WHITESPACE if is_in_class else f"[{'^' * (part == chr(92) + 'S')}{WHITESPACE}]"
        elif part == "\\z" or (part == "$" and not is_in_class):
            part = "\\Z"
        elif part == "[" or (part == "]" and not result.endswith(("[", "[^"))):
            is_in_class = part == "["
        result += part
    return result
