"""Operators and methods of int and bool."""


def _outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__, str(error)


class _Index:
    def __index__(self):
        return 7


class _Count(int):
    def __rdivmod__(self, other):
        return "reflected"


def linear(a: int | bool, b: int | bool):
    return a + b, a - b, -a, +a, a * 3, abs(a)


def product(a: int, b: int[-300, 300]):
    return a * b


def floor_division(a: int[-1000, 1000], b: int[-20, 20]):
    return a // b, a % b, divmod(a, b)


def by_constants(a: int):
    return a // 7, a % 7, a // -4, a % -4, a // -1


def true_division(a: int, b: int):
    return a / b


def rounded_quotient(a: int[-1000, 1000], b: int[-20, 20]):
    return int(a / b), round(a / b), a / b < 0.1, a / b == 2


def bitwise(a: int | bool, b: int | bool):
    return a & b, a | b, a ^ b, a & 0xF0, a & ~7


def shifts(a: int, count: int[-2, 70]):
    return a << count, a >> count


def order(a: int | bool, b: int | bool):
    return a < b, a <= b, a == b, a != b, bool(a), not b


def power(a: int[-4, 4], b: int[-2, 6]):
    return a**b


def power_of_constant(b: int[0, 70]):
    return 2**b, 10**b, (-1) ** b, 0**b


def power_modulo(a: int[-9, 9], b: int[-2, 9], modulus: int[-7, 7]):
    return pow(a, b, modulus)


def bits(a: int):
    return a.bit_length(), a.bit_count()


def rounding(a: int[-3000, 3000], digits: int[-3, 1] | None):
    return round(a, digits)


def to_bytes(a: int[-70000, 70000], length: int[-1, 3], order: Literal["big", "little"], signed: bool):
    return a.to_bytes(length, order, signed=signed)


def from_bytes(data: bytes[3], order: Literal["big", "little"], signed: bool):
    return int.from_bytes(data, order, signed=signed)


def bases(a: int[-300, 300]):
    return bin(a), oct(a), hex(a)


def attributes(a: int | bool):
    return a.real, a.imag, a.numerator, a.denominator, a.conjugate(), a.as_integer_ratio(), int(a), repr(a > 0)


def large():
    values = [0, 1, -1, 3, -(2**63), 2**63, 2**53 + 1, -(10**30), 10**400]
    results = []
    for a in values:
        results.append([-a, ~a, abs(a), a**2, a >> 70, a << 70, a.bit_length(), _outcome(lambda: float(a))])
        for b in values:
            results.append([a + b, a * b, a & b, a | b, a ^ b, a < b, _outcome(lambda: a / b)])
            results.append([_outcome(lambda: a // b), _outcome(lambda: a % b), _outcome(lambda: divmod(a, b))])
    return results, (-1) ** 10**30, 0 << 10**30, -5 >> 10**30, pow(3, 10**30, -(10**9 + 7)), pow(3, -5, 1000)


def subclasses():
    n = _Count(5)
    return n + 1, type(n + 1), divmod(7, n), divmod(n, 2), abs(n), round(n), type(_Count.from_bytes(b"\1")), True.__and__(3)


def messages():
    actions = [
        lambda: 1 << -1,
        lambda: 0**-1,
        lambda: int(None),
        lambda: int([], 10),
        lambda: int(base=2),
        lambda: int("1", 1),
        lambda: int(_Index()),
        lambda: int(b"12"),
        lambda: int("ff", base=16),
        lambda: pow(2, 3, 0),
        lambda: pow(2, -1, 4),
        lambda: pow(2, 3, 1.0),
        lambda: pow(2, 3, "a"),
        lambda: divmod("a", 1),
        lambda: abs("a"),
        lambda: round("a"),
        lambda: round(1, 1.0),
        lambda: hex(1.0),
        lambda: hex(_Index()),
        lambda: (1).to_bytes(1, "middle"),
        lambda: (-1).to_bytes(1),
        lambda: (256).to_bytes(1),
        lambda: (-1).to_bytes(0, signed=True),
        lambda: int.from_bytes(3),
        lambda: int.from_bytes("a"),
        lambda: int.from_bytes([1, 2]),
        lambda: (1).__add__(1.0) is NotImplemented,
    ]
    return [_outcome(action) for action in actions]
