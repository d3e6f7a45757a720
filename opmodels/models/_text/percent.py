"""`%` formatting of `str` and `bytes`. Bytes are worked on as Latin-1 text."""

from typing import Any

from _prim import MISSING, concretize, exact, is_concrete, is_instance, lazy, limit, special, to_index
from _prim.text import as_bytes, as_str, char_of, code_of, find_in

from .algorithms import join_lazily
from .arguments import buffer, class_name, has_index, size
from .numbers import check_digit_limit
from .specs import write_float, write_int, write_str

_NO_MEMORY = 2**57
"""No address space holds this many bytes."""


class _Scan:
    """A position in a template, and in the values that fill it."""

    __slots__ = ("index", "is_bytes", "mapping", "template", "used", "values")

    def __init__(self, template: str, values: Any, is_bytes: bool) -> None:
        self.template = template
        self.is_bytes = is_bytes
        self.index = 0
        self.used = 0
        self.values = exact(values) if is_instance(values, tuple) else (values,)
        plain = is_instance(values, (tuple, str)) or (is_bytes and is_instance(values, (bytes, bytearray)))
        self.mapping = MISSING if plain or special(values, "__getitem__") is MISSING else values

    def take(self) -> str:
        if self.index >= len(self.template):
            raise ValueError("incomplete format")
        self.index += 1
        return self.template[self.index - 1]

    def value(self) -> Any:
        if self.used >= len(self.values):
            raise TypeError("not enough arguments for format string")
        self.used += 1
        return self.values[self.used - 1]

    def select_key(self) -> None:
        """Read `key)` and make its entry the only value left."""
        if self.mapping is MISSING:
            raise TypeError("format requires a mapping")
        start, depth = self.index, 1
        while depth:
            if self.index >= len(self.template):
                raise ValueError("incomplete format key")
            char = self.take()
            depth += (char == "(") - (char == ")")
        key = self.template[start : self.index - 1]
        self.values = (self.mapping[as_bytes(key) if self.is_bytes else key],)
        self.used = 0

    def number(self, char: str, largest: int, what: str) -> tuple[int, str]:
        """Read a width or a precision that starts with `char`. Also returns the character after it."""
        if char == "*":
            given = self.value()
            if not is_instance(given, int):
                raise TypeError("* wants int")
            return size(given), self.take()
        number = 0
        while "0" <= char <= "9":
            number = number * 10 + code_of(char) - 48
            if number > largest:
                raise ValueError(f"{what} too big")
            char = self.take()
        return number, char


def _integer(value: Any, kind: str) -> int:
    if has_index(value) and (kind in "oxX" or is_instance(value, int)):
        return to_index(value)
    if kind in "oxX":
        raise TypeError(f"%{kind} format: an integer is required, not {class_name(value)}")
    if special(value, "__int__") is MISSING and not has_index(value):
        raise TypeError(f"%{kind} format: a real number is required, not {class_name(value)}")
    return int(value)


def _real(value: Any, is_bytes: bool) -> Any:
    if is_instance(value, float):
        return exact(value)
    if special(value, "__float__") is MISSING and not has_index(value):
        expected = "float argument required" if is_bytes else "must be real number"
        raise TypeError(f"{expected}, not {class_name(value)}")
    return float(value)


def _character(value: Any, is_bytes: bool) -> Any:
    if is_instance(value, (bytes, bytearray) if is_bytes else str):
        text = as_str(buffer(value)) if is_bytes else exact(value)
        if len(text) == 1:
            return text
    elif has_index(value):
        code = to_index(value)
        if not 0 <= code < (256 if is_bytes else 0x110000):
            raise OverflowError("%c arg not in range(256)" if is_bytes else "%c arg not in range(0x110000)")
        return char_of(code)
    raise TypeError("%c requires an integer in range(256) or a single byte" if is_bytes else "%c requires int or char")


def _text(value: Any, kind: str, is_bytes: bool) -> Any:
    if kind == "a" or (kind == "r" and is_bytes):
        return ascii(value)
    if not is_bytes:
        return exact(str(value) if kind == "s" else repr(value))
    data = buffer(value) if special(value, "__bytes__") is MISSING else exact(bytes(value))
    if data is None:
        expected = "a bytes-like object, or an object that implements __bytes__"
        raise TypeError(f"%b requires {expected}, not '{class_name(value)}'")
    return as_str(data)


def _convert(scan: _Scan, kind: str, flags: str, width: int, precision: int) -> Any:
    value = scan.value()
    align = "<" if "-" in flags else "=" if "0" in flags else ">"
    if kind in "srac" or (kind == "b" and scan.is_bytes):
        if kind == "c":
            text, precision = _character(value, scan.is_bytes), -1
        else:
            text = _text(value, kind, scan.is_bytes)
        if width == 0 and precision < 0:
            return text
        return lazy(write_str, text, (" ", "<" if align == "<" else ">", "", False, False, False, width, "", precision))
    sign = "+" if "+" in flags else " " if " " in flags else ""
    spec = ("0" if align == "=" else " ", align, sign, False, "#" in flags, False, width, "", precision, kind)
    if kind in "diuoxX":
        number = _integer(value, "d" if kind == "i" and scan.is_bytes else kind)
        if kind in "diu":
            check_digit_limit(number)
        return lazy(write_int, number, spec)
    if kind in "eEfFgG":
        return lazy(write_float, _real(value, scan.is_bytes), spec)
    shown = kind if "\x1f" <= kind <= "~" or scan.is_bytes else "?"
    raise ValueError(f"unsupported format character '{shown}' ({code_of(kind):#x}) at index {scan.index - 1}")


def _field(scan: _Scan) -> Any:
    """Read what follows a `%` and render it."""
    char = scan.take()
    if char == "%":
        return "%"
    if char == "(":
        scan.select_key()
        char = scan.take()
    flags = ""
    while char in "-+ #0":
        flags += char
        char = scan.take()
    width, char = scan.number(char, 2**63 - 1, "width")
    if width < 0:
        flags, width = flags + "-", -width
    if _NO_MEMORY <= width < 2**63:
        raise MemoryError
    if width >= 2**31:
        limit("a field of text that may be too wide for the memory")
    precision = -1
    if char == ".":
        precision, char = scan.number(scan.take(), 2**31 - 1, "precision")
        precision = max(precision, 0)
    if char in "hlL":
        char = scan.take()
    return _convert(scan, char, flags, width, precision)


def interpolate(template: str, values: Any, is_bytes: bool) -> str:
    """Fill a template. A symbolic one that holds a `%` must have few enough values to try each."""
    has_fields = "%" in template
    if has_fields and not is_concrete(template):
        return concretize(lambda known: interpolate(known, values, is_bytes), template)
    scan = _Scan(template, values, is_bytes)
    pieces = []
    while has_fields and (found := find_in(template, "%", scan.index, None, False)) >= 0:
        pieces.append(template[scan.index : found])
        scan.index = found + 1
        pieces.append(_field(scan))
    if scan.used < len(scan.values) and scan.mapping is MISSING:
        raise TypeError(f"not all arguments converted during {'bytes' if is_bytes else 'string'} formatting")
    pieces.append(template[scan.index :])
    return join_lazily("", pieces)


def interpolate_bytes(template: bytes, values: Any) -> bytes:
    return as_bytes(interpolate(as_str(template), values, True))
