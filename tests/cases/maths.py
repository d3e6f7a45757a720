"""The modules math and cmath."""

import cmath
import math

_POINTS = [0.0, -0.0, 0.3, 1.0, -1.0, -2.5, 17.25, 709.0, -1e308, 1e-310, math.inf, -math.inf, math.nan]


def _outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return type(error).__name__, str(error)


def classes(x: float | int):
    return math.isnan(x), math.isinf(x), math.isfinite(x), math.fabs(x), math.copysign(2, x) if x == x else None


def rounding(x: float | int):
    return math.floor(x), math.ceil(x), math.trunc(x)


def parts(x: float):
    return math.modf(x), math.frexp(x), math.ulp(x)


def scaling(x: float, exponent: int[-1100, 1100]):
    return math.ldexp(x, exponent)


def neighbour(x: float, y: float, steps: int[-1, 3] | None):
    return math.nextafter(x, y, steps=steps)


def closeness(x: float, y: float):
    return math.isclose(x, y), math.isclose(x, y, rel_tol=0.5, abs_tol=1)


def root(x: float):
    return math.sqrt(x)


def remainders(x: float, y: float):
    return math.fmod(x, y), math.remainder(x, y)


def power(x: float, y: float):
    return math.pow(x, y)


def fused(x: float, y: float, z: float):
    return math.fma(x, y, z)


def logarithm(x: float | int):
    return math.log(x), math.log2(x), math.log10(x), math.log(x, 3)


def waves(x: float):
    return math.sin(x), math.cos(x), math.degrees(x), math.radians(x)


def growth(x: float):
    return math.exp(x)


def lengths(x: float, y: float):
    return math.hypot(x, y), math.hypot(x, y, 1), math.dist((x, 1), (y, 2)), math.atan2(x, y)


def divisors(a: int[-60, 60], b: int[-60, 60]):
    return math.gcd(a, b), math.lcm(a, b), math.gcd(a)


def integer_root(n: int[-2, 5000]):
    return math.isqrt(n)


def counting(n: int[-1, 7], k: int[-1, 8]):
    return math.comb(n, k), math.perm(n, k), math.factorial(n)


def products(xs: list[int[-9, 9]]):
    return math.prod(xs), math.sumprod(xs, xs)


def exact_sum(x: float, y: float):
    return math.fsum([x, 0.1, y])


def concrete_sums():
    lists = [[0.1] * 10, [1e100, 1.0, -1e100], [1e308, 1e308], [math.inf, -math.inf], [], [-0.0], [1, 2.5], [math.nan, 1]]
    pairs = [([0.1] * 10, [1] * 10), ([1, 0.1, 0.2], [1, 3, 3]), ([1], []), ([], []), ([0.5, 2], [3, 2])]
    return [_outcome(math.fsum, xs) for xs in lists], [_outcome(math.sumprod, p, q) for p, q in pairs]


def real_functions():
    names = "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 gamma lgamma log log10 log1p log2"
    functions = [getattr(math, name) for name in (names + " sin sinh sqrt tan tanh").split()]
    points = [*_POINTS, 150.5, -150.5, 27, 10**400, "a"]
    return [[_outcome(function, x) for x in points] for function in functions]


def complex_functions():
    names = "acos acosh asin asinh atan atanh cos cosh exp log log10 phase polar sin sinh sqrt tan tanh"
    points = [complex(x, y) for x in _POINTS for y in _POINTS]
    return [[_outcome(getattr(cmath, name), z) for z in points] for name in names.split()]


def complex_pairs():
    return [[_outcome(function, x, y) for x in _POINTS for y in _POINTS] for function in (cmath.rect, cmath.log, cmath.isclose)]
