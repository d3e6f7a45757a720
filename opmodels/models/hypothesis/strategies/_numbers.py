"""Numbers. An end that the strategy leaves open is that of `--int-bits`."""

from math import copysign, floor, inf, isfinite, isinf, isnan, nextafter
from typing import Any

from _prim import assume, bounds, concretize, draw_bool, draw_float, draw_int, host, load_model, note, unsupported

from ....product._harness.draws import any_int
from ._base import check, defines_strategy, draw, require

_LEAST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}
_MOST_PLACES = 2


def between(low: Any, high: Any) -> int:
    """Draw an int. An end may depend on the input, or be `None`."""
    least = None if low is None else bounds(low)[0]
    most = None if high is None else bounds(high)[1]
    bits = host.int_bits()
    if bits is not None:
        half = 1 << (bits - 1)
        if high is None:
            most = _open_end(None if low is None else bounds(low)[1], half)
        if low is None:
            highest = None if high is None else bounds(high)[0]
            least = -1 - _open_end(None if highest is None else -1 - highest, half)
    value = draw_int(least, most)
    assume((low is None or low <= value) and (high is None or value <= high))  # The caller has seen that low <= high.
    return value


def _open_end(start: int | None, half: int) -> int:
    if start is None or start < half:
        return half - 1
    note("assumption", "integers that start beyond --int-bits go on for just that many bits")
    return start + half


@defines_strategy
def integers(min_value: Any = None, max_value: Any = None) -> int:
    if min_value is None and max_value is None:
        return any_int()
    ends = [None if end is None else int(end) for end in (min_value, max_value)]
    check(ends == [min_value, max_value], "the bounds of integers must be whole")
    check(None in ends or ends[0] <= ends[1], "max_value must not be less than min_value")  # type: ignore[operator]
    return between(ends[0], ends[1])


@defines_strategy
def booleans() -> bool:
    return draw_bool()


def _is_ordered(low: float, high: float) -> bool:
    """To Hypothesis, -0.0 is less than 0.0."""
    return low < high or (low == high and copysign(1.0, low) <= copysign(1.0, high))


def _end(given: Any, is_excluded: bool, outer: float) -> float:
    if given is None:
        check(not is_excluded, "an end that is not given cannot be excluded")
        return outer
    end = float(given)
    check(end == given, "a bound must be exactly a float")
    return nextafter(end, -outer) if is_excluded else end


@defines_strategy
def floats(
    min_value: Any = None,
    max_value: Any = None,
    *,
    allow_nan: bool | None = None,
    allow_infinity: bool | None = None,
    allow_subnormal: bool | None = None,
    width: int = 64,
    exclude_min: bool = False,
    exclude_max: bool = False,
) -> float:
    is_open = min_value is None and max_value is None
    check(width in _LEAST_NORMAL, "width must be 16, 32 or 64")
    check(is_open or not allow_nan, "NaN lies within no bounds")
    low, high = _end(min_value, exclude_min, -inf), _end(max_value, exclude_max, inf)
    check(_is_ordered(low, high), "there are no floats between the bounds")
    check(not allow_infinity or isinf(low) or isinf(high), "no infinity lies within the bounds")
    value = draw_float()
    # Each of these says what the strategy gives.
    if isnan(value):
        assume(is_open and allow_nan is not False)
        return value
    assume(_is_ordered(low, value) and _is_ordered(value, high))
    assume(allow_infinity is not False or isfinite(value))
    assume(allow_subnormal is not False or value == 0 or abs(value) >= _LEAST_NORMAL[width])
    assume(width == 64 or not isfinite(value) or _is_narrow(value, width))
    return value


def _is_narrow(value: float, width: int) -> bool:
    """Tell whether a finite float needs no more than the digits and the exponent of a narrower format."""
    digits, greatest = (24, 3.4028234663852886e38) if width == 32 else (11, 65504.0)
    if abs(value) < _LEAST_NORMAL[width]:
        shift = 1.5 * _LEAST_NORMAL[width] * 2.0 ** (53 - digits)
        return (value + shift) - shift == value
    # Veltkamp's splitting rounds to that many digits.
    scaled = value * (2.0 ** (53 - digits) + 1)
    return abs(value) <= greatest and scaled - (scaled - value) == value


@defines_strategy
def complex_numbers(*, min_magnitude: Any = 0, max_magnitude: Any = None, **options: Any) -> complex:
    if min_magnitude != 0 or max_magnitude is not None or options.pop("width", 128) != 128:
        unsupported("Hypothesis's strategy `complex_numbers` with a magnitude or a width")
    part = floats(**options)
    return complex(draw(part), draw(part))


def _scaled_between(low: Any, high: Any, scale: int) -> int:
    """Draw the numerator of a fraction between two others."""
    least = None if low is None else -floor(-low * scale)
    most = None if high is None else floor(high * scale)
    require(least is None or most is None or least <= most)
    return between(least, most)


@defines_strategy
def fractions(min_value: Any = None, max_value: Any = None, *, max_denominator: int | None = None) -> Any:
    fraction = load_model("fractions").Fraction
    low, high = [None if end is None else fraction(end) for end in (min_value, max_value)]
    check(low is None or high is None or low <= high, "max_value must not be less than min_value")
    denominator = between(1, max_denominator)
    return fraction(_scaled_between(low, high, denominator), denominator)


@defines_strategy
def decimals(
    min_value: Any = None,
    max_value: Any = None,
    *,
    allow_nan: bool | None = None,
    allow_infinity: bool | None = None,
    places: int | None = None,
) -> Any:
    decimal, fraction = load_model("decimal").Decimal, load_model("fractions").Fraction
    ends = [None if end is None else decimal(end) for end in (min_value, max_value)]
    low, high = [None if end is None or end.is_infinite() else fraction(end) for end in ends]
    check(low is None or high is None or low <= high, "max_value must not be less than min_value")
    special = ["NaN", "-NaN", "sNaN", "-sNaN"] if allow_nan or (allow_nan is None and None in ends) else []
    if allow_infinity is not False:
        special += ["Infinity"] * (high is None) + ["-Infinity"] * (low is None)
    choice = draw_int(0, len(special))
    for position, text in enumerate(special):
        if choice == position + 1:
            return decimal(text)

    def finite(places: int) -> Any:
        whole = _scaled_between(low, high, 10**places)
        # With no places asked for, a number has no more than it needs.
        require(places == 0 or is_fixed or whole % 10 != 0)
        return load_model("decimal._number").make(whole < 0, abs(whole), -places)

    is_fixed = places is not None
    if places is not None:
        return finite(places)
    note("assumption", f"decimals() has at most {_MOST_PLACES} decimal places, and no zeros at their end")
    return concretize(finite, draw_int(0, _MOST_PLACES))
