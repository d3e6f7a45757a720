import copy
from dataclasses import *
from typing import ClassVar


@dataclass(order=True, frozen=True)
class _Version:
    major: int
    minor: int = 0
    label: str = field(default="", compare=False, repr=False)


@dataclass
class _Order:
    count: ClassVar[int] = 0
    price: int
    scale: InitVar[int] = 1
    lines: list = field(default_factory=list)
    total: int = field(init=False)
    _: KW_ONLY
    note: str = "none"

    def __post_init__(self, scale):
        self.total = self.price * scale


@dataclass(slots=True, frozen=True)
class _Slotted:
    version: _Version
    size: int = 3


def compared(a: int[0, 2], b: int[0, 2], c: int[0, 2]):
    left, right = _Version(a, b, "x"), _Version(b, c)
    return left == right, left != right, left < right, left >= right, len({left, right}), left == (a, b)


def nan_fields(x: float):
    version = _Version(x)
    return version == version, version == _Version(x), version <= _Version(x)


def built(price: int[0, 99], scale: int[0, 3]):
    order = _Order(price, scale, note="n")
    return asdict(order), astuple(replace(order, price=1, scale=2)), order.lines is _Order(0).lines


def matched(a: int[0, 2]):
    match _Version(a, 5):
        case _Version(1, minor):
            return minor


def whole():
    slotted = _Slotted(_Version(1))
    made = make_dataclass("Made", ["a", ("b", int, field(default=2))])
    shown = repr(_Order(2)), repr(copy.deepcopy(slotted)), repr(made(1)), repr(copy.replace(slotted, size=4))
    return shown, [item.name for item in fields(_Order)], _Order.__match_args__, _Slotted.__slots__, asdict(slotted)


def _define(**body):
    return dataclass(type("C", (), {"__annotations__": {"a": int, "b": int}, **body}))


def errors():
    found = []
    for attempt in (
        lambda: _Order(), lambda: _Order(1, 2, [], 4), lambda: _Order(1, price=1), lambda: _Order(1, zzzz=1),
        lambda: setattr(_Version(1), "major", 2), lambda: hash(_Order(1)), lambda: _Order(1) < _Order(2),
        lambda: replace(_Order(1), total=1), lambda: fields(1), lambda: _define(a=1), lambda: _define(b=[]),
        lambda: _define(c=field()), lambda: _define()(),
    ):
        try:
            attempt()
        except Exception as error:
            found.append(repr(error))
    return found
