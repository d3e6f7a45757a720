"""`re`. A pattern is concrete, or has few enough values to try each. The text may be symbolic."""

from typing import Any

from _prim import exact, is_instance, to_index
from _prim.text import as_bytes, as_str, join_texts

from .._builtins.support import refuse_placeholder
from .._text.arguments import bytes_like
from ._errors import PatternError
from ._flags import RegexFlag
from ._match import Match
from ._pattern import Pattern, new_pattern

# ruff: noqa: RUF022
__all__ = [
    "Match", "Pattern", "PatternError", "RegexFlag", "error",
    "compile", "escape", "findall", "finditer", "fullmatch", "match", "purge", "search", "split", "sub", "subn",
    "A", "ASCII", "DOTALL", "I", "IGNORECASE", "L", "LOCALE", "M", "MULTILINE", "NOFLAG", "S", "U", "UNICODE",
    "VERBOSE", "X",
]  # fmt: skip

error = PatternError

_members: Any = RegexFlag
NOFLAG = _members.NOFLAG = RegexFlag(0)
I = IGNORECASE = _members.I = _members.IGNORECASE = RegexFlag(2)  # noqa: E741
L = LOCALE = _members.L = _members.LOCALE = RegexFlag(4)
M = MULTILINE = _members.M = _members.MULTILINE = RegexFlag(8)
S = DOTALL = _members.S = _members.DOTALL = RegexFlag(16)
U = UNICODE = _members.U = _members.UNICODE = RegexFlag(32)
X = VERBOSE = _members.X = _members.VERBOSE = RegexFlag(64)
A = ASCII = _members.A = _members.ASCII = RegexFlag(256)

_SPECIAL = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"


def compile(pattern: Any, flags: Any = 0) -> Any:
    if is_instance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if not is_instance(pattern, (str, bytes)):
        refuse_placeholder(pattern)
        raise TypeError("first argument must be string or compiled pattern")
    return new_pattern(pattern, to_index(flags))


def purge() -> None:
    """Do nothing: the cache of patterns cannot be observed."""


def match(pattern: Any, string: Any, flags: Any = 0) -> Any:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Any, string: Any, flags: Any = 0) -> Any:
    return compile(pattern, flags).fullmatch(string)


def search(pattern: Any, string: Any, flags: Any = 0) -> Any:
    return compile(pattern, flags).search(string)


def findall(pattern: Any, string: Any, flags: Any = 0) -> Any:
    return compile(pattern, flags).findall(string)


def finditer(pattern: Any, string: Any, flags: Any = 0) -> Any:
    return compile(pattern, flags).finditer(string)


def split(pattern: Any, string: Any, maxsplit: Any = 0, flags: Any = 0) -> Any:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: Any = 0, flags: Any = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: Any = 0, flags: Any = 0) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    if not is_instance(pattern, str):
        return as_bytes(escape(as_str(bytes_like(pattern))))
    return join_texts("", ["\\" + char if char in _SPECIAL else char for char in exact(pattern)])
