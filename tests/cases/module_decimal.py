import decimal
import math
from decimal import Context, Decimal, getcontext, localcontext

_ROUNDINGS = [getattr(decimal, "ROUND_" + name) for name in "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split()]
_NUMBERS = "0", "-0.00", "1", "-1.0", "2.50", "-7", "0.03", "99999.5", "12E+3", "Infinity", "NaN", "sNaN"


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, TypeError, ValueError) as error:
        return type(error)


def _flagged(function, *texts):
    """Give the result and the flags, with traps off, and then the result with the usual traps."""
    numbers = [Decimal(text) for text in texts]
    with localcontext(Context(prec=5, traps=[])) as context:
        result = _attempt(function, *numbers)
        flags = sorted(signal.__name__ for signal in context.flags if context.flags[signal])
    with localcontext(Context(prec=5)):
        return str(result) + str(flags) + str(_attempt(function, *numbers))


def _table(function, right=_NUMBERS):
    return [_flagged(function, a, b) for a in _NUMBERS for b in right]


def money(cents: int[-10**6, 10**6], count: int[0, 9]):
    total = Decimal(cents).scaleb(-2) * count + Decimal("0.005")
    rounded = total.quantize(Decimal("0.01"), decimal.ROUND_HALF_UP)
    return int(rounded * 100), rounded > total, total == 0, round(total), math.floor(total), rounded.is_signed()


def roundings(tenths: int[-60, 60]):
    return [int(Decimal(tenths).scaleb(-1).to_integral_value(mode)) for mode in _ROUNDINGS]


def precision(number: int[0, 99999]):
    getcontext().prec = 3
    return int(+Decimal(number)), Decimal(number).adjusted()


def whole_division(first: int[-50, 50], second: int[-4, 4]):
    return int(Decimal(first) // second), int(Decimal(first) % second)


def division(first: int[-20, 20]):
    getcontext().prec = 4
    return int(Decimal(first) / 8 * 1000), int(Decimal(first) / 3 * 1000)


def text(cents: int[-999, 999]):
    return str(Decimal(cents) * Decimal("0.01"))


def sums():
    return _table(lambda a, b: (a + b, a - b))


def products():
    return _table(lambda a, b: a * b)


def quotients():
    return _table(lambda a, b: a / b, [text for text in _NUMBERS if text != "Infinity"])


def remainders():
    return _table(lambda a, b: a // b), _table(lambda a, b: a % b), _table(divmod)


def orders():
    return _table(lambda a, b: (a == b, a != b)), _table(lambda a, b: (a < b, a >= b))


def extremes():
    return _table(lambda a, b: f"{a.compare(b)} {a.max(b)} {a.min(b)}")


def quanta():
    return _table(lambda a, b: (a.quantize(b), a.same_quantum(b)))


def powers():
    return [_flagged(pow, a, b) for a in (*_NUMBERS[:9], "1.05") for b in ("0", "1", "2", "-1", "-3", "7", "30")]


def unary():
    functions = (
        lambda a: (-a, +a, abs(a)), Decimal.normalize, Decimal.sqrt, Decimal.to_integral_exact, Decimal.as_tuple,
        Decimal.as_integer_ratio, float, round, lambda a: round(a, 1), lambda a: a.is_nan() or hash(a), bool,
    )
    return [_flagged(function, text) for function in functions for text in _NUMBERS]


def parse():
    values = " 1_0.0 ", "+.5e-3", "5.", "1e-7", "0e5", "-inf", "nan12", "", ".", "1e", "1 0", "٣", "--1", 0.1, -0.0, (1, (1, 2), -1), None
    return [_attempt(Decimal, value) for value in values]


def mixed():
    half = Decimal("0.5")
    return half == 0.5, half < 0.6, _attempt(lambda: half + 0.5), 1 - half, half == "0.5", sum([half, half]), {half: 1}[0.5]


def formats():
    specs = "", ">9", "+,", ".2f", "f", "012,.1f", "*^9.0%", "=+8.1f", "%"
    return [format(Decimal(text), spec) for text in ("-1234.565", "3", "-0.001") for spec in specs]


def contexts():
    context = Context(prec=2, rounding=decimal.ROUND_DOWN)
    with localcontext(prec=3):
        inner = Decimal(2) / 3
    errors = [_attempt(setattr, context, *each) for each in (("prec", 0), ("prec", "1"), ("rounding", "up"))]
    context.traps[decimal.Inexact] = True
    return inner, Decimal(2) / 3, context.add(1, 2), _attempt(context.divide, 1, 3), errors


def rare_operations():
    unary = [_flagged(getattr(Decimal, name), "2.50") for name in ("exp", "ln", "log10", "logb", "next_plus")]
    binary = [_flagged(getattr(Decimal, name), "110", "1") for name in ("rotate", "logical_xor", "compare_total")]
    return unary, binary, _flagged(pow, "2", "0.5"), _flagged(pow, "7", "20", "5"), _flagged(Decimal.fma, "2", "3", "4")


def limits_of_exponents():
    products = [_flagged(lambda a, b: a * b, *pair) for pair in (("9E999999", "10"), ("1.2345E-999999", "1E-3"))]
    return products, _flagged(lambda a, b: a + b, "1E9000", "1"), Decimal("1E9000") > 1, hash(Decimal("1E-9000"))


def rare_formats():
    return [format(Decimal("-1234.5"), spec) for spec in (".2e", "10.3g", "z.0f", "G")], repr(Context(prec=3))


def signal_dicts(is_set: int[0, 2]):
    context = decimal.Context(traps=[])
    traps = context.traps
    traps[decimal.Inexact] = is_set
    seen = [traps[decimal.Inexact], len(traps), traps == context.copy().traps, isinstance(traps, dict)]
    context.traps = context.flags
    try:
        traps["other"] = True
    except KeyError:
        seen.append(any(traps.values()))
    return seen, list(traps)
