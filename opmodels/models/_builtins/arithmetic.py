"""`abs`, `round`, `pow`, `divmod`, `bin`, `oct` and `hex`."""

from typing import Any

from _prim import MISSING, is_concrete, is_subclass, lazy, lookup, special, to_index, type_of
from _prim.numeric import magnitude, nearest
from _prim.text import int_text

from .support import type_name

__all__ = ["abs", "bin", "divmod", "hex", "oct", "pow", "round"]


def abs(x: Any, /) -> Any:
    cls = type_of(x)
    if cls is int or cls is float:
        return magnitude(x)
    method = special(x, "__abs__")
    if method is MISSING:
        raise TypeError(f"bad operand type for abs(): '{type_name(x)}'")
    return method()


def round(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None and type_of(number) is float:
        return nearest(number)
    method = special(number, "__round__")
    if method is MISSING:
        raise TypeError(f"type {type_name(number)} doesn't define __round__ method")
    return method() if ndigits is None else method(ndigits)


def _attempt(receiver: Any, name: str, *arguments: Any) -> Any:
    method = special(receiver, name)
    return NotImplemented if method is MISSING else method(*arguments)


def pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    result = _attempt(base, "__pow__", exp, mod)
    if result is not NotImplemented:
        return result
    # With a modulus nothing is reflected, but the builtin numbers among the other operands still have their say.
    for operand in (exp, mod):
        if is_subclass(type_of(operand), float):
            raise TypeError("pow() 3rd argument not allowed unless all arguments are integers")
        if is_subclass(type_of(operand), complex) and isinstance(base, (int, float)):
            raise ValueError("complex modulo")
    names = f"'{type_name(base)}', '{type_name(exp)}', '{type_name(mod)}'"
    raise TypeError(f"unsupported operand type(s) for ** or pow(): {names}")


def divmod(x: Any, y: Any, /) -> Any:
    left, right = type_of(x), type_of(y)
    if left is int and right is int:
        return x // y, x % y
    attempts = [(x, "__divmod__", y)]
    if right is not left:
        overrides = is_subclass(right, left) and lookup(right, "__rdivmod__") is not lookup(left, "__rdivmod__")
        attempts.insert(0 if overrides else 1, (y, "__rdivmod__", x))
    for receiver, name, other in attempts:
        result = _attempt(receiver, name, other)
        if result is not NotImplemented:
            return result
    raise TypeError(f"unsupported operand type(s) for divmod(): '{type_name(x)}' and '{type_name(y)}'")


def _spell(number: int, prefix: str, base: int) -> str:
    return ("-" + prefix if number < 0 else prefix) + int_text(magnitude(number), base)


def _in_base(value: Any, prefix: str, base: int) -> str:
    number = to_index(value)
    return _spell(number, prefix, base) if is_concrete(number) else lazy(_spell, number, prefix, base)


def bin(number: Any, /) -> str:
    return _in_base(number, "0b", 2)


def oct(number: Any, /) -> str:
    return _in_base(number, "0o", 8)


def hex(number: Any, /) -> str:
    return _in_base(number, "0x", 16)
