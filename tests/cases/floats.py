"""Operators and methods of float and complex."""


def _outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__, str(error)


def sums(a: float, b: float):
    return a + b, a - b, -a, abs(a), a + 0.0, a - a


def product(a: float, b: float):
    return a * b


def quotient(a: float, b: float):
    return a / b


def floor_division(a: float, b: float):
    return a // b, a % b


def by_constants(a: float):
    return a % 1, a // 2, a % -4.0, a / 8


def with_int(a: float, b: int):
    return a + b, float(b)


def order(a: float, b: float):
    return a < b, a <= b, a == b, a != b, bool(a), a == a


def order_with_int(a: float, b: int):
    return a < b, a <= b, a == b, b < a, b < 2.5, b >= 2.0**53, a < 2**53 + 1


def to_int(a: float):
    return int(a), round(a)


def to_digits(a: float, digits: Literal[-2, 0, 1, 2, 30]):
    return round(a, digits)


def ties_of_digits(a: int[-3000, 3000]):
    return round(a / 1000, 2), round(a / 8, 2)


def square(a: float):
    return a**2


def root(a: float):
    return a**0.5


def power(a: float, b: float):
    return a**b


def parts(a: float):
    return a.is_integer(), a.real, a.imag


def ratio(a: float):
    return a.as_integer_ratio()


def complex_arithmetic(z: complex, w: complex):
    return z + w, z - w, z * w, -z, z.conjugate(), z == w, bool(z)


def complex_quotient(z: complex, w: complex):
    return z / w


def complex_power(z: complex, w: Literal[2, -1, 0, 0.5, 1j]):
    return z**w


def complex_size(z: complex):
    return abs(z)


def hexadecimal():
    values = [0.0, -0.0, 1.0, -0.1, 5e-324, 1e308, float("inf"), float("nan")]
    texts = ["0x1.8p1", " -.8 ", "1p-1075", "3p-1076", "0x1p1024", "Infinity", "0x", "1p", "1.fffffffffffff8", "0p99999"]
    return [x.hex() for x in values], [_outcome(lambda: float.fromhex(text)) for text in texts]


def complex_texts():
    texts = ["1", "j", "-J", "1+2j", " (1e+2-j) ", "1 + 2j", "infj", "1e-3j", "", "1+", "1_0+1j", "1_", "2j+1", "1++j"]
    values = [0j, -0j, 1 + 2j, 1e22 - 1.5j, complex("nan+infj"), complex(1j, 1j), complex(1, -0.0)]
    return [_outcome(lambda: complex(text)) for text in texts], [repr(z) for z in values], hash(1.5 + 2j), hash(3 + 0j)


def messages():
    actions = [
        lambda: 1.0 / 0,
        lambda: 1.0 // 0,
        lambda: 1.0 % 0,
        lambda: divmod(1.0, 0),
        lambda: divmod(-7, 2.0),
        lambda: 0.0**-1,
        lambda: 10.0**400,
        lambda: (-8) ** (1 / 3),
        lambda: 10**400 * 1.0,
        lambda: int(float("nan")),
        lambda: int(float("inf")),
        lambda: round(1.7e308, -308),
        lambda: round(2.675, 2),
        lambda: float(None),
        lambda: float(True),
        lambda: float(b" 1.5"),
        lambda: pow(2.0, 2, 2),
        lambda: 1j / 0,
        lambda: 0j**-1,
        lambda: 0j**1j,
        lambda: 1e200j**2,
        lambda: pow(1j, 2, 2),
        lambda: 1j < 2j,
        lambda: 1j // 1,
        lambda: float(1j),
        lambda: abs(1.5e308 + 1.5e308j),
        lambda: complex([]),
        lambda: complex(1, []),
        lambda: complex("1", 1),
        lambda: complex(1, "1"),
    ]
    return [_outcome(action) for action in actions]
