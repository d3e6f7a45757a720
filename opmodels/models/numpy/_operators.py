"""Python's operators on arrays and scalars, which are ufuncs."""

from typing import Any

from _prim import MISSING, is_instance, lookup, set_attribute, type_of, unsupported

from ._array import ndarray
from ._catalogue import find
from ._dtypes import BOOL
from ._scalars import generic, integer
from ._ufunc import apply_operator

_ARITHMETIC = {
    "add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide", "floordiv": "floor_divide",
    "mod": "remainder", "pow": "power", "lshift": "left_shift", "rshift": "right_shift", "and": "bitwise_and",
    "or": "bitwise_or", "xor": "bitwise_xor", "divmod": "divmod", "matmul": "matmul",
}  # fmt: skip
_COMPARISONS = {
    "lt": "less", "le": "less_equal", "gt": "greater", "ge": "greater_equal", "eq": "equal", "ne": "not_equal",
}  # fmt: skip
_UNARY = {"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert"}


def define_operators(cls: Any, is_array: bool) -> None:
    for short, name in _ARITHMETIC.items():
        if is_array or short != "matmul":
            set_attribute(cls, "__" + short + "__", _binary(name, False, False))
            set_attribute(cls, "__r" + short + "__", _binary(name, True, False))
        if is_array and short != "divmod":
            set_attribute(cls, "__i" + short + "__", _binary(name, False, True))
    for short, name in _COMPARISONS.items():
        set_attribute(cls, "__" + short + "__", _binary(name, False, False))
    for short, name in _UNARY.items():
        set_attribute(cls, "__" + short + "__", _unary(name))


def _unary(name: str) -> Any:
    return lambda self: apply_operator(find(name), (self,), False)


def _binary(name: str, is_reflected: bool, is_in_place: bool) -> Any:
    def operator(self: Any, other: Any, /) -> Any:
        if not is_instance(other, (ndarray, generic, int, float)):
            answer = _with_foreign(name, self, other, is_in_place)
            if answer is not MISSING:
                return answer
        if name == "matmul":
            return _matmul(other, self, False) if is_reflected else _matmul(self, other, is_in_place)
        return apply_operator(find(name), (other, self) if is_reflected else (self, other), is_in_place)

    return operator


def _matmul(left: Any, right: Any, is_in_place: bool) -> Any:
    if is_in_place:
        unsupported("`@=` on a numpy array")
    return find("matmul")(left, right)


def _with_foreign(name: str, own: Any, other: Any, is_in_place: bool) -> Any:
    """Answer for an operand that is no number, or give `MISSING` to have it converted."""
    if lookup(type_of(other), "__array_ufunc__") is None and not is_in_place:
        return NotImplemented
    is_scalar = type_of(own) is not ndarray
    if is_scalar and name == "multiply" and is_instance(other, (list, tuple, str, bytes)):
        if is_instance(own, integer):
            return other * own._value
        raise TypeError(f"can't multiply sequence by non-int of type 'numpy.{own._dtype.name}'")
    if other is not None and type_of(other) is not str:
        return MISSING
    if name == "equal" or name == "not_equal":
        if is_scalar and other is None:
            return NotImplemented
        return find("full_like")(own, name == "not_equal", BOOL)[()]
    if other is None and own.size > 0 and name != "matmul":
        raise TypeError(f"unsupported operand type(s) for {name}: '{type(own).__name__}' and 'NoneType'")
    return MISSING
