"""The operators as functions."""

import builtins
from typing import Any

import _prim

from ._lazy import find

_PARTS: dict[str, tuple[str, ...]] = {"_getters": ("itemgetter", "attrgetter", "methodcaller")}

# fmt: off
_SPECIAL = (
    "abs", "add", "and_", "call", "concat", "contains", "delitem", "eq", "floordiv", "ge", "getitem", "gt", "iadd",
    "iand", "iconcat", "ifloordiv", "ilshift", "imatmul", "imod", "imul", "index", "inv", "invert", "ior", "ipow",
    "irshift", "isub", "itruediv", "ixor", "le", "lshift", "lt", "matmul", "mod", "mul", "ne", "neg", "not_", "or_",
    "pos", "pow", "rshift", "setitem", "sub", "truediv", "xor",
)
# fmt: on


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [*_SPECIAL, *_PARTS["_getters"], "countOf", "indexOf", "is_", "is_not", "length_hint", "truth"]
    if name == "_abs":
        return builtins.abs
    if name[:2] == "__":
        for plain in _SPECIAL:
            if name == "__" + plain.rstrip("_") + "__":
                return getattr(_prim.load_model("operator"), plain)
    return find("operator", _PARTS, name)


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def is_(a: Any, b: Any, /) -> Any:
    return _prim.is_identical(a, b)


def is_not(a: Any, b: Any, /) -> Any:
    return not _prim.is_identical(a, b)


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def matmul(a: Any, b: Any, /) -> Any:
    return a @ b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def lshift(a: Any, b: Any, /) -> Any:
    return a << b


def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def iadd(a: Any, b: Any, /) -> Any:
    a += b
    return a


def isub(a: Any, b: Any, /) -> Any:
    a -= b
    return a


def imul(a: Any, b: Any, /) -> Any:
    a *= b
    return a


def imatmul(a: Any, b: Any, /) -> Any:
    a @= b
    return a


def itruediv(a: Any, b: Any, /) -> Any:
    a /= b
    return a


def ifloordiv(a: Any, b: Any, /) -> Any:
    a //= b
    return a


def imod(a: Any, b: Any, /) -> Any:
    a %= b
    return a


def ipow(a: Any, b: Any, /) -> Any:
    a **= b
    return a


def ilshift(a: Any, b: Any, /) -> Any:
    a <<= b
    return a


def irshift(a: Any, b: Any, /) -> Any:
    a >>= b
    return a


def iand(a: Any, b: Any, /) -> Any:
    a &= b
    return a


def ior(a: Any, b: Any, /) -> Any:
    a |= b
    return a


def ixor(a: Any, b: Any, /) -> Any:
    a ^= b
    return a


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return True if a else False


def abs(a: Any, /) -> Any:
    return builtins.abs(a)


def index(a: Any, /) -> Any:
    return _prim.to_index(a)


def neg(a: Any, /) -> Any:
    return -a


def pos(a: Any, /) -> Any:
    return +a


def inv(a: Any, /) -> Any:
    return ~a


def invert(a: Any, /) -> Any:
    return ~a


def _concatenable(a: Any) -> Any:
    if _prim.is_instance(a, dict) or not hasattr(type(a), "__getitem__"):
        raise TypeError(f"'{type(a).__name__}' object can't be concatenated")
    return a


def concat(a: Any, b: Any, /) -> Any:
    return _concatenable(a) + b


def iconcat(a: Any, b: Any, /) -> Any:
    return iadd(_concatenable(a), b)


def contains(a: Any, b: Any, /) -> bool:
    return b in a


def countOf(a: Any, b: Any, /) -> int:
    return _prim.to_list(a).count(b)


def indexOf(a: Any, b: Any, /) -> int:
    for position, item in enumerate(a):
        if _prim.same(item, b):
            return position
    raise ValueError("sequence.index(x): x not in sequence")


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any, /) -> None:
    a[b] = c


def delitem(a: Any, b: Any, /) -> None:
    del a[b]


def call(obj: Any, /, *args: Any, **kwargs: Any) -> Any:
    return obj(*args, **kwargs)


def length_hint(obj: Any, default: Any = 0, /) -> int:
    default = _prim.to_index(default)
    if _prim.special(obj, "__len__") is not _prim.MISSING:
        return len(obj)
    estimate = _prim.special(obj, "__length_hint__")
    if estimate is _prim.MISSING:
        if type(obj).__module__ == "builtins" and "iterator" in type(obj).__name__:
            _prim.unsupported("the length hint of this iterator")
        return default
    try:
        hint = estimate()
    except TypeError:
        return default
    if hint is NotImplemented:
        return default
    if not isinstance(hint, int):
        raise TypeError(f"__length_hint__ must be an integer, not {type(hint).__name__}")
    if hint < 0:
        raise ValueError("__length_hint__() should return >= 0")
    return hint


# Every module inherits these six from `object`, so `__getattr__` is never asked for them.
__lt__, __le__, __eq__, __ne__, __ge__, __gt__ = lt, le, eq, ne, ge, gt
