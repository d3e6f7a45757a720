"""`pow` of ints with a modulus."""

from _prim import bounds, choose, is_concrete
from _prim.numeric import modular_power


def power_modulo(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    if exponent < 0:
        base, exponent = _inverse(base, abs(modulus)), -exponent
    if is_concrete((base, exponent, modulus)):
        return modular_power(base, exponent, modulus)
    result = 1 % modulus
    square = base % modulus
    while bounds(exponent)[1] != 0 and exponent > 0:
        result = choose(exponent % 2 == 1, result * square % modulus, result)
        square = square * square % modulus
        exponent //= 2
    return result


def _inverse(number: int, modulus: int) -> int:
    """Run Euclid's algorithm, keeping each remainder as a multiple of `number`."""
    larger, smaller = modulus, number % modulus
    larger_factor, smaller_factor = 0, 1
    while smaller:
        larger_factor, smaller_factor = smaller_factor, larger_factor - larger // smaller * smaller_factor
        larger, smaller = smaller, larger % smaller
    if larger != 1:
        raise ValueError("base is not invertible for the given modulus")
    return larger_factor
