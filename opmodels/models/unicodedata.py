"""`unicodedata`, without decompositions.

Where normalising may change a symbolic text, the result is any text that is not too long.
"""

from typing import Any

from _prim import MISSING, capacity, concretize, exact, is_concrete, is_instance, unsupported
from _prim.text import any_in, character_name, code_of, look_up, named_character, normal_form

from ._text.arguments import describe, string
from ._text.guesses import some_text

unidata_version = "15.1.0"

# The tables hold positions in these.
_CATEGORIES = "CnLuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCsCo"
_WIDTHS = ("N", "Na", "W", "F", "H", "A")
_DIRECTIONS = (
    *("", "L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "BN", "B", "S", "WS", "ON"),
    *("LRE", "LRO", "RLE", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"),
)

_POWERS = tuple([float(10**zeros) for zeros in range(17)])

_GROWTH = {"NFC": 3, "NFD": 4, "NFKC": 18, "NFKD": 18}
"""The most by which each form multiplies the length of a text."""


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


def numeric(chr: object, default: object = MISSING, /) -> Any:
    code = _code(chr, "numeric() argument 1")
    if look_up(code, "numeric"):
        return look_up(code, "numerator") * _POWERS[look_up(code, "numerator_zeros")] / look_up(code, "denominator")
    if default is MISSING:
        raise ValueError("not a numeric character")
    return default


def category(chr: object, /) -> str:
    index = look_up(_code(chr, "category() argument"), "category")
    return _CATEGORIES[::2][index] + _CATEGORIES[1::2][index]


def east_asian_width(chr: object, /) -> str:
    return _WIDTHS[look_up(_code(chr, "east_asian_width() argument"), "east_asian_width")]


def bidirectional(chr: object, /) -> str:
    return _DIRECTIONS[look_up(_code(chr, "bidirectional() argument"), "bidirectional")]


def combining(chr: object, /) -> int:
    return look_up(_code(chr, "combining() argument"), "combining")


def mirrored(chr: object, /) -> int:
    return look_up(_code(chr, "mirrored() argument"), "mirrored")


def name(chr: object, default: object = MISSING, /) -> Any:
    found = concretize(character_name, _code(chr, "name() argument 1"))
    if found is None and default is MISSING:
        raise ValueError("no such name")
    return default if found is None else found


def lookup(name: object, /) -> str:
    if is_instance(name, bytes):
        unsupported("unicodedata.lookup of bytes")
    return concretize(_look_up_name, string(name, "lookup() argument"))


def _look_up_name(name: str) -> str:
    if len(name.encode()) > 256:
        raise KeyError("name too long")
    is_computed = name.upper().startswith(("HANGUL SYLLABLE ", "CJK UNIFIED IDEOGRAPH-"))
    code = named_character(name if is_computed or not name.isascii() else name.upper())
    if code is not None:
        return chr(code)
    if name.isascii() and name.replace(" ", "").replace("-", "").isalnum():
        unsupported("unicodedata.lookup of what may be an alias or a named sequence")
    raise KeyError(f"undefined character name '{name}'")


def normalize(form: object, unistr: object, /) -> Any:
    kind, text = string(form, "normalize() argument 1"), string(unistr, "normalize() argument 2")
    if not text:
        return unistr
    if kind not in _GROWTH:
        raise ValueError("invalid normalization form")
    normal = concretize(lambda known: _normalize(known, text), kind)
    # CPython may hand back an instance of a subclass itself.
    return normal if type(unistr) is str or normal != text else unistr


def _normalize(form: str, text: str) -> str:
    if is_concrete(text):
        return normal_form(text, form)
    if not any_in(text, "unstable_" + form.lower()):
        return text
    return some_text(1, capacity(text) * _GROWTH[form], 0, 0x10FFFF)


def is_normalized(form: object, unistr: object, /) -> bool:
    return bool(normalize(form, unistr) == unistr)
