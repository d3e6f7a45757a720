"""Operations on a float's sign, significand and exponent."""

from typing import Any

from _prim import choose, havoc_bool, is_concrete, is_instance, unsupported
from _prim.numeric import apply, is_finite, is_infinite, is_nan, magnitude, sign_bit, to_bits, whole_part

_HIDDEN_BIT = 1 << 52
_HEX_DIGITS = "0123456789abcdef"
# The largest power of ten that is a double.
_EXACT_DIGITS = 22

LEAST_EXPONENT = -1074


def with_sign(size: float, source: float) -> float:
    """C's `copysign`. A symbolic NaN may have either sign."""
    negative = sign_bit(source)
    if not is_concrete(source) and is_nan(source):
        negative = havoc_bool()
    size = magnitude(size)
    return choose(negative, -size, size)


def decompose(x: float) -> tuple[int, int]:
    """Return `(m, e)` such that the magnitude of a finite `x` is `m * 2**e`."""
    bits = to_bits(magnitude(x))
    field, fraction = bits >> 52, bits % _HIDDEN_BIT
    is_normal = field > 0
    return choose(is_normal, fraction + _HIDDEN_BIT, fraction), LEAST_EXPONENT + choose(is_normal, field - 1, 0)


def integer_ratio(x: float) -> tuple[int, int]:
    if is_nan(x):
        raise ValueError("cannot convert NaN to integer ratio")
    if is_infinite(x):
        raise OverflowError("cannot convert Infinity to integer ratio")
    if whole_part(x) == x:
        return int(x), 1
    significand, exponent = decompose(x)
    zeros = (significand & -significand).bit_length() - 1
    odd = significand >> zeros
    return choose(x < 0, -odd, odd), 1 << max(-exponent - zeros, 0)


def round_to_digits(x: float, digits: int) -> float:
    rounded: float = apply("round_digits", x, digits)
    if digits < 0 and is_infinite(rounded) and is_finite(x):
        raise OverflowError("rounded value too large to represent")
    if is_concrete(x) or not is_concrete(digits) or not 0 <= digits <= _EXACT_DIGITS:
        return rounded
    # Solvers know only bounds of `rounded`. Scaling decides the result too, unless it lands on a half or is too coarse.
    scale = float(10**digits)
    scaled = x * scale
    inner = whole_part(scaled)
    outer = inner + choose(x < 0, -1.0, 1.0)
    gap = magnitude(scaled - inner)
    goes_out = (gap > 0.5) | ((gap == 0.5) & (rounded == outer / scale))
    return choose(magnitude(scaled) < _HIDDEN_BIT, choose(goes_out, outer, inner) / scale, rounded)


def to_hex(x: float) -> str:
    if not is_finite(x):
        return "nan" if is_nan(x) else "inf" if x > 0 else "-inf"
    sign = "-" if sign_bit(x) else ""
    if x == 0:
        return sign + "0x0.0p+0"
    significand, exponent = decompose(x)
    return f"{sign}0x{significand >> 52}.{significand % _HIDDEN_BIT:013x}p{exponent + 52:+d}"


def _split_sign(text: str) -> tuple[bool, str]:
    return text[:1] == "-", text[1:] if text[:1] in ("+", "-") else text


def from_hex(text: Any) -> float:
    if not is_instance(text, str):
        raise TypeError("bad argument type for built-in operation")
    if not is_concrete(text):
        unsupported("float.fromhex of a symbolic string")
    if not text.isascii():
        raise ValueError("invalid hexadecimal floating-point string")
    negative, body = _split_sign(text.strip(" \t\n\r\v\f").lower())
    size = float(body) if body in ("inf", "infinity", "nan") else _read_hex(body.removeprefix("0x"))
    return -size if negative else size


def _read_hex(body: str) -> float:
    mantissa, has_exponent, power = body.partition("p")
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    if not digits or digits.strip(_HEX_DIGITS) or (has_exponent and not _split_sign(power)[1].isdigit()):
        raise ValueError("invalid hexadecimal floating-point string")
    significand = int(digits, 16)
    exponent = int(power or "0") - 4 * len(fraction)
    top = exponent + significand.bit_length()
    if significand == 0 or top < LEAST_EXPONENT - 1:
        return 0.0
    try:
        return (significand << min(exponent, 1024)) / 1 if exponent >= 0 else significand / (1 << -exponent)
    except OverflowError:
        raise OverflowError("hexadecimal value too large to represent as a float") from None
