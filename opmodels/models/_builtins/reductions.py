"""The builtins that reduce an iterable to one value."""

from typing import Any

from _prim import MISSING, choose, exact, is_concrete, is_instance, iterate, type_of
from _prim.collections import add_words

from .set_order import to_add, to_rank
from .support import fits_word

__all__ = ["all", "any", "max", "min", "sum"]


def all(items: Any, /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def any(items: Any, /) -> bool:
    for item in items:
        if item:
            return True
    return False


def max(*arguments: Any, key: Any = None, default: Any = MISSING) -> Any:
    best = best_rank = MISSING
    for item in _candidates("max", arguments, key, default):
        rank = item if key is None else key(item)
        if best is MISSING or rank > best_rank:
            best, best_rank = item, rank
    return _fallback("max", default) if best is MISSING else best


def min(*arguments: Any, key: Any = None, default: Any = MISSING) -> Any:
    best = best_rank = MISSING
    for item in _candidates("min", arguments, key, default):
        rank = item if key is None else key(item)
        if best is MISSING or rank < best_rank:
            best, best_rank = item, rank
    return _fallback("min", default) if best is MISSING else best


def _candidates(name: str, arguments: tuple[Any, ...], key: Any, default: Any) -> Any:
    if len(arguments) == 1:
        return to_rank(arguments[0]) if key is None and _is_plain_set(arguments[0]) else arguments[0]
    if not arguments:
        raise TypeError(f"{name} expected at least 1 argument, got 0")
    if default is not MISSING:
        raise TypeError(f"Cannot specify a default for {name}() with multiple positional arguments")
    return arguments


def _is_plain_set(items: Any) -> bool:
    return type_of(items) is set or type_of(items) is frozenset


def _fallback(name: str, default: Any) -> Any:
    if default is MISSING:
        raise ValueError(f"{name}() iterable argument is empty")
    return default


def sum(items: Any, /, start: Any = 0) -> Any:
    """Add as CPython does: it compensates for the rounding of floats while all before fits a C long or double."""
    source = iterate(to_add(items) if _is_plain_set(items) and type_of(start) is int else items)
    total = start
    if type_of(total) is int:
        unboxed = fits_word(total)
    else:
        _refuse_text(total)
        unboxed = type_of(total) is float
    error, additions, may_cancel = 0.0, 0, False
    for item in source:
        if (quick := add_words(total, item)) is not None:
            total = quick
            continue
        if type_of(total) is not float or not unboxed:
            total = total + item
            if type_of(total) is int and (type_of(item) is int or type_of(item) is bool):
                unboxed &= fits_word(total) & fits_word(item)
            elif type_of(total) is not float:
                unboxed = False
        elif type_of(item) is float:
            rounded = total + item
            may_cancel = may_cancel or total < 0 or item < 0
            error += choose(abs(total) >= abs(item), (total - rounded) + item, (item - rounded) + total)
            total = rounded
            additions += 1
        elif is_instance(item, int) and fits_word(exact(item)):
            may_cancel = may_cancel or total < 0 or exact(item) < 0
            total += exact(item)
            additions += 1
        else:
            total = _compensate(total, error, additions, may_cancel) + item
            unboxed, additions = False, 0
    return _compensate(total, error, additions, may_cancel)


def _compensate(total: Any, error: float, additions: int, may_cancel: bool) -> Any:
    # One addition is already correctly rounded, and leaving its error out keeps the formula small.
    if additions > 1 and type_of(total) is float and 0.0 < abs(error) < 1e999:
        total += error
        # With no negative item the error is far below the total. Saying so spares a solver the proof.
        if is_concrete(may_cancel) and not may_cancel:
            return choose(total < 0, 0.0, total)
    return total


def _refuse_text(start: Any) -> None:
    if is_instance(start, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    if is_instance(start, bytes):
        raise TypeError("sum() can't sum bytes [use b''.join(seq) instead]")
    if not is_instance(start, (float, list, tuple)) and is_instance(start, bytearray):
        raise TypeError("sum() can't sum bytearray [use b''.join(seq) instead]")
