"""ESBMC's intrinsics. A program may also use them undeclared, or with the prefix `__VERIFIER_`."""

from collections.abc import Callable
from typing import Any

import _prim

from ..product._harness.draws import (
    any_bytes,
    any_complex,
    any_dict,
    any_distinct,
    any_int,
    any_list,
    any_str,
    drawn,
    most_items,
)


def nondet_int() -> int:
    return drawn("nondet_int()", any_int())


def nondet_bool() -> bool:
    return drawn("nondet_bool()", _prim.draw_bool())


def nondet_float() -> float:
    return drawn("nondet_float()", _prim.draw_float())


def nondet_complex() -> complex:
    return drawn("nondet_complex()", any_complex())


def nondet_str() -> str:
    return drawn("nondet_str()", any_str())


def nondet_char() -> str:
    return drawn("nondet_char()", chr(_prim.draw_int(0, 0x10FFFF)))


def nondet_bytes() -> bytes:
    return drawn("nondet_bytes()", any_bytes())


def nondet_list(max_size: Any = None, elem_type: Any = None) -> list[Any]:
    """Give any list of up to `max_size` items, which have the type of the example `elem_type`.

    SV-COMP's form, `nondet_list(nondet_int)`, takes a function that makes an item.
    """
    if callable(max_size):
        max_size, elem_type = None, max_size
    if max_size is None and _prim.draws_any_length() and not _is_maker(elem_type):
        return _prim.draw_open_list(_maker_like(elem_type))
    size = _any_size(max_size)
    if _is_maker(elem_type):
        return any_list(drawn("len(nondet_list())", size), elem_type)
    return drawn("nondet_list()", any_list(size, _maker_like(elem_type)))


def nondet_dict(max_size: Any = None, key_type: Any = None, value_type: Any = None) -> dict[Any, Any]:
    """Give any dict of up to `max_size` entries. The two forms are those of `nondet_list`."""
    if callable(max_size):
        max_size, key_type, value_type = None, max_size, key_type
    size = _any_size(max_size)
    if _is_maker(key_type) and _is_maker(value_type):
        return any_dict(drawn("len(nondet_dict())", size), key_type, value_type)
    return drawn("nondet_dict()", any_distinct(size, _maker_like(key_type), _maker_like(value_type)))


def _any_size(max_size: int | None) -> int:
    if max_size is None:
        max_size = most_items()
    size = _prim.draw_int(0, _prim.bounds(max(max_size, 0))[1])
    _prim.assume(size <= max_size)  # The caller's own bound, which may depend on the input.
    return size


def _is_maker(value: object) -> bool:
    return callable(value) and not _prim.is_instance(value, type)


def _maker_like(example: Any) -> Callable[[], Any]:
    cls = example if _prim.is_instance(example, type) else _prim.type_of(example)
    if example is None or cls is int:
        return any_int
    if cls is bool:
        return _prim.draw_bool
    if cls is float:
        return _prim.draw_float
    if cls is str:
        return any_str
    if cls is bytes:
        return any_bytes
    if cls is complex:
        return any_complex
    _prim.unsupported(f"a nondeterministic collection of {cls.__name__}")


def assume(condition: object) -> None:
    """Leave out the inputs on which `condition` is false."""
    _prim.assume(condition)


def __ESBMC_assume(condition: object) -> None:
    _prim.assume(condition)


def loop_invariant(condition: object) -> None:
    """A proof by induction finds the condition at the head of the loop, so the call itself does nothing."""


__ESBMC_loop_invariant = __loop_invariant = loop_invariant


def _warn_of_stray_invariant() -> None:
    _prim.note("warning", "this invariant is not checked, since it does not stand just before a loop")


def __ESBMC_assert(condition: object, message: object = "") -> None:
    if not condition:
        raise AssertionError(message)


def __ESBMC_unreachable() -> None:
    raise AssertionError("reached code that is marked unreachable")


def __ESBMC_cover(condition: object) -> None:
    """Report an input on which `condition` holds here. The extra draw lets the run also go on to later checks."""
    if condition and _prim.draw_bool():
        _prim.fail(AssertionError("the condition of this cover can hold"))
