"""Encoding and decoding: picks a codec by its name, and takes the quick way when nothing can go wrong."""

from typing import Any

from _prim import MISSING, concretize, is_concrete, is_instance, unsupported
from _prim.text import all_in, as_bytes, as_str, decode_utf8, encode_utf8

from . import decoders, encoders, escapes, punycode
from .arguments import buffer, class_name, string

_ALIASES = {
    "utf-8": "utf_8 utf8 u8 utf cp65001",
    "ascii": "ascii us_ascii us 646",
    "latin-1": "latin_1 latin1 latin l1 iso_8859_1 iso8859_1 8859",
    "cp1252": "cp1252 windows_1252 1252",
    "utf-8-sig": "utf_8_sig",
    "utf-16": "utf_16 utf16 u16",
    "utf-16-le": "utf_16_le utf_16le",
    "utf-16-be": "utf_16_be utf_16be",
    "utf-32": "utf_32 utf32 u32",
    "utf-32-le": "utf_32_le utf_32le",
    "utf-32-be": "utf_32_be utf_32be",
    "punycode": "punycode",
    "unicode-escape": "unicode_escape",
    "raw-unicode-escape": "raw_unicode_escape",
}

# The name of each other codec of CPython has a digit or one of these in it.
_OTHER_CODECS = (
    "ansi arabic ascii charmap chinese cp_ csiso cyrillic dbcs escape euc gb greek hebrew hex hkscs hz idna iso_ jis "
    "johab kanji korean mac mbcs oem palmos quo ruscii thai uhc undefined unicode uu zip zlib"
)

search_functions: list[object] = []
"""Those given to `codecs.register`. Any of them may know a name that no builtin codec has."""


def _codec(name: str) -> str:
    if name in _ALIASES:
        return name
    if "\0" in name:
        raise ValueError("embedded null character")
    key = "_".join("".join([char if char.isalnum() and char.isascii() else " " for char in name.lower()]).split())
    for codec, aliases in _ALIASES.items():
        if key in aliases.split() and "." not in name:
            return codec
    if (
        search_functions
        or any(char.isdigit() for char in key)
        or any(part in key for part in _OTHER_CODECS.split())
        or "." in name
    ):
        unsupported(f"the encoding {name!r}")
    raise LookupError(f"unknown encoding: {name}")


def encode(text: str, name: str, errors: str) -> bytes:
    if not is_concrete(name):
        return concretize(lambda known: encode(text, known, errors), name)
    codec = _codec(name)
    if codec == "utf-8" and (data := encode_utf8(text)) is not None:
        return data
    if codec in ("ascii", "latin-1") and all_in(text, "ascii" if codec == "ascii" else "latin1"):
        return as_bytes(text)
    if codec == "punycode":
        return punycode.encode(text)
    if codec.endswith("escape"):
        return escapes.encode(text, codec != "unicode-escape")
    return encoders.encode(text, codec, errors)


def decode(data: bytes, encoding: object, errors: object, method: str) -> str:
    name = string(encoding, f"{method}() argument 'encoding'")
    handler = string(errors, f"{method}() argument 'errors'")
    if not data:
        # CPython does not even look the codec up.
        return ""
    if not is_concrete(name):
        return concretize(lambda known: decode(data, known, handler, method), name)
    codec = _codec(name)
    if codec == "utf-8" and (text := decode_utf8(data)) is not None:
        return text
    if codec == "latin-1" or (codec == "ascii" and all_in(data, "ascii")):
        return as_str(data)
    if codec == "punycode":
        return punycode.decode(data, handler)
    if codec.endswith("escape"):
        return escapes.decode(data, codec != "unicode-escape", handler)
    return decoders.decode(data, codec, handler)


def decode_object(value: Any, encoding: object, errors: object) -> str:
    """`str(value, encoding, errors)`."""
    name = "utf-8" if encoding is MISSING else string(encoding, "str() argument 'encoding'")
    handler = "strict" if errors is MISSING else string(errors, "str() argument 'errors'")
    if is_instance(value, str):
        raise TypeError("decoding str is not supported")
    data = b"" if value is MISSING else buffer(value)
    if data is None:
        raise TypeError(f"decoding to str: need a bytes-like object, {class_name(value)} found")
    return decode(data, name, handler, "str")
