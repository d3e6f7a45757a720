import copy
from enum import *
from enum import show_flag_values


class _Color(Enum):
    RED = 1
    GREEN = auto()
    BLUE = 5
    CRIMSON = 1

    @property
    def warm(self):
        return self is _Color.RED


class _Level(IntEnum):
    LOW = 0
    HIGH = auto()


class _Word(StrEnum):
    YES = auto()
    NO = "nope"


class _Mixed(str, Enum):
    A = "a"
    name = "n"


class _Planet(Enum):
    EARTH = (5, 6)

    def __init__(self, mass, radius):
        self.mass = mass

    @classmethod
    def _missing_(cls, value):
        return cls.EARTH if value == "home" else None


class _Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = 8
    EDIT = READ | WRITE


class _Option(IntFlag):
    A = 1
    B = 4


def by_value(value: int[0, 6]):
    color = _Color(value)
    return color.name, color.value, color.warm, str(color), color == _Color.CRIMSON, {_Color.RED: 1}.get(color)


def by_name(name: Literal["RED", "CRIMSON", "PINK"]):
    return repr(_Color[name])


def contains(value: int[0, 6]):
    return value in _Color, value in _Level


def as_int(value: int[0, 2]):
    level = _Level(value)
    return level + 1, level < _Level.HIGH, f"{level} {level!r} {level:03}", "ab"[level], level == value


def as_text():
    return [(str(word), repr(word), f"{word}", word.upper(), word.name) for word in (*_Word, *_Mixed)]


def whole():
    made = Enum("Made", "A B", start=3)
    listed = [repr(color) for color in reversed(_Color)], len(_Color), list(_Color.__members__), repr(_Color)
    return listed, repr(list(made)), _Planet("home").mass, _Planet(5, 6).value, copy.deepcopy(_Color.RED) is _Color.RED


def flags(a: int[0, 11], b: int[0, 3]):
    a, b = _Access(a), _Access(b)
    return (a | b).value, (a ^ b).value, (~a).value, b in a, bool(a & b), len(a), a | b is b | a, a == b


def flag_names():
    values = [_Access(0), _Access(3), _Access(9), _Access(-1), _Option(0), _Option(2), _Option(7), ~_Option.A, _Option(-9)]
    return [(repr(value), str(value), value.name, [part.name for part in value]) for value in values]


def int_flags(a: int[0, 9]):
    option = _Option(a)
    return int(option | 2), int(16 | option), int(~option), _Option.B in option, type(option & 1).__name__


def errors():
    found = []
    for attempt in (
        lambda: _Color(9), lambda: _Color.PINK, lambda: setattr(_Color, "RED", 2), lambda: _Color.RED < _Color.BLUE,
        lambda: setattr(_Color.RED, "value", 2), lambda: unique(_Color), lambda: _Access(4), lambda: _Access.READ | 1,
        lambda: Enum("Twice", "A A"), lambda: StrEnum("Text", {"A": 1}), lambda: verify(CONTINUOUS)(_Color),
    ):
        try:
            attempt()
        except Exception as error:
            found.append(repr(error))
    return found


def names_shown():
    public = [name for name in dir(_Level.LOW) if name[0] != "_"]
    return dir(_Color), dir(_Color.RED), dir(_Planet.EARTH), public, Flag._boundary_ is STRICT, show_flag_values(5)


def fault_in_missing():
    class Odd(Enum):
        A = 1

        @classmethod
        def _missing_(cls, value):
            return 1 // value

    found = []
    for value in (0, 2):
        try:
            Odd(value)
        except (TypeError, ZeroDivisionError) as error:
            found.append((type(error), type(error.__context__)))
    return found
