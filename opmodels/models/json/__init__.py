"""JSON, as CPython's C accelerator reads and writes it."""

from typing import Any

import _prim

from .._lazy import find, names
from .decoder import JSONDecodeError, JSONDecoder
from .encoder import JSONEncoder

_PARTS: dict[str, tuple[str, ...]] = {
    "json.decoder": ("JSONDecoder", "JSONDecodeError"),
    "json.encoder": ("JSONEncoder",),
}


def __getattr__(name: str) -> Any:
    if name == "decoder" or name == "encoder":
        return _prim.load_model("json." + name)
    return ["dump", "dumps", "load", "loads"] + names(_PARTS) if name == "__all__" else find("json", _PARTS, name)


def dumps(obj: Any, *, cls: Any = None, **options: Any) -> str:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **options: Any) -> None:
    for chunk in (cls or JSONEncoder)(**options).iterencode(obj):
        fp.write(chunk)


def detect_encoding(b: bytes) -> str:
    if b[:4] in (b"\0\0\xfe\xff", b"\xff\xfe\0\0"):
        return "utf-32"
    if b[:2] in (b"\xfe\xff", b"\xff\xfe"):
        return "utf-16"
    # The first two characters of a document are ASCII, so its zeros show the encoding.
    if (len(b) == 2 or len(b) >= 4) and 0 in b[:2]:
        if b[0] == 0:
            return "utf-32-be" if b[1] == 0 and len(b) > 2 else "utf-16-be"
        return "utf-32-le" if b[2:4] == b"\0\0" else "utf-16-le"
    return "utf-8-sig" if b[:3] == b"\xef\xbb\xbf" else "utf-8"


def loads(s: Any, *, cls: Any = None, **options: Any) -> Any:
    if _prim.is_instance(s, str):
        if s[:1] == "\ufeff":
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    elif isinstance(s, (bytes, bytearray)):
        encoding = detect_encoding(bytes(s))
        if encoding[4] == "8":
            s = (s if encoding == "utf-8" else s[3:]).decode("utf-8", "surrogatepass")
        elif _prim.is_concrete(bytes(s)):
            s = s.decode(encoding, "surrogatepass")
        else:
            _prim.unsupported("JSON in UTF-16 or UTF-32 that depends on the input")
    else:
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    return (cls or JSONDecoder)(**options).decode(s)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)
