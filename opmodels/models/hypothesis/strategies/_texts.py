"""Strings and bytes. A string is one draw, of which each character is then held to the alphabet."""

import re
from collections.abc import Callable
from typing import Any

from _prim import (
    assume,
    build_list,
    draw_bytes,
    draw_int,
    draw_str,
    get_slot,
    host,
    is_concrete,
    is_instance,
    is_symbolic_run,
    limit,
    load_model,
    may,
    set_slot,
    unsupported,
)
from _prim.text import code_of, codes_of

from ._base import SearchStrategy, check, defines_strategy, draw, require
from ._collections import size_range

type Alphabet = Callable[[int], bool]

_LAST = 0x10FFFF
_CODECS = {"ascii": 0x7F, "usascii": 0x7F, "latin1": 0xFF, "iso88591": 0xFF, "utf8": _LAST}
_CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn".split()


def _among(characters: Any) -> Alphabet:
    """Test runs of neighbouring codes, of which an alphabet has few."""
    check(all([is_instance(it, str) and len(it) == 1 for it in characters]), "an alphabet has single characters")
    codes = [code_of(character) for character in characters]
    if not all([is_concrete(code) for code in (len(codes), *codes)]):
        return lambda code: code in codes
    runs: list[list[int]] = []
    for code in sorted(codes):
        if runs and code <= runs[-1][1] + 1:
            runs[-1][1] = code
        else:
            runs.append([code, code])

    def has(code: int) -> bool:
        found = False
        for first, last in runs:
            found |= (first <= code) & (code <= last)
        return found

    return has


def _alphabet(
    *,
    codec: str | None = None,
    min_codepoint: int | None = None,
    max_codepoint: int | None = None,
    categories: Any = None,
    exclude_categories: Any = None,
    exclude_characters: Any = None,
    include_characters: Any = None,
    **older: Any,
) -> Alphabet:
    categories = older.pop("whitelist_categories", categories)
    exclude_categories = older.pop("blacklist_categories", exclude_categories)
    added = _among(older.pop("whitelist_characters", include_characters) or "")
    removed = _among(older.pop("blacklist_characters", exclude_characters) or "")
    if older:
        raise TypeError(f"characters() takes no `{next(iter(older))}`")
    last = _LAST if codec is None else _CODECS.get(codec.lower().replace("-", "").replace("_", ""))
    if last is None:
        unsupported(f"Hypothesis's strategy `characters` with the codec {codec}")
    low, high = min_codepoint or 0, last if max_codepoint is None else min(last, max_codepoint)
    check(max_codepoint is None or low <= max_codepoint, "max_codepoint must not be less than min_codepoint")
    kept = [name for name in _CATEGORIES if categories is None or name in categories or name[0] in categories]
    kept = [
        name for name in kept if name not in (exclude_categories or ()) and name[0] not in (exclude_categories or ())
    ]
    has_surrogates = codec is None and "Cs" in kept
    has_all_others = len([name for name in kept if name != "Cs"]) == len(_CATEGORIES) - 1

    def has(code: int) -> bool:
        found = (low <= code) & (code <= high) & (has_surrogates | (code < 0xD800) | (code > 0xDFFF))
        if not has_all_others:
            found &= load_model("unicodedata").category(chr(code)) in kept
        return (found | added(code)) & (not removed(code))

    return has


def characters(**options: Any) -> SearchStrategy:
    def make() -> str:
        code = draw_int(0, _LAST)
        require(_alphabet(**options)(code))
        return chr(code)

    strategy = SearchStrategy(make)
    set_slot(strategy, ".characters", options)
    return strategy


def _test_for(alphabet: Any) -> Alphabet | None:
    """Give `None` for a strategy whose characters only drawing them can tell."""
    if alphabet is None:
        return _alphabet(codec="utf-8")
    if not is_instance(alphabet, SearchStrategy):
        return _among(alphabet)
    if get_slot(alphabet, ".characters", None) is not None:
        return _alphabet(**get_slot(alphabet, ".characters"))
    return None if get_slot(alphabet, ".samples", None) is None else _among(get_slot(alphabet, ".samples"))


def _any_text(has: Alphabet, most: int) -> str:
    value = draw_str(most)
    for code in codes_of(value):
        assume(has(code))  # The empty string is always left.
    return value


@defines_strategy
def text(alphabet: Any = None, *, min_size: int = 0, max_size: Any = None) -> str:
    least, most = size_range(min_size, max_size, host.str_length())
    has = _test_for(alphabet)
    if has is not None:
        value = _any_text(has, most)
    else:
        parts = build_list(draw_int(least, most), lambda _: draw(alphabet))
        check(all([is_instance(part, str) and len(part) == 1 for part in parts]), "an alphabet has single characters")
        value = "".join(parts)
    require(min_size <= len(value) and (max_size is None or len(value) <= max_size))
    return value


@defines_strategy
def binary(*, min_size: int = 0, max_size: Any = None) -> bytes:
    value = draw_bytes(size_range(min_size, max_size, host.most_items())[1])
    require(min_size <= len(value) and (max_size is None or len(value) <= max_size))
    return value


@defines_strategy
def from_regex(regex: Any, *, fullmatch: bool = False, alphabet: Any = None) -> Any:
    pattern = re.compile(regex)
    has = _test_for(alphabet)
    if has is None:
        unsupported("Hypothesis's strategy `from_regex` with such an alphabet")
    value = draw_bytes(host.most_items()) if is_instance(pattern.pattern, bytes) else _any_text(has, host.str_length())
    matches = (pattern.fullmatch if fullmatch else pattern.search)(value) is not None
    if is_symbolic_run() and not may(matches):
        limit(f"no text within the bounds matches {pattern.pattern!r}; raise --nondet-str-length")
    require(matches)
    return value
