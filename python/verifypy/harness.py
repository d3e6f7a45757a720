"""The inputs of a harness. Under `verify` each is any value of its type, and under CPython the plainest one."""

from typing import Any, TypeVar

T = TypeVar("T")


class Excluded(SystemExit):
    """An assumption does not hold on this run. That is no failure, so a script ends with status 0."""


def assume(condition: object) -> None:
    """Leave out the inputs on which `condition` is false."""
    if not condition:
        raise Excluded(0)


def loop_invariant(condition: object) -> None:
    """State what holds each time that the loop just below is about to test its condition. Only `verify` checks it."""


def loop_index() -> int:
    """Within a loop's invariant, the number of iterations so far."""
    return 0


def loop_entry(value: T) -> T:
    """Within a loop's invariant, what a number was before the first iteration."""
    return value


def nondet_int() -> int:
    return 0


def nondet_bool() -> bool:
    return False


def nondet_float() -> float:
    return 0.0


def nondet_complex() -> complex:
    return 0j


def nondet_str() -> str:
    return ""


def nondet_char() -> str:
    return "a"


def nondet_bytes() -> bytes:
    return b""


def nondet_list(max_size: Any = None, elem_type: Any = None) -> list[Any]:
    """Any list of up to `max_size` items. `elem_type` is an example, a class, or a function that makes an item."""
    return []


def nondet_dict(max_size: Any = None, key_type: Any = None, value_type: Any = None) -> dict[Any, Any]:
    """Any dict of up to `max_size` entries. The types are given as for `nondet_list`."""
    return {}
