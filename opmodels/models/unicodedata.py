"""`unicodedata`, without names, decompositions and numeric values. `normalize` is modelled where it changes nothing."""

from typing import Any

from _prim import MISSING, exact, is_instance, unsupported
from _prim.text import all_in, code_of, look_up

from ._text.arguments import describe, string

unidata_version = "15.1.0"

# The tables hold positions in these.
_CATEGORIES = "CnLuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCo"
_WIDTHS = ("N", "Na", "W", "F", "H", "A")


def _code(char: object, argument: str) -> int:
    if not is_instance(char, str) or len(exact(char)) != 1:
        raise TypeError(f"{argument} must be a unicode character, not {describe(char)}")
    return code_of(exact(char))


def _value(char: object, default: object, kind: str) -> Any:
    code = _code(char, f"{kind}() argument 1")
    if look_up(code, kind):
        return (code - look_up(code, f"{kind}_zero")) % 16
    if default is MISSING:
        raise ValueError(f"not a {kind}")
    return default


def decimal(chr: object, default: object = MISSING, /) -> Any:
    return _value(chr, default, "decimal")


def digit(chr: object, default: object = MISSING, /) -> Any:
    return _value(chr, default, "digit")


def category(chr: object, /) -> str:
    index = look_up(_code(chr, "category() argument"), "category")
    return _CATEGORIES[::2][index] + _CATEGORIES[1::2][index]


def east_asian_width(chr: object, /) -> str:
    return _WIDTHS[look_up(_code(chr, "east_asian_width() argument"), "east_asian_width")]


def combining(chr: object, /) -> int:
    return look_up(_code(chr, "combining() argument"), "combining")


def mirrored(chr: object, /) -> int:
    return look_up(_code(chr, "mirrored() argument"), "mirrored")


def normalize(form: object, unistr: object, /) -> Any:
    name, text = string(form, "normalize() argument 1"), string(unistr, "normalize() argument 2")
    if text and name not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise ValueError("invalid normalization form")
    if not all_in(text, "latin1" if name == "NFC" else "ascii"):
        unsupported("normalizing text beyond ASCII")
    return unistr


def is_normalized(form: object, unistr: object, /) -> bool:
    return bool(normalize(form, unistr) == unistr)
