"""The ufuncs whose results are the same on every machine."""

from typing import Any

from _prim import choose, unsupported
from _prim import numeric as _numeric
from _prim.numeric import is_finite, is_infinite, is_nan, magnitude, sign_bit, square_root, whole_part

from .. import math
from .._builtins.float_parts import with_sign
from ._casting import narrow, wrap
from ._dtypes import FLOAT32
from ._ufunc import UFuncTypeError, define, define_pair
from ._unfixed import either_zero

_PI = 3.141592653589793
_ALL_WHOLE = 2.0**52
"""From here on every double is whole."""


def _on_numbers(name: str, arity: int, loop: Any, **more: Any) -> Any:
    return define(name, arity, on_ints=loop, on_floats=loop, **more)


def _same(x: Any, dtype: Any) -> Any:
    return x


def _either(x: bool, y: bool, dtype: Any) -> bool:
    return x | y


def _both(x: bool, y: bool, dtype: Any) -> bool:
    return x & y


def _are_nonzero(*operands: float) -> bool:
    return (operands[0] != 0) & (operands[-1] != 0)


def _by_zero(*operands: float) -> bool:
    return operands[-1] == 0


_TOTAL = {"is_reorderable": True, "widens": True, "signals": True}
add = _on_numbers("add", 2, lambda x, y, dtype: x + y, on_bools=_either, identity=0, **_TOTAL)
multiply = _on_numbers(
    "multiply", 2, lambda x, y, dtype: x * y, on_bools=_both, identity=1, may_vanish=_are_nonzero, **_TOTAL
)
subtract = _on_numbers("subtract", 2, lambda x, y, dtype: x - y, refuses_bools=TypeError, signals=True)
negative = _on_numbers("negative", 1, lambda x, dtype: -x, refuses_bools=TypeError)
positive = _on_numbers("positive", 1, _same, refuses_bools=UFuncTypeError)
conjugate = _on_numbers("conjugate", 1, _same)
absolute = _on_numbers("absolute", 1, lambda x, dtype: magnitude(x), on_bools=_same)
fabs = define("fabs", 1, on_floats=lambda x, dtype: magnitude(x))
square = _on_numbers("square", 1, lambda x, dtype: x * x, signals=True, may_vanish=_are_nonzero)
sqrt = define("sqrt", 1, on_floats=lambda x, dtype: square_root(x), signals=True)


def _sign(x: Any, dtype: Any) -> Any:
    if dtype.kind != "f":
        return (x > 0) - (x < 0)
    return choose(is_nan(x), x, choose(x > 0, 1.0, choose(x < 0, -1.0, 0.0)))


sign = _on_numbers("sign", 1, _sign, refuses_bools=UFuncTypeError)

# Division


def _reciprocal(x: Any, dtype: Any) -> Any:
    if dtype.kind == "f":
        return _numeric.divide(1.0, x)
    if x == 0:
        unsupported("numpy.reciprocal of the integer 0")
    return choose(magnitude(x) == 1, x, 0)


def _floor_divide(x: Any, y: Any, dtype: Any) -> Any:
    if y == 0:
        return _numeric.divide(x, y) if dtype.kind == "f" else 0
    if dtype is not FLOAT32:
        return x // y
    # Each step is rounded.
    rest = _numeric.fmod(x, y)
    ratio = narrow(narrow(x - rest) / y)
    if (rest != 0) & ((y < 0) != (rest < 0)):
        ratio = narrow(ratio - 1.0)
    if ratio == 0:
        return with_sign(0.0, x / y)
    whole = round_down(ratio)
    return choose(ratio - whole > 0.5, whole + 1.0, whole)


def _remainder(x: Any, y: Any, dtype: Any) -> Any:
    if y == 0:
        return _numeric.fmod(x, y) if dtype.kind == "f" else 0
    return x % y


def _fmod(x: Any, y: Any, dtype: Any) -> Any:
    if dtype.kind == "f":
        return _numeric.fmod(x, y)
    if y == 0:
        return 0
    rest = magnitude(x) % magnitude(y)
    return choose(x < 0, -rest, rest)


def _tiny_quotient(x: float, y: float, dtype: Any) -> dict[str, bool]:
    least = 2.0**-126 if dtype is FLOAT32 else 2.0**-1022
    return {"under": (x != 0) & is_finite(y) & (magnitude(_numeric.divide(x, y)) <= least)}


_QUOTIENT = {"signals": True, "pole": _by_zero}
divide = define("divide", 2, on_floats=lambda x, y, dtype: _numeric.divide(x, y), may_vanish=_are_nonzero, **_QUOTIENT)
reciprocal = _on_numbers("reciprocal", 1, _reciprocal, may_vanish=_are_nonzero, **_QUOTIENT)
floor_divide = _on_numbers("floor_divide", 2, _floor_divide, divides=True, doubts=_tiny_quotient, **_QUOTIENT)
remainder = _on_numbers("remainder", 2, _remainder, divides=True, signals=True)
fmod = _on_numbers("fmod", 2, _fmod, divides=True, signals=True)
divmod_ = define_pair("divmod", floor_divide, remainder)
_DIVISOR = {"refuses_bools": UFuncTypeError}
gcd = define("gcd", 2, on_ints=lambda x, y, dtype: math.gcd(x, y), identity=0, is_reorderable=True, **_DIVISOR)
lcm = define("lcm", 2, on_ints=lambda x, y, dtype: math.lcm(x, y), **_DIVISOR)

# Rounding and the parts of a float


def round_down(x: float) -> float:
    whole = whole_part(x)
    return choose(whole > x, whole - 1.0, whole)


def round_to_even(x: float) -> float:
    size = magnitude(x)
    size = choose(size < _ALL_WHOLE, size + _ALL_WHOLE - _ALL_WHOLE, size)
    return choose(sign_bit(x), -size, size)


def _rounding(name: str, rounded: Any) -> Any:
    return define(name, 1, on_bools=_same, on_ints=_same, on_floats=lambda x, dtype: rounded(x))


def _scaling(name: str, factor: float, single: float) -> Any:
    loop = lambda x, dtype: x * (single if dtype is FLOAT32 else factor)  # noqa: E731
    return define(name, 1, on_floats=loop, signals=True, may_vanish=_are_nonzero)


def _next_after(x: float, y: float, dtype: Any) -> float:
    if dtype is FLOAT32:
        unsupported("numpy.nextafter of float32")
    return math.nextafter(x, y)


def _heaviside(x: float, at_zero: float, dtype: Any) -> float:
    return choose(is_nan(x), x, choose(x == 0, at_zero, choose(x < 0, 0.0, 1.0)))


floor = _rounding("floor", round_down)
ceil = _rounding("ceil", lambda x: -round_down(-x))
trunc = _rounding("trunc", whole_part)
rint = define("rint", 1, on_floats=lambda x, dtype: round_to_even(x))
copysign = define("copysign", 2, on_floats=lambda x, y, dtype: with_sign(x, y))
nextafter = define("nextafter", 2, on_floats=_next_after, signals=True, may_vanish=lambda x, y: x != y)
heaviside = define("heaviside", 2, on_floats=_heaviside)
deg2rad = _scaling("deg2rad", _PI / 180.0, narrow(narrow(_PI) / 180.0))
radians = _scaling("radians", _PI / 180.0, narrow(narrow(_PI) / 180.0))
rad2deg = _scaling("rad2deg", 180.0 / _PI, narrow(180.0 / narrow(_PI)))
degrees = _scaling("degrees", 180.0 / _PI, narrow(180.0 / narrow(_PI)))
modf = define_pair(
    "modf",
    define("modf", 1, on_floats=lambda x, dtype: math.modf(x)[0]),
    define("modf", 1, on_floats=lambda x, dtype: whole_part(x)),
)
frexp = define_pair(
    "frexp",
    define("frexp", 1, on_floats=lambda x, dtype: math.frexp(x)[0]),
    define("frexp", 1, on_floats=lambda x, dtype: math.frexp(x)[1], gives_int32=True),
)

# The greater and the lesser. Branches keep the bounds of the operands for the result.


def _extreme(name: str, is_greatest: bool, spreads_nan: bool) -> Any:
    def on_ints(x: int, y: int, dtype: Any) -> int:
        return x if (x > y if is_greatest else x < y) else y

    def on_floats(x: float, y: float, dtype: Any) -> float:
        if is_nan(x):
            return x if spreads_nan else y
        if is_nan(y):
            return y if spreads_nan else x
        if x > y if is_greatest else x < y:
            return x
        return either_zero(x, y) if (x == 0) & (y == 0) else y

    on_bools = _either if is_greatest else _both
    return define(name, 2, on_bools=on_bools, on_ints=on_ints, on_floats=on_floats, is_reorderable=True)


maximum = _extreme("maximum", True, True)
minimum = _extreme("minimum", False, True)
fmax = _extreme("fmax", True, False)
fmin = _extreme("fmin", False, False)

# Bits


def _bitwise(name: str, loop: Any, identity: int) -> Any:
    return define(name, 2, on_bools=loop, on_ints=loop, identity=identity, is_reorderable=True)


def _left_shift(x: int, count: int, dtype: Any) -> int:
    return wrap(x << count, dtype) if 0 <= count < 8 * dtype.itemsize else 0


def _right_shift(x: int, count: int, dtype: Any) -> int:
    return x >> count if 0 <= count < 8 * dtype.itemsize else -(x < 0)


bitwise_and = _bitwise("bitwise_and", _both, -1)
bitwise_or = _bitwise("bitwise_or", _either, 0)
bitwise_xor = _bitwise("bitwise_xor", lambda x, y, dtype: x ^ y, 0)
invert = define("invert", 1, on_bools=lambda x, dtype: not x, on_ints=lambda x, dtype: dtype._low + dtype._high - x)
left_shift = define("left_shift", 2, on_ints=_left_shift)
right_shift = define("right_shift", 2, on_ints=_right_shift)

# Predicates


def _comparison(name: str, loop: Any) -> Any:
    return _on_numbers(name, 2, loop, on_bools=loop, is_predicate=True)


def _logical(name: str, arity: int, loop: Any, identity: Any) -> Any:
    return define(
        name, arity, on_bools=loop, identity=identity, is_predicate=True, is_logical=True, is_reorderable=True
    )


def _test(name: str, on_floats: Any, on_ints: Any) -> Any:
    loop = lambda x, dtype: on_floats(x) if dtype.kind == "f" else on_ints(x)  # noqa: E731
    return _on_numbers(name, 1, loop, on_bools=loop, is_predicate=True)


equal = _comparison("equal", lambda x, y, dtype: x == y)
not_equal = _comparison("not_equal", lambda x, y, dtype: x != y)
less = _comparison("less", lambda x, y, dtype: x < y)
less_equal = _comparison("less_equal", lambda x, y, dtype: x <= y)
greater = _comparison("greater", lambda x, y, dtype: x > y)
greater_equal = _comparison("greater_equal", lambda x, y, dtype: x >= y)
logical_and = _logical("logical_and", 2, _both, True)
logical_or = _logical("logical_or", 2, _either, False)
logical_xor = _logical("logical_xor", 2, lambda x, y, dtype: x != y, False)
logical_not = _logical("logical_not", 1, lambda x, dtype: not x, None)
isnan = _test("isnan", is_nan, lambda x: False)
isinf = _test("isinf", is_infinite, lambda x: False)
isfinite = _test("isfinite", is_finite, lambda x: True)


def _signbit(x: float) -> bool:
    if is_nan(x):
        unsupported("the sign of a NaN in numpy")
    return sign_bit(x)


signbit = _test("signbit", _signbit, lambda x: x < 0)
