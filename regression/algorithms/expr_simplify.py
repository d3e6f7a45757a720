# expect: SUCCESSFUL
# args: --function check --unwind 8
from dataclasses import dataclass


@dataclass(frozen=True)
class Num:
    value: int


@dataclass(frozen=True)
class Add:
    left: "Num | Add | Neg"
    right: "Num | Add | Neg"


@dataclass(frozen=True)
class Neg:
    inner: "Num | Add | Neg"


def value(e):
    match e:
        case Num(v):
            return v
        case Add(a, b):
            return value(a) + value(b)
        case Neg(a):
            return -value(a)


def simplify(e):
    match e:
        case Neg(Neg(a)):
            return simplify(a)
        case Add(Num(0), b):
            return simplify(b)
        case Add(a, b):
            return Add(simplify(a), simplify(b))
        case Neg(a):
            return Neg(simplify(a))
    return e


def check(e: Num | Add | Neg) -> None:
    assert value(simplify(e)) == value(e)
