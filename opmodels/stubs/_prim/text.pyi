"""Primitives on text. They take exact values and check nothing. Within one call, all texts are `str` or all `bytes`.

A `table` names a line of `symex/src/text/tables.txt`, such as `alpha` or `decimal_value`, and must be concrete.
"""

from collections.abc import Callable, Sequence
from typing import Any

# Code points

def code_of(text: str | bytes, /) -> int:
    """Return the first code point of a text that is not empty."""

def char_of(code: int, /) -> str: ...
def codes_of(text: str | bytes, /) -> list[int]: ...
def make_bytes(codes: Sequence[int], /) -> bytes:
    """Build bytes from a list or tuple of exact ints below 256."""

def as_str(data: bytes, /) -> str:
    """Decode as Latin-1."""

def as_bytes(text: str, /) -> bytes:
    """Encode as Latin-1 a text whose code points are below 256."""

def encode_utf8(text: str, /) -> bytes | None:
    """Give `None` for a text that is symbolic or holds a surrogate."""

def decode_utf8(data: bytes, /) -> str | None:
    """Give `None` for data that is symbolic or malformed."""

# Searching. `start` and `end` are as in a slice.

def find_in[T: (str, bytes)](text: T, part: T, start: int | None, end: int | None, from_right: bool, /) -> int: ...
def count_in[T: (str, bytes)](text: T, part: T, start: int | None, end: int | None, /) -> int: ...
def has_affix[T: (str, bytes)](text: T, affix: T, start: int | None, end: int | None, at_end: bool, /) -> bool: ...

# Cutting and joining. A negative `most` means no limit.

def strip_ends[T: (str, bytes)](text: T, chars: T | None, left: bool, right: bool, /) -> T: ...
def split_at[T: (str, bytes)](text: T, separator: T | None, most: int, /) -> list[T]:
    """Split at a separator that is not empty, or at runs of whitespace."""

def split_lines[T: (str, bytes)](text: T, keep_ends: bool, /) -> list[T]: ...
def replace_in[T: (str, bytes)](text: T, old: T, new: T, most: int, /) -> T: ...
def join_texts[T: (str, bytes)](separator: T, items: Sequence[T], longest: int = ..., /) -> T:
    """Join a list or tuple of exact texts. `longest` is a concrete promise about the result, which saves terms."""

def join_plain[T: (str, bytes)](separator: T, items: Sequence[object], /) -> T | None:
    """Join a list or tuple, or give `None` when an item is lazy, a union or not exactly of the separator's class."""

# Unicode

def look_up(code: int, table: str, /) -> int:
    """Read a table. That of a character class gives 0 or 1."""

def all_in(text: str | bytes, table: str, /) -> bool: ...
def any_in(text: str | bytes, table: str, /) -> bool: ...
def change_case[T: (str, bytes)](text: T, method: str, /) -> T:
    """Apply `lower`, `upper`, `casefold`, `title`, `capitalize` or `swapcase`."""

def character_name(code: int, /) -> str | None:
    """Give Unicode's name of a concrete code point."""

def named_character(name: str, /) -> int | None:
    """Give the code point that has just this concrete name. An alias is none."""

def normal_form(text: str, form: str, /) -> str:
    """Bring concrete text to `NFC`, `NFD`, `NFKC` or `NFKD`."""

# Numbers

def int_text(value: int, base: int, /) -> str:
    """Write an int in lower case with no prefix. The base is concrete."""

def read_int(text: str | bytes, base: int, /) -> tuple[bool, int, int]:
    """Read as `int(text, base)` does, for a concrete base from 2 to 36. Returns validity, value and digit count."""

def float_text(value: float, kind: str, precision: int, alternate: bool, /) -> str:
    """Write a concrete float.

    `kind` is `e`, `f` or `g`; `r` for the shortest digits; or `d` for `g` as an empty format type applies it.
    """

def read_float(text: str | bytes, /) -> float | None:
    """Read concrete text as `float(text)` does."""

def each_float[T](function: Callable[[float], T], value: float, /) -> T:
    """Call `function` on each of the few constants that `value` chooses between, or else on `value` itself."""

def with_origin(text: str, number: float, /) -> str:
    """Remember that a symbolic text is the `repr` of a number."""

def origin_of(text: str | bytes, /) -> Any:
    """Return the number that a text is known to be the `repr` of, or `None`."""

def read_spec(spec: str, /) -> Any:
    """Parse a concrete format spec.

    Returns the fill, alignment, sign, `z` flag, `#` flag, `0` flag, width, grouping, precision and type. An absent
    character is empty, an absent width 0 and an absent precision -1. A bad spec gives a message instead, which is
    empty when the message must name the value's class.
    """

# Regular expressions. Patterns and flags are concrete.

def regex_compile(pattern: str | bytes, flags: int, /) -> Any:
    """Return `(handle, flags, groups, names, shortest, overlap)`, or `(None, exception name, message, position)`.

    `names` holds pairs of a name and a group. `shortest` is the least length of a match. `overlap` is the most
    groups that hold one point of a match, or `None` if a group may hold a point outside it. The messages of
    any `FutureWarning`s follow as further items.
    """

def regex_run(handle: int, text: Any, start: int, end: int, mode: str, advance: bool, /) -> tuple[int, ...] | None:
    """Run `match`, `fullmatch` or `search` between two positions within the text.

    With `advance`, a match may not end at `start`. Returns each group's start and end, then the group that closed
    last; all are -1 when absent.
    """

def regex_substitute(handle: int, text: Any, new: Any, longest: int, /) -> tuple[Any, int]:
    """Put `new` in the place of each match of a pattern that never matches nothing, and count them.

    The result must be known to have at most `longest` points.
    """
