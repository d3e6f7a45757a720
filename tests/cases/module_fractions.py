import math
from decimal import Decimal
from fractions import Fraction


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, TypeError, ValueError) as error:
        return type(error)


def reduce(top: int[-12, 12], bottom: int[-6, 6]):
    value = Fraction(top, bottom)
    return value.numerator, value.denominator, value.is_integer(), bool(value)


def compare(top: int, bottom: int[-9, 9]):
    value = Fraction(top, bottom)
    return value < Fraction(1, 3), value >= 2, value == 0.5, -1 <= value, value != Fraction(-2, 4)


def arithmetic(top: int[-9, 9], bottom: int[1, 4]):
    value, other = Fraction(top, bottom), Fraction(-2, 3)
    results = value + other, 1 - value, value * other, value % other, value**2, abs(value), other / value
    return [int(each * 7200) for each in results], value // other


def rounding(top: int[-300, 300], bottom: Literal[2, -4, 7, 200]):
    value = Fraction(top, bottom)
    return round(value), math.floor(value), math.ceil(value), int(value), round(value, 1) * 10 == round(value * 10)


def parse():
    texts = "3", " -3/6 ", "3 / 4", "1.5", ".5", "5.", "1e-2", "+1_0.2_5E+1", "", ".", "1/0", "1/-2", "1.5/2", "e1", "1__0", "٣"
    return [_attempt(Fraction, text) for text in texts]


def conversions():
    values = 0.1, float("inf"), float("nan"), Decimal("1.25"), True, None, Fraction(1, 2)
    return [_attempt(Fraction, value) for value in values], _attempt(Fraction, 1.0, 2), float(Fraction(1, 3))


def mixed():
    half = Fraction(1, 2)
    return half + 0.25, 2**half, half**-2, Fraction(4) ** half, divmod(7, half), half * 1j, half < float("inf"), half == Decimal("0.5")


def hashes():
    return [hash(Fraction(*terms)) for terms in ((1, 2), (-1, 1), (-7, 3), (1, 2**61 - 1))], {0.5: "a"}[Fraction(1, 2)]


def closest():
    values = Fraction(math.pi), Fraction(-7, 16), Fraction(1, 2), Fraction(3, 4), Fraction(5, 12)
    return [value.limit_denominator(limit) for value in values for limit in (1, 2, 3, 7, 100, 1000)]


def formats():
    specs = "", ">8", "+,", ".2f", "f", "010,.1f", "*^9.0%", "=+8.1f"
    return [format(value, spec) for value in (Fraction(-12345, 8), Fraction(3), Fraction(-1, 1000)) for spec in specs]


def _formatted(value: Fraction, spec: str):
    try:
        return format(value, spec)
    except ValueError:
        return None


def formats_of_floats():
    specs = ".2e", "#.0E", "g", ".3g", "#.3G", "z.1f", "012_.1e", "#", "_", "0", "05", ">05f", ".f", "#.0f", ".0g"
    values = Fraction(-12345, 8), Fraction(0), Fraction(-1, 30000), Fraction(9995, 10), Fraction(1, 10000)
    return [_formatted(value, spec) for value in values for spec in specs]


def formats_of_inputs(top: int[-200, 200]):
    return format(Fraction(top, 7), ".1e"), format(Fraction(top, 8), ".2f")


class _Whole(int):
    numerator = property(lambda self: self)


def terms_of_a_subclass(top: int[-9, 9]):
    value = Fraction(_Whole(top))
    return type(value.numerator).__name__, type(int(value)).__name__, bool(value), value + 1, Fraction(True, 2)
