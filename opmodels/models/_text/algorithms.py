"""The methods that work alike on exact `str` and `bytes` values, past their argument checks."""

from typing import Any

from _prim import lazy, to_tuple
from _prim.text import codes_of, find_in, has_affix, join_plain, join_texts, look_up, split_at


def join_lazily(separator: str, items: list[str]) -> str:
    """Join exact strings without inspecting those that are put off."""
    joined = join_plain(separator, items)
    return lazy(join_texts, separator, to_tuple(items)) if joined is None else joined


def split(text: Any, separator: Any, most: int) -> Any:
    if separator is not None and not separator:
        raise ValueError("empty separator")
    return split_at(text, separator, most)


def split_from_right(text: Any, separator: Any, most: int) -> Any:
    if most < 0 and (separator is None or len(separator) == 1):
        return split_at(text, separator, -1)
    mirrored = split(text[::-1], None if separator is None else separator[::-1], most)
    return [piece[::-1] for piece in mirrored][::-1]


def partition(text: Any, separator: Any, from_right: bool) -> Any:
    if not separator:
        raise ValueError("empty separator")
    found = find_in(text, separator, None, None, from_right)
    if found >= 0:
        return text[:found], separator, text[found + len(separator) :]
    empty = text[:0]
    return (empty, empty, text) if from_right else (text, empty, empty)


def without_prefix(text: Any, prefix: Any) -> Any:
    return text[len(prefix) :] if has_affix(text, prefix, None, None, False) else text


def without_suffix(text: Any, suffix: Any) -> Any:
    return text[: len(text) - len(suffix)] if has_affix(text, suffix, None, None, True) else text


def padding(text: Any, width: int, fill: Any) -> Any:
    return fill * (max(width, 0) - len(text))


def centered(text: Any, width: int, fill: Any) -> Any:
    missing = width - len(text)
    if missing <= 0:
        return text
    # An odd cell goes to the left when the width is odd too.
    left = (missing + width % 2) // 2
    return fill * left + text + fill * (missing - left)


def zero_filled(text: Any, width: int, zero: Any, signs: Any) -> Any:
    missing = width - len(text)
    if missing <= 0:
        return text
    if text and text[:1] in signs:
        return text[:1] + zero * missing + text[1:]
    return zero * missing + text


def tabs_expanded(text: Any, tab_size: int, space: Any) -> Any:
    if not -0x80000000 <= tab_size <= 0x7FFFFFFF:
        raise OverflowError("Python int too large to convert to C int")
    pieces = []
    column = 0
    for index, code in enumerate(codes_of(text)):
        if code == 9:
            piece = space * (tab_size - column % tab_size) if tab_size > 0 else space[:0]
        else:
            piece = text[index : index + 1]
        column = 0 if code == 10 or code == 13 else column + len(piece)
        pieces.append(piece)
    return join_texts(space[:0], pieces)


def is_title(text: Any, capitals: str, smalls: str) -> bool:
    """Tell whether each word starts with a member of one table and goes on with members of the other."""
    seen = in_word = False
    fits = True
    for code in codes_of(text):
        capital = look_up(code, capitals) == 1
        small = look_up(code, smalls) == 1
        fits = fits and not (capital if in_word else small)
        in_word = capital or small
        seen = seen or in_word
    return fits and seen
