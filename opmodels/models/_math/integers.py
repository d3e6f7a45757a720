"""The functions of `math` on ints."""

from typing import Any

from _prim import assume, choose, concretize, is_concrete, limit, to_index
from _prim.numeric import apply, magnitude

# How many values of a symbolic count are followed.
_MOST_CASES = 256
_MOST_FACTORS = 100_000
_WORD_MAX = (1 << 63) - 1


def _gcd(a: int, b: int) -> int:
    divisor: int = apply("gcd", a, b)
    if not is_concrete(divisor):
        # These hold of the true result. Solvers, which know only its bounds, may still choose a lesser common divisor.
        assume((divisor == 0) == ((a == 0) & (b == 0)))
        nonzero = choose(divisor > 0, divisor, 1)
        assume((a % nonzero == 0) & (b % nonzero == 0))
        assume(((a != 0) | (divisor == magnitude(b))) & ((b != 0) | (divisor == magnitude(a))))
    return divisor


def gcd(*integers: Any) -> int:
    result = magnitude(to_index(integers[0])) if integers else 0
    for integer in integers[1:]:
        result = _gcd(result, to_index(integer))
    return result


def lcm(*integers: Any) -> int:
    result = magnitude(to_index(integers[0])) if integers else 1
    for integer in integers[1:]:
        size = magnitude(to_index(integer))
        divisor = _gcd(result, size)
        result = result // divisor * size if divisor else 0
    return result


def isqrt(n: Any, /) -> int:
    n = to_index(n)
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root: int = apply("isqrt", n)
    square = root * root
    # This defines the root, so no input is lost.
    assume((square <= n) & (n <= square + 2 * root))
    return root


def _product_of_range(first: int, count: int) -> int:
    """Multiply `count` consecutive ints. Halving keeps the factors of a like size."""
    if count > _MOST_FACTORS:
        limit("a product of too many factors")
    if count <= 1:
        return first if count else 1
    half = count // 2
    return _product_of_range(first, half) * _product_of_range(first + half, count - half)


def _falling(n: int, count: int) -> int:
    return concretize(lambda known: _product_of_range(n - known + 1, known), count, _MOST_CASES)


def factorial(n: Any, /) -> int:
    n = to_index(n)
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    if n > _WORD_MAX:
        raise OverflowError(f"factorial() argument should not exceed {_WORD_MAX}")
    return concretize(lambda known: _product_of_range(1, known), n, _MOST_CASES)


def _counts(n: Any, k: Any) -> tuple[int, int]:
    n, k = to_index(n), to_index(k)
    if n < 0:
        raise ValueError("n must be a non-negative integer")
    if k < 0:
        raise ValueError("k must be a non-negative integer")
    return n, k


def perm(n: Any, k: Any = None, /) -> int:
    if k is None:
        return factorial(n)
    total, chosen = _counts(n, k)
    if chosen > total:
        return 0
    if chosen > _WORD_MAX:
        raise OverflowError(f"k must not exceed {_WORD_MAX}")
    return _falling(total, chosen)


def comb(n: Any, k: Any, /) -> int:
    total, chosen = _counts(n, k)
    if chosen > total:
        return 0
    if not is_concrete(chosen) or chosen > _MOST_CASES:
        chosen = min(chosen, total - chosen)
    if chosen > _WORD_MAX:
        raise OverflowError(f"min(n - k, k) must not exceed {_WORD_MAX}")
    return concretize(lambda known: _falling(total, known) // factorial(known), chosen, _MOST_CASES)
