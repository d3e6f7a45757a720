"""The `repr` of strings and bytes."""

from _prim.text import all_in, as_str, char_of, code_of, join_texts, look_up


def hex_digits(value: int, width: int) -> str:
    """Write the lowest `width` digits."""
    text = ""
    for place in range(width):
        digit = (value >> 4 * place) & 15
        text = char_of(digit + (48 if digit < 10 else 87)) + text
    return text


def escape_code(code: int) -> str:
    if code < 0x100:
        return "\\x" + hex_digits(code, 2)
    if code < 0x10000:
        return "\\u" + hex_digits(code, 4)
    return "\\U" + hex_digits(code, 8)


def _escape(char: str, quote: str, printable: str) -> str:
    if char == quote or char == "\\":
        return "\\" + char
    if look_up(code_of(char), printable):
        return char
    if char == "\n":
        return "\\n"
    if char == "\r":
        return "\\r"
    if char == "\t":
        return "\\t"
    return escape_code(code_of(char))


def quoted(text: str, printable: str = "printable", always_escaped: str = "") -> str:
    quote = '"' if "'" in text and '"' not in text else "'"
    escaped = always_escaped or quote
    if all_in(text, printable) and "\\" not in text and escaped not in text:
        return quote + text + quote
    return quote + join_texts("", [_escape(char, escaped, printable) for char in text]) + quote


def quoted_bytes(data: bytes, always_escaped: str = "") -> str:
    return "b" + quoted(as_str(data), "ascii_printable", always_escaped)


def ascii_only(text: str) -> str:
    if all_in(text, "ascii"):
        return text
    return join_texts("", [char if char < "\x80" else escape_code(code_of(char)) for char in text])
