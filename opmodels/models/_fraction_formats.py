"""The format specifications of `Fraction`: its own, which writes a ratio, and those of `float`."""

from re import DOTALL, fullmatch
from typing import Any

import _prim

from ._rounding import divide_to_even

_START = r"(?:(?P<fill>.)?(?P<align>[<>=^]))?(?P<sign>[-+ ])?"
_WIDTH = r"(?P<width>0|[1-9][0-9]*)?(?P<grouping>[,_])?"
_AS_RATIO = _START + r"(?P<alternate>#)?" + _WIDTH
_AS_FLOAT = (
    _START + r"(?P<coerce>z)?(?P<alternate>#)?(?P<zero>0(?=[0-9]))?" + _WIDTH + r"(?:\.(?P<precision>0|[1-9][0-9]*))?"
) + r"(?P<kind>[eEfFgG%])"


def format_fraction(value: Any, text: str) -> str:
    if not _prim.is_concrete(text):
        _prim.unsupported("a format specification that depends on the input")
    found = fullmatch(_AS_RATIO, text, DOTALL) or fullmatch(_AS_FLOAT, text, DOTALL)
    spec = {} if found is None else found.groupdict("")
    if not spec or (spec.get("zero") and spec["align"]):
        raise ValueError(f"Invalid format specifier {text!r} for object of type {type(value).__name__!r}")
    if "kind" not in spec:
        top, bottom = value.as_integer_ratio()
        tail = "/" + format(bottom, spec["grouping"]) if bottom != 1 or spec["alternate"] else ""
        return _padded(spec, top < 0, abs(top), tail)
    precision = int(spec["precision"] or "6")
    if spec["kind"] in "fF%":
        is_percentage = spec["kind"] == "%"
        scaled = divide_to_even(abs(value._top) * 10 ** (precision + 2 * is_percentage), value._bottom)
        return _decimal(spec, value._top < 0, scaled, precision, "%" * is_percentage)
    exponent = _exponent(abs(value._top), value._bottom)
    return _prim.concretize(lambda known: _scientific(spec, value, precision, known), exponent)


def _exponent(top: int, bottom: int) -> int:
    """Give the power of ten of the leading digit."""
    if top == 0:
        return 0
    guess = len(str(top)) - len(str(bottom))
    return _prim.concretize(lambda at: at - (top * 10 ** max(-at, 0) < bottom * 10 ** max(at, 0)), guess)


def _scientific(spec: dict[str, str], value: Any, precision: int, exponent: int) -> str:
    is_general = spec["kind"] in "gG"
    figures = max(precision, 1) if is_general else precision + 1
    shift = figures - 1 - exponent
    scaled = divide_to_even(abs(value._top) * 10 ** max(shift, 0), value._bottom * 10 ** max(-shift, 0))

    def write(digits: int, power: int) -> str:
        if is_general and -4 <= power < figures:
            return _decimal(spec, value._top < 0, digits, figures - 1 - power, "")
        letter = "E" if spec["kind"] in "EG" else "e"
        return _decimal(spec, value._top < 0, digits, figures - 1, f"{letter}{power:+03d}")

    return write(scaled // 10, exponent + 1) if scaled == 10**figures else write(scaled, exponent)


def _decimal(spec: dict[str, str], negative: bool, scaled: int, places: int, suffix: str) -> str:
    """Write `scaled / 10**places`."""
    whole, fraction = divmod(scaled, 10**places)
    digits = str(fraction).zfill(places) if places else ""
    if spec["kind"] in "gG" and not spec["alternate"]:
        digits = digits.rstrip("0")
    point = "." if digits or spec["alternate"] else ""
    return _padded(spec, negative and not (spec["coerce"] and scaled == 0), whole, point + digits + suffix)


def _padded(spec: dict[str, str], negative: bool, whole: int, tail: str) -> str:
    sign = "-" if negative else spec["sign"].strip("-")
    width, fill = int(spec["width"] or "0"), spec["fill"] or " "
    if spec.get("zero"):
        return sign + format(whole, f"0{max(1, width - len(sign) - len(tail))}{spec['grouping']}") + tail
    body = format(whole, spec["grouping"]) + tail
    if spec["align"] == "=":
        return sign + body.rjust(width - len(sign), fill)
    return format(sign + body, fill + (spec["align"] or ">") + str(width or ""))
