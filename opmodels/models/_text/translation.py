"""`str.translate` and `str.maketrans`."""

from typing import Any

from _prim import MISSING, exact, is_instance, table_get, type_of
from _prim.text import char_of, code_of, codes_of, join_texts

from .arguments import string


def _entry(table: Any, code: int) -> Any:
    if type_of(table) is dict:
        return table_get(table, code)
    try:
        return table[code]
    except LookupError:
        return MISSING


def _translated(table: Any, char: str) -> Any:
    entry = _entry(table, code_of(char))
    if entry is MISSING:
        return char
    if entry is None:
        return ""
    if is_instance(entry, str):
        return exact(entry)
    if not is_instance(entry, int):
        raise TypeError("character mapping must return integer, None or str")
    if not 0 <= exact(entry) < 0x110000:
        raise ValueError("character mapping must be in range(0x110000)")
    return char_of(exact(entry))


def translate(text: str, table: Any) -> str:
    return join_texts("", [_translated(table, char) for char in text])


def _key(key: Any) -> Any:
    if is_instance(key, str):
        if len(exact(key)) != 1:
            raise ValueError("string keys in translate table must be of length 1")
        return code_of(exact(key))
    if not is_instance(key, int):
        raise TypeError("keys in translate table must be strings or integers")
    return key


def make_table(source: Any, target: Any, deleted: Any) -> dict[int, Any]:
    if target is MISSING:
        if type_of(source) is not dict:
            raise TypeError("if you give only one argument to maketrans it must be a dict")
        return {_key(key): value for key, value in source.items()}
    target = string(target, "maketrans() argument 2")
    deleted = "" if deleted is MISSING else string(deleted, "maketrans() argument 3")
    if not is_instance(source, str):
        raise TypeError("first maketrans argument must be a string if there is a second argument")
    if len(exact(source)) != len(target):
        raise ValueError("the first two maketrans arguments must have equal length")
    table: dict[int, Any] = dict(zip(codes_of(exact(source)), codes_of(target), strict=True))
    for code in codes_of(deleted):
        table[code] = None
    return table
