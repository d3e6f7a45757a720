"""MD5, SHA-1 and SHA-2.

The digest of symbolic bytes may be any bytes of its size, though equal messages have equal digests. A failure that
rests on such a digest is reported only if it happens with the real one.
"""

from typing import Any

import _prim

from . import _digests
from .binascii import as_bytes

_SIZES = {"md5": 16, "sha1": 20, "sha224": 28, "sha256": 32, "sha384": 48, "sha512": 64}

_seen: dict[tuple[str, bytes], bytes] = {}


def _digest(name: str, message: bytes) -> bytes:
    if (name, message) in _seen:
        return _seen[name, message]
    if not _prim.is_concrete(message):
        digest = bytes([_prim.havoc_int(0, 255) for _ in range(_SIZES[name])])
    elif name == "md5":
        digest = _digests.md5(message)
    else:
        digest = _digests.sha1(message) if name == "sha1" else _digests.sha2(message, _SIZES[name])
    _seen[name, message] = digest
    return digest


class HASH:
    def __init__(self, name: str, message: bytes) -> None:
        self.name = name
        self.digest_size = _SIZES[name]
        self.block_size = 128 if self.digest_size > 32 else 64
        self._message = message

    def update(self, obj: Any, /) -> None:
        if _prim.is_instance(obj, str):
            raise TypeError("Strings must be encoded before hashing")
        self._message += as_bytes(obj)

    def digest(self) -> bytes:
        return _digest(self.name, self._message)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def copy(self) -> Any:
        return HASH(self.name, self._message)


def new(name: str, data: Any = b"", *, usedforsecurity: bool = True) -> HASH:
    if name.lower() not in _SIZES:
        _prim.unsupported("this hash algorithm")
    made = HASH(name.lower(), b"")
    made.update(data)
    return made


def _constructor(name: str) -> Any:
    # A static method is callable, and like CPython's function does not bind when a class holds it.
    return staticmethod(lambda string=b"", *, usedforsecurity=True: new(name, string))


md5, sha1, sha224, sha256, sha384, sha512 = [_constructor(name) for name in _SIZES]
