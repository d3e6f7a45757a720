"""Conversions between numbers and text. Text that is made from a symbolic number is put off until it is inspected."""

from typing import Any

from _prim import bounds, concretize, exact, is_concrete, is_instance, lazy
from _prim.text import as_str, float_text, int_text, origin_of, read_float, read_int, strip_ends, with_origin

from .arguments import buffer
from .specs import format_complex as _format_complex
from .specs import format_float as _format_float
from .specs import format_int as _format_int
from .symbolic_floats import read_symbolic_float, symbolic_repr

# The one item is what `sys.set_int_max_str_digits` sets; 0 lifts the limit.
digit_limit = [4300]

_ADVICE = "use sys.set_int_max_str_digits() to increase the limit"
# The least limit that can be set is 640 digits, so an int below this is always within it.
_SHORT = 1 << 2000


def _text_of(value: Any) -> Any:
    return exact(value) if is_instance(value, str) else buffer(value)


def _invalid_literal(text: Any, base: int) -> str:
    shown = repr(text)[:200] if is_instance(text, str) else repr(text[:200])
    return f"invalid literal for int() with base {base}: {shown}"


def _read_prefixed(text: Any) -> tuple[bool, int, int]:
    """Read a literal whose prefix gives its base."""
    body = strip_ends(text if is_instance(text, str) else as_str(text), None, True, False)
    if body[:1] == "+" or body[:1] == "-":
        body = body[1:]
    valid, value, digits = read_int(text, 10)
    if valid:
        # Only zero may start with a zero.
        return value == 0 or read_int(body[:1], 10)[1] != 0, value, digits
    mark = body[1:2]
    for marks, base in (("xX", 16), ("oO", 8), ("bB", 2)):
        if mark and mark in marks and read_int(body[:1], 10)[:2] == (True, 0):
            valid, value, _ = read_int(text, base)
            return valid, value, 0
    return False, 0, 0


def parse_int(text: Any, base: int) -> int:
    """`int(text, base)` for a string or a bytes-like object."""
    if base != 0 and not 2 <= base <= 36:
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    if not is_concrete(base):
        return concretize(lambda known: parse_int(text, known), base)
    text = _text_of(text)
    valid, value, digits = read_int(text, base) if base else _read_prefixed(text)
    if not valid:
        raise ValueError(lazy(_invalid_literal, text, base))
    if digits > 640 and 0 < digit_limit[0] < digits and (base == 0 or base & (base - 1)):
        problem = f"Exceeds the limit ({digit_limit[0]} digits) for integer string conversion"
        raise ValueError(f"{problem}: value has {digits} digits; {_ADVICE}")
    return value


def parse_float(text: Any) -> float:
    """`float(text)` for a string or a bytes-like object."""
    plain = _text_of(text)
    if is_concrete(plain):
        value = read_float(plain)
    elif is_instance(origin := origin_of(plain), float):
        value = origin if origin == origin else read_float("nan")
    else:
        value = read_symbolic_float(plain)
    if value is None:
        raise ValueError(f"could not convert string to float: {text!r}")
    return value


def check_digit_limit(value: int) -> None:
    low, high = bounds(value)
    if low is not None and high is not None and low > -_SHORT and high < _SHORT:
        return
    if digit_limit[0] and abs(value) >= 10 ** digit_limit[0]:
        raise ValueError(f"Exceeds the limit ({digit_limit[0]} digits) for integer string conversion; {_ADVICE}")


def _decimal(value: int) -> str:
    return with_origin(int_text(value, 10), value)


def int_repr(value: int) -> str:
    check_digit_limit(value)
    return int_text(value, 10) if is_concrete(value) else lazy(_decimal, value)


def float_repr(value: float) -> str:
    return float_text(value, "r", 0, False) if is_concrete(value) else lazy(symbolic_repr, value)


def format_int(value: Any, spec: str) -> str:
    """`int.__format__`. `value` may be of a subclass, which messages then name."""
    return _format_int(value, spec) if spec else str(value)


def format_float(value: Any, spec: str) -> str:
    return _format_float(value, spec) if spec else str(value)


def format_complex(value: Any, spec: str) -> str:
    return _format_complex(value, spec) if spec else str(value)
