"""What builtins and primitives do with a list or a text of any length. Only a proof by induction has such *open* ones.

A function named after a primitive stands in for it. It may give any result that the real one could, and more. Where it
gives `MISSING` the real one runs, and cuts the run if it needs every item.
"""

from typing import Any

from _prim import (
    MISSING,
    assume,
    choose,
    describe_open_list,
    havoc_bool,
    havoc_int,
    is_open,
    list_append,
    list_replace,
    open_list,
    open_text,
    same,
    type_of,
)
from _prim import text as texts

_MOST_CASE_GROWTH = 3
"""No character becomes more than this many in another case."""


def call(name: str, arguments: tuple[Any, ...]) -> Any:
    """Stand in for a builtin that is given only positional arguments."""
    if len(arguments) != 1 or type_of(arguments[0]) is not list:
        return MISSING
    items = arguments[0]
    kind, total = describe_open_list(items)
    if name == "sum" and kind is int and total is not None:
        return total
    if name == "sorted" and kind is int:
        return _any_sorted(items)
    if name == "list.sort" and kind is int:
        return list_replace(items, _any_sorted(items))
    return MISSING


def _any_sorted(items: list[int]) -> list[int]:
    """Which ints it holds is forgotten."""
    result = open_list(items, len(items))
    for index in range(1, len(result)):
        assume(result[index - 1] <= result[index])  # The real result is among those that are left.
    return result


def listed(source: Any) -> list[Any]:
    items: list[Any] = []
    for item in source:
        list_append(items, item)
    return items


def occurs_in(wanted: Any, items: Any) -> bool:
    for item in items:
        if same(item, wanted):
            return True
    return False


def are_equal(left: list[Any], right: list[Any]) -> bool:
    if len(left) != len(right):
        return False
    for index in range(len(left)):
        if not same(left[index], right[index]):
            return False
    return True


def are_same(left: Any, right: Any) -> bool:
    """An open sequence is equal to itself, so its identity adds nothing."""
    return bool(left == right)


def all_in(text: Any, table: str) -> bool:
    for index in range(len(text)):
        if not texts.all_in(_character(text, index), table):
            return False
    return True


def any_in(text: Any, table: str) -> bool:
    for index in range(len(text)):
        if texts.any_in(_character(text, index), table):
            return True
    return False


def _character(text: Any, index: int) -> Any:
    return text[index] if type_of(text) is str else texts.make_bytes((text[index],))


def has_affix(text: Any, affix: Any, start: int | None, end: int | None, at_end: bool) -> Any:
    if start is not None or end is not None:
        return MISSING
    if len(affix) > len(text):
        return False
    return (text[len(text) - len(affix) :] if at_end else text[: len(affix)]) == affix


def find_in(text: Any, part: Any, start: int | None, end: int | None, from_right: bool) -> int:
    if start is None and end is None and not from_right and not is_open(part) and len(part) == 1:
        for index in range(len(text)):
            if text[index] == part[0]:
                return index
        return -1
    first = 0 if start is None else choose(start < 0, 0, start)
    found = havoc_int(0, None)
    return found if havoc_bool() and first <= found <= len(text) - len(part) else -1


def count_in(text: Any, part: Any, start: int | None, end: int | None) -> int:
    return _at_most(len(text) + (len(part) == 0))


def _at_most(limit: int) -> int:
    number = havoc_int(0, None)
    assume(number <= limit)  # No limit is negative.
    return number


def strip_ends(text: Any, chars: Any, left: bool, right: bool) -> Any:
    if is_open(chars):
        return MISSING
    start = _first_kept(text, chars, range(len(text)), len(text)) if left else 0
    last = _first_kept(text, chars, range(len(text) - 1, start - 1, -1), start - 1) if right else len(text) - 1
    return text[start : last + 1]


def _first_kept(text: Any, chars: Any, indices: range, otherwise: int) -> int:
    for index in indices:
        if texts.strip_ends(_character(text, index), chars, True, False):
            return index
    return otherwise


def change_case(text: Any, method: str) -> Any:
    if type_of(text) is bytes:
        return open_text(True, len(text))
    return open_text(False, len(text) + _at_most((_MOST_CASE_GROWTH - 1) * len(text)))


def replace_in(text: Any, old: Any, new: Any, most: int) -> Any:
    length = len(text) + count_in(text, old, None, None) * (len(new) - len(old))
    assume(length >= 0)  # The real count gives the real length.
    return open_text(type_of(text) is bytes, length)


def split_at(text: Any, separator: Any, most: int) -> list[Any]:
    count = _at_most(len(text)) + (separator is not None)
    assume((most < 0) | (count <= most + 1))  # It splits no more often than that.
    return open_list([open_text(type_of(text) is bytes, havoc_int(0 if separator is not None else 1, None))], count)


def split_lines(text: Any, keep_ends: bool) -> list[Any]:
    return open_list([open_text(type_of(text) is bytes, havoc_int(0, None))], _at_most(len(text)))


def join_plain(separator: Any, items: Any) -> Any:
    kind, total = describe_open_list(items)
    if len(items) == 0:
        return separator[:0]
    if kind is not type_of(separator):
        return MISSING
    length = havoc_int(0, None) if total is None else total
    return open_text(kind is bytes, length + (len(items) - 1) * len(separator))
