"""Format specs applied to strings and numbers. Every check is made at once, and the text itself may be put off."""

from typing import Any

from _prim import concretize, exact, is_concrete, lazy
from _prim.text import change_case, char_of, each_float, int_text, read_spec, strip_ends

from .arguments import class_name
from .numbers import check_digit_limit
from .symbolic_floats import is_negative, unsigned_text

# The fields of what `read_spec` returns.
FILL, ALIGN, SIGN, NO_NEGATIVE_ZERO, ALTERNATE, ZERO, WIDTH, GROUPING, PRECISION, TYPE = range(10)


def _read(value: object, text: str, default_type: str) -> Any:
    spec = read_spec(text)
    if spec == "":
        raise ValueError(f"Invalid format specifier '{text}' for object of type '{class_name(value)}'")
    if type(spec) is str:
        raise ValueError(spec)
    kind = spec[TYPE] or default_type
    if spec[GROUPING] and kind not in "deEfFgG%" and not (spec[GROUPING] == "_" and kind in "boxX"):
        raise ValueError(f"Cannot specify '{spec[GROUPING]}' with '{_shown(kind)}'.")
    return spec


def _shown(kind: str) -> str:
    return kind if " " < kind < "\x80" else f"\\x{ord(kind):x}"


def _unknown_code(value: object, kind: str) -> ValueError:
    return ValueError(f"Unknown format code '{_shown(kind)}' for object of type '{class_name(value)}'")


def _aligned(head: str, body: str, fill: str, align: str, width: int) -> str:
    if width == 0:
        return head + body
    missing = width - len(head) - len(body)
    if align == "<":
        return head + body + fill * missing
    if align == ">":
        return fill * missing + head + body
    if align == "=":
        return head + fill * missing + body
    return fill * (missing // 2) + head + body + fill * (missing - missing // 2)


def _grouped(digits: str, separator: str, group: int, least_width: int) -> str:
    """Separate groups of digits, adding zeros up to a width. The text never starts with a separator."""
    if least_width > 0:
        digits = "0" * (least_width - (least_width - 1) // (group + 1) - len(digits)) + digits
    mirrored = ""
    for place, digit in enumerate(digits[::-1]):
        mirrored += separator + digit if place and place % group == 0 else digit
    return mirrored[::-1]


def _number(negative: bool, prefix: str, digits: str, rest: str, spec: Any) -> str:
    """Lay out a number from its sign, its base's prefix, its whole digits and what follows them."""
    fill, align, sign, _, _, zero, width, grouping, _, kind = spec
    head = ("-" if negative else "" if sign == "-" else sign) + prefix
    fill = fill or ("0" if zero else " ")
    align = align or ("=" if zero else ">")
    if grouping and digits:
        least_width = width - len(head) - len(rest) if fill == "0" and align == "=" else 0
        digits = _grouped(digits, grouping, 4 if kind and kind in "boxX" else 3, least_width)
    return _aligned(head, digits + rest, fill, align, width)


def write_str(text: str, spec: Any) -> str:
    if spec[PRECISION] >= 0:
        text = text[: spec[PRECISION]]
    return _aligned("", text, spec[FILL] or ("0" if spec[ZERO] else " "), spec[ALIGN] or "<", spec[WIDTH])


def write_int(value: int, spec: Any) -> str:
    """Write an int. A precision, which only `%` allows, is the least number of digits."""
    kind = spec[TYPE]
    if kind == "c":
        return _number(False, "", "", char_of(value), spec)
    base = 2 if kind == "b" else 8 if kind == "o" else 16 if kind == "x" or kind == "X" else 10
    digits = int_text(abs(value), base)
    if kind == "X":
        digits = change_case(digits, "upper")
    if spec[PRECISION] > 0:
        digits = "0" * (spec[PRECISION] - len(digits)) + digits
    return _number(value < 0, "0" + kind if spec[ALTERNATE] and base != 10 else "", digits, "", spec)


def _write_one_float(value: float, spec: Any, point: bool) -> str:
    kind, precision = spec[TYPE], spec[PRECISION]
    if kind == "%":
        value *= 100.0
    if not kind:
        style = "r" if precision < 0 else "d" if point else "g"
    else:
        style = "f" if kind in "fF%" else "e" if kind in "eE" else "g"
    text = unsigned_text(abs(value), style, 6 if precision < 0 else precision, spec[ALTERNATE])
    if style == "r" and not point and text.endswith(".0"):
        text = text[:-1] if spec[ALTERNATE] else text[:-2]
    negative = is_negative(value)
    if spec[NO_NEGATIVE_ZERO] and strip_ends(text, "0.", True, False)[:1] in "e":
        negative = False
    if kind and kind in "EFG":
        text = change_case(text, "upper")
    if kind == "%":
        text += "%"
    if not spec[GROUPING]:
        return _number(negative, "", "", text, spec)
    rest = strip_ends(text, "0123456789", True, False)
    return _number(negative, "", text[: len(text) - len(rest)], rest, spec)


def write_float(value: float, spec: Any) -> str:
    return each_float(lambda case: _write_one_float(case, spec, True), value)


def format_str(value: Any, text: str) -> str:
    if not is_concrete(text):
        return concretize(lambda known: format_str(value, known), text)
    spec = _read(value, text, "s")
    if spec[TYPE] not in "s":
        raise _unknown_code(value, spec[TYPE])
    if spec[SIGN]:
        raise ValueError(f"{'Space' if spec[SIGN] == ' ' else 'Sign'} not allowed in string format specifier")
    if spec[NO_NEGATIVE_ZERO]:
        raise ValueError("Negative zero coercion (z) not allowed in string format specifier")
    if spec[ALTERNATE]:
        raise ValueError("Alternate form (#) not allowed in string format specifier")
    if spec[ALIGN] == "=":
        raise ValueError("'=' alignment not allowed in string format specifier")
    return lazy(write_str, exact(value), spec)


def _check_character(code: int, spec: Any) -> None:
    if spec[SIGN]:
        raise ValueError("Sign not allowed with integer format specifier 'c'")
    if spec[ALTERNATE]:
        raise ValueError("Alternate form (#) not allowed with integer format specifier 'c'")
    if not -(2**63) <= code < 2**63:
        raise OverflowError("Python int too large to convert to C long")
    if not 0 <= code < 0x110000:
        raise OverflowError("%c arg not in range(0x110000)")


def format_int(value: Any, text: str) -> str:
    if not is_concrete(text):
        return concretize(lambda known: format_int(value, known), text)
    spec = _read(value, text, "d")
    kind, number = spec[TYPE] or "d", exact(value)
    if kind in "eEfFgG%":
        return _checked_float(float(number), spec)
    if kind not in "bcdoxXn":
        raise _unknown_code(value, kind)
    if spec[PRECISION] >= 0:
        raise ValueError("Precision not allowed in integer format specifier")
    if spec[NO_NEGATIVE_ZERO]:
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if kind == "c":
        _check_character(number, spec)
    elif kind in "dn":
        check_digit_limit(number)
    return lazy(write_int, number, spec)


def _checked_float(value: float, spec: Any) -> str:
    if spec[PRECISION] > 0x7FFFFFFF:
        raise ValueError("precision too big")
    return lazy(write_float, value, spec)


def format_float(value: Any, text: str) -> str:
    if not is_concrete(text):
        return concretize(lambda known: format_float(value, known), text)
    spec = _read(value, text, "")
    if spec[TYPE] not in "eEfFgGn%":
        raise _unknown_code(value, spec[TYPE])
    return _checked_float(exact(value), spec)


def _write_complex(parts: tuple[float, float], spec: Any) -> str:
    real, imaginary = parts
    shared = (spec[NO_NEGATIVE_ZERO], spec[ALTERNATE], False, 0, *spec[GROUPING:])
    if not spec[TYPE] and real == 0 and not is_negative(real):
        text = _write_one_float(imaginary, ("", "", spec[SIGN], *shared), False) + "j"
    else:
        text = _write_one_float(real, ("", "", spec[SIGN], *shared), False)
        text += _write_one_float(imaginary, ("", "", "+", *shared), False) + "j"
        if not spec[TYPE]:
            text = "(" + text + ")"
    return _aligned("", text, spec[FILL] or " ", spec[ALIGN] or ">", spec[WIDTH])


def format_complex(value: Any, text: str) -> str:
    if not is_concrete(text):
        return concretize(lambda known: format_complex(value, known), text)
    spec = _read(value, text, "")
    if spec[TYPE] not in "eEfFgGn":
        raise _unknown_code(value, spec[TYPE])
    if spec[FILL] == "0" or spec[ZERO]:
        raise ValueError("Zero padding is not allowed in complex format specifier")
    if spec[ALIGN] == "=":
        raise ValueError("'=' alignment flag is not allowed in complex format specifier")
    return lazy(_write_complex, (value.real, value.imag), spec)
