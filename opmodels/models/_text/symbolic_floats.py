"""Text to and from symbolic floats.

Which texts parse is exact, and so is the value when it has at most 15 digits and a small exponent. Written text is
exact for infinities and NaN, and below 10**15 for whole numbers and for up to 11 fixed places. The rest
over-approximates: any text of the right shape.
"""

from math import copysign, inf
from typing import Any

from _prim import assume, choose, havoc_bool, havoc_float, havoc_int, is_concrete, is_instance, may
from _prim.text import (
    as_str,
    char_of,
    codes_of,
    each_float,
    float_text,
    int_text,
    look_up,
    read_float,
    regex_compile,
    regex_run,
    strip_ends,
    with_origin,
)

_DIGITS = r"\d(?:_?\d)*"
_NUMBER = rf"[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?"
# What `float` skips: whitespace, without the four separators that only `str.isspace` counts.
_SPACES = " \t\n\v\f\r\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
_SPACES += "\u2028\u2029\u202f\u205f\u3000"
_EXACT_POWERS = tuple(float(10**power) for power in range(23))
# Up to here a power of ten has at most 26 significant bits, so its product with half of a double is exact.
_EXACT_PLACES = 11
_SPLITTER = 2.0**27 + 1


def is_negative(value: float) -> bool:
    """Tell whether a float is written with a minus sign."""
    return value < 0 or (value == 0 and copysign(1.0, value) < 0)


def _matches(pattern: str, text: str) -> bool:
    return regex_run(regex_compile(pattern, 0)[0], text, 0, len(text), "fullmatch", False) is not None


def _magnitude(text: str) -> float:
    mantissa = exponent = decimals = 0
    in_fraction = in_exponent = shrinks = False
    for code in codes_of(text):
        zero = look_up(code, "decimal_zero")
        digit = (code - zero) % 16
        if look_up(code, "decimal") == 0:
            in_fraction = in_fraction or code == 46
            in_exponent = in_exponent or code == 69 or code == 101
            shrinks = shrinks or (in_exponent and code == 45)
        elif in_exponent:
            exponent = exponent * 10 + digit
        else:
            mantissa = mantissa * 10 + digit
            decimals += in_fraction
    power = (-exponent if shrinks else exponent) - decimals
    if mantissa == 0:
        return 0.0
    if mantissa < 2**53 and -22 <= power <= 22:
        # Both operands are exact, so the one operation rounds as the conversion does.
        return float(mantissa) * _EXACT_POWERS[power] if power >= 0 else float(mantissa) / _EXACT_POWERS[-power]
    if power > 308:
        return inf
    value = havoc_float()
    # The true value is such a float, so no execution is lost.
    assume(value >= 0.0)
    return abs(value)


def read_symbolic_float(text: Any) -> float | None:
    if not is_instance(text, str):
        if not text.isascii():
            return None
        text = as_str(text)
    text = strip_ends(text, _SPACES, True, True)
    if _matches(_NUMBER, text):
        value: Any = _magnitude(text)
    elif _matches("(?ai)[-+]?inf(?:inity)?", text):
        value = inf
    elif _matches("(?ai)[-+]?nan", text):
        value = read_float("nan")
    else:
        return None
    return -value if text[:1] == "-" else value


def _any_digits(fewest: int, most: int) -> str:
    digits = ""
    for _ in range(most):
        digits += char_of(havoc_int(48, 57))
    return digits if fewest == most else digits[: havoc_int(fewest, most)]


def _any_exponent(size: float) -> str:
    return ("e-" if size < 1 and havoc_bool() else "e+") + _any_digits(2, 3)


def _fixed(size: float, precision: int, alternate: bool) -> str:
    point = "." if precision or alternate else ""
    if may(size >= 1e15) and size >= 1e15:
        return _any_digits(16, 309) + point + _any_digits(precision, precision)
    if precision == 0:
        return int_text(round(size), 10) + point
    whole = int(size)
    fraction = size - float(whole)
    if precision > _EXACT_PLACES:
        carries = fraction >= 0.5 and havoc_bool()
        places = "0" * precision if carries or fraction == 0 else _any_digits(precision, precision)
        return int_text(whole + carries, 10) + point + places
    edge = 1 - 0.5 / _EXACT_POWERS[precision]
    carries = fraction >= edge if float_text(edge, "f", precision, False)[0] == "1" else fraction > edge
    units = _rounded_product(fraction, _EXACT_POWERS[precision])
    places = "".join([char_of(48 + units // 10**place % 10) for place in reversed(range(precision))])
    return int_text(whole + carries, 10) + point + places


def _rounded_product(fraction: float, scale: float) -> int:
    """Round the exact product. The rounded one decides that, unless it has landed on a half."""
    scaled, spread = fraction * scale, fraction * _SPLITTER
    high = spread - (spread - fraction)
    error = (high * scale - scaled) + (fraction - high) * scale
    below = int(scaled)
    is_in_doubt = (scaled - float(below) == 0.5) & (error != 0)
    return choose(is_in_doubt, below + (error > 0), round(scaled))


def _shortest(size: float) -> str:
    if size < 1e15 and size.is_integer():
        return int_text(int(size), 10) + ".0"
    if 1e-4 <= size < 1e16:
        return (int_text(int(size), 10) + "." + _any_digits(1, 20))[:22]
    fraction = "." + _any_digits(1, 16) if havoc_bool() else ""
    return char_of(havoc_int(49, 57)) + fraction + ("e-" if size < 1 else "e+") + _any_digits(2, 3)


def unsigned_text(size: float, kind: str, precision: int, alternate: bool) -> str:
    """Do what `float_text` does, for a float without a minus sign."""
    if is_concrete(size):
        return float_text(size, kind, precision, alternate)
    if size != size:
        return "nan"
    if size == inf:
        return "inf"
    if size == 0:
        return float_text(0.0, kind, precision, alternate)
    if kind == "f":
        return _fixed(size, precision, alternate)
    if kind == "r" and not alternate:
        return _shortest(size)
    if kind == "e":
        point = "." if precision or alternate else ""
        return char_of(havoc_int(49, 57)) + point + _any_digits(precision, precision) + _any_exponent(size)
    most = 17 if kind == "r" else max(precision, 1)
    fraction = "." + _any_digits(0, most + 3) if havoc_bool() else ""
    return _any_digits(1, most) + fraction + (_any_exponent(size) if havoc_bool() else "")


def _signed_repr(value: float) -> str:
    return ("-" if is_negative(value) else "") + unsigned_text(abs(value), "r", 0, False)


def symbolic_repr(value: float) -> str:
    return with_origin(each_float(_signed_repr, value), value)
