"""`re`. A pattern is concrete, or has few enough values to try each. The text may be symbolic."""

from typing import Any

from _prim import MISSING, exact, is_instance, to_index
from _prim.text import as_bytes, as_str, join_texts

from .._builtins.support import deprecate, refuse_placeholder
from .._text.arguments import bytes_like
from ._errors import PatternError
from ._flags import RegexFlag
from ._match import Match
from ._pattern import Pattern, new_pattern, warned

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
    """The cache of patterns shows only in the warnings that it spares."""
    warned.clear()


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


def _limit_and_flags(function: str, name: str, rest: tuple[Any, ...], limit: Any, flags: Any) -> tuple[Any, Any]:
    """Read the two last parameters, which should no longer be passed by position."""
    if rest:
        if len(rest) > 2:
            least = 2 if function == "split" else 3
            taken = f"from {least} to {least + 2} positional arguments"
            raise TypeError(f"{function}() takes {taken} but {least + len(rest)} were given")
        if limit is not MISSING or (len(rest) == 2 and flags is not MISSING):
            raise TypeError(f"{function}() got multiple values for argument '{'flags' if limit is MISSING else name}'")
        limit, flags = rest if len(rest) == 2 else (rest[0], flags)
        deprecate(f"'{name}' is passed as positional argument")
    return 0 if limit is MISSING else limit, 0 if flags is MISSING else flags


def split(pattern: Any, string: Any, *args: Any, maxsplit: Any = MISSING, flags: Any = MISSING) -> Any:
    maxsplit, flags = _limit_and_flags("split", "maxsplit", args, maxsplit, flags)
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, *args: Any, count: Any = MISSING, flags: Any = MISSING) -> Any:
    count, flags = _limit_and_flags("sub", "count", args, count, flags)
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, *args: Any, count: Any = MISSING, flags: Any = MISSING) -> Any:
    count, flags = _limit_and_flags("subn", "count", args, count, flags)
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    if not is_instance(pattern, str):
        return as_bytes(escape(as_str(bytes_like(pattern))))
    return join_texts("", ["\\" + char if char in _SPECIAL else char for char in exact(pattern)])
