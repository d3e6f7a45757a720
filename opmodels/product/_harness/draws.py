"""Draws scalars within the run's bounds, and tells the driver what a replay drew."""

from collections.abc import Callable
from typing import Any

from _prim import (
    assume,
    build_list,
    caller_location,
    draw_bytes,
    draw_float,
    draw_int,
    draw_open_text,
    draw_str,
    draws_any_length,
    host,
    is_symbolic_run,
)

from .spelling import is_spelled, spell

IS_LIVE: bool = host.is_live()
"""Set under `verify run`, where chance, the clock and standard input are the real ones."""


def is_replay() -> bool:
    """Tell a run on the draws of one counterexample. Runs of both kinds share the loaded models, so ask each time."""
    return not IS_LIVE and not is_symbolic_run()


def any_int() -> int:
    bits = host.int_bits()
    if bits is None:
        return draw_int(None, None)
    return draw_int(-(1 << (bits - 1)), (1 << (bits - 1)) - 1)


def any_complex() -> complex:
    return complex(draw_float(), draw_float())


def any_str() -> str:
    text: str = draw_open_text(False) if draws_any_length() else draw_str(host.str_length())
    return text


def any_bytes() -> bytes:
    data: bytes = draw_open_text(True) if draws_any_length() else draw_bytes(most_items())
    return data


def most_items() -> int:
    return host.most_items()


def any_list[T](size: int, make: Callable[[], T]) -> list[T]:
    return build_list(size, lambda _: make())


def any_dict(size: int, make_key: Callable[[], Any], make_value: Callable[[], Any]) -> dict[Any, Any]:
    """Draw up to `size` entries. A repeated key is left out, so that every draw is a valid input."""
    result = {}
    for _ in range(size):
        key = make_key()
        value = make_value()
        if key not in result:
            result[key] = value
    return result


def any_distinct(size: int, make_key: Callable[[], Any], make_value: Callable[[], Any]) -> dict[Any, Any]:
    """Draw a dict as `any_dict` does, from makers that remember nothing.

    A smaller size then gives whatever a repeated key would. So a symbolic run leaves repeats out, and a test of the
    dict's length tells it how many keys were drawn.
    """
    if not is_symbolic_run():
        return any_dict(size, make_key, make_value)
    result = {}
    for _ in range(size):
        key = make_key()
        value = make_value()
        assume(key not in result)
        result[key] = value
    return result


def shown[T](source: str, value: T) -> T:
    """List a value that the program got from `source` among the inputs of a counterexample."""
    if is_spelled():
        file, line, _ = caller_location()
        host.tell_input(source, spell(value), file, line)
    return value


def fed[T](value: T) -> T:
    """Keep a value that `--replay` must feed to CPython at this point."""
    if is_spelled():
        host.tell_feed(spell(value))
    return value


def drawn[T](source: str, value: T) -> T:
    return shown(source, fed(value))
