"""The codecs `unicode-escape` and `raw-unicode-escape`. Only strict decoding is modelled."""

from _prim import unsupported
from _prim.text import as_bytes, as_str

_LETTERS = {"\\": "\\", "'": "'", '"': '"', "a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_WRITTEN = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_DIGITS = {"x": 2, "u": 4, "U": 8}


def _escaped(character: str, is_raw: bool) -> str:
    code = ord(character)
    if code > 0xFF:
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
    if is_raw:
        return character
    return _WRITTEN.get(character, character if 0x20 <= code < 0x7F else f"\\x{code:02x}")


def encode(text: str, is_raw: bool) -> bytes:
    return as_bytes("".join([_escaped(character, is_raw) for character in text]))


def decode(data: bytes, is_raw: bool, errors: str) -> str:
    def fault(start: int, end: int, reason: str) -> UnicodeDecodeError:
        if errors != "strict":
            unsupported(f"the error handler {errors!r} for escapes")
        return UnicodeDecodeError("rawunicodeescape" if is_raw else "unicodeescape", data, start, end, reason)

    text, decoded, after = as_str(data), "", 0
    for at in range(len(text)):
        if at < after:
            continue
        if text[at] != "\\":
            decoded += text[at]
            continue
        letter, after = text[at + 1 : at + 2], at + 2
        if letter in ("u", "U") or (letter == "x" and not is_raw):
            digits = _leading(text[after : after + _DIGITS[letter]], "0123456789abcdefABCDEF")
            after += len(digits)
            if len(digits) < _DIGITS[letter]:
                raise fault(at, after, f"truncated \\{letter}{'X' * _DIGITS[letter]} escape")
            if int(digits, 16) > 0x10FFFF:
                raise fault(at, after, "\\Uxxxxxxxx out of range" if is_raw else "illegal Unicode character")
            decoded += chr(int(digits, 16))
        elif is_raw:
            decoded += "\\" + letter
        elif not letter:
            raise fault(at, at + 1, "\\ at end of string")
        elif letter == "N":
            unsupported("decoding an escape that names a character")
        elif digits := _leading(text[at + 1 : at + 4], "01234567"):
            decoded, after = decoded + chr(int(digits, 8)), at + 1 + len(digits)
        elif letter != "\n":
            decoded += _LETTERS.get(letter, "\\" + letter)
    return decoded


def _leading(text: str, digits: str) -> str:
    return text[: len(text) - len(text.lstrip(digits))]
