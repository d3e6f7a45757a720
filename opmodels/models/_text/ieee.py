"""Floats to and from the bits of IEEE 754 half, single and double precision. The payload of a NaN is not kept."""

from math import copysign, frexp, inf, isinf, ldexp

from _prim import havoc_bool, is_concrete
from _prim.numeric import from_bits, to_bits

# The bits of the exponent and of the fraction, by `struct` code.
_FORMATS = {"e": (5, 10), "f": (8, 23), "d": (11, 52)}


def float_to_bits(value: float, code: str, saturates: bool) -> int:
    exponent_bits, fraction_bits = _FORMATS[code]
    bias, infinity = (1 << exponent_bits - 1) - 1, ((1 << exponent_bits) - 1) << fraction_bits
    if code == "d" and value == value:
        return to_bits(value)
    if value != value:
        bits = infinity + (1 << fraction_bits - 1)
    elif isinf(value):
        bits = infinity
    elif value == 0:
        bits = 0
    else:
        # Below the least exponent, numbers are subnormal. A fraction that rounds up carries into the exponent.
        exponent = max(frexp(value)[1] - 1, 1 - bias)
        bits = ((exponent + bias - 1) << fraction_bits) + round(ldexp(abs(value), fraction_bits - exponent))
        if bits >= infinity and not saturates:
            raise OverflowError(f"float too large to pack with {code} format")
        bits = min(bits, infinity)
    # The solvers have one NaN, whose sign is not known.
    negative = havoc_bool() if not is_concrete(value) and value != value else copysign(1.0, value) < 0
    return bits + (1 << exponent_bits + fraction_bits) if negative else bits


def float_from_bits(bits: int, code: str) -> float:
    exponent_bits, fraction_bits = _FORMATS[code]
    bias, highest = (1 << exponent_bits - 1) - 1, (1 << exponent_bits) - 1
    if code == "d" and (number := from_bits(bits)) == number:
        return number
    exponent, fraction = (bits >> fraction_bits) & highest, bits & ((1 << fraction_bits) - 1)
    if exponent == highest:
        size = float("nan") if fraction else inf
    else:
        whole = fraction + (1 << fraction_bits) if exponent else fraction
        size = ldexp(float(whole), max(exponent, 1) - bias - fraction_bits)
    return -size if bits >> exponent_bits + fraction_bits else size
