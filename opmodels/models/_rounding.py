"""Exact rounding and hashing of ratios, shared by `datetime`, `fractions` and `decimal`."""

import _prim

HASH_MODULUS = 2**61 - 1
HASH_OF_INFINITY = 314159


def divide_to_even(numerator: int, denominator: int) -> int:
    """Round a quotient to the nearest int, and a tie to the even one."""
    quotient, remainder = divmod(numerator, denominator)
    excess = abs(2 * remainder) - abs(denominator)
    return quotient + ((excess > 0) | ((excess == 0) & (quotient % 2 == 1)))


def hash_ratio(numerator: int, denominator: int) -> int:
    """Hash a ratio in lowest terms, so that it equals the hash of any equal number."""
    if denominator == 1:
        return hash(numerator)
    if denominator % HASH_MODULUS == 0:
        magnitude = HASH_OF_INFINITY
    else:
        magnitude = abs(numerator) * pow(denominator, -1, HASH_MODULUS) % HASH_MODULUS
    signed = _prim.choose(numerator < 0, -magnitude, magnitude)
    return _prim.choose(signed == -1, -2, signed)
