"""The numbers behind `hash`, which equal CPython's wherever those are the same on every run."""

from typing import Any

from _prim import choose, hash_of, is_instance, unsupported

from .accidents import hash_text

_MODULUS = (1 << 61) - 1
_WORD = 1 << 64
_INFINITY_HASH = 314159
_NONE_HASH = 0xFCA8_6420

# The primes of xxHash, with which tuples and slices combine their items' hashes.
_PRIME_1 = 11400714785074694791
_PRIME_2 = 14029467366897019727
_PRIME_5 = 2870177450012600261


def compute_hash(value: Any) -> int:
    if is_instance(value, int):
        return _hash_fraction(value < 0, abs(value))
    if is_instance(value, str):
        return hash_text(value)
    if is_instance(value, tuple):
        return finish_mixing(mix_hashes(value) + (len(value) ^ _PRIME_5 ^ 3527539))
    if is_instance(value, float):
        return _hash_float(value)
    if is_instance(value, bytes):
        return hash_text(value.decode("latin-1"))
    if value is None:
        return _NONE_HASH
    return hash_address(value)


def hash_address(value: Any) -> int:
    return id(value) >> 4


def _hash_fraction(negative: bool, magnitude: int) -> int:
    residue = magnitude % _MODULUS
    number = choose(negative, -residue, residue)
    return choose(number == -1, -2, number)


def _hash_float(value: float) -> int:
    if value != value:
        unsupported("the hash of a NaN, which depends on its address")
    if abs(value) == 1e999:
        return choose(value > 0, _INFINITY_HASH, -_INFINITY_HASH)
    if value.is_integer():
        return compute_hash(int(value))
    numerator, denominator = value.as_integer_ratio()
    # The denominator is a power of two, and 2**61 is 1 under the modulus.
    inverse_shift = (1 - denominator.bit_length()) % 61
    return _hash_fraction(value < 0, abs(numerator) << inverse_shift)


def mix_hashes(items: tuple[Any, ...]) -> int:
    state = _PRIME_5
    for item in items:
        state = (state + hash_of(item) * _PRIME_2) % _WORD
        rotated = (state << 31) % _WORD + (state >> 33)
        state = rotated * _PRIME_1 % _WORD
    return state


def finish_mixing(state: int) -> int:
    number = _signed(state)
    return choose(number == -1, 1546275796, number)


def hash_members(members: Any, count: int) -> int:
    """Combine the hashes of a frozenset's members, in any order."""
    state = (count + 1) * 1927868237
    for member in members:
        word = hash_of(member) % _WORD
        state ^= (word ^ 89869747 ^ (word << 16)) * 3644798167 % _WORD
    state ^= (state >> 11) ^ (state >> 25)
    number = _signed(state * 69069 + 907133923)
    return choose(number == -1, 590923713, number)


def _signed(number: int) -> int:
    return (number + _WORD // 2) % _WORD - _WORD // 2
