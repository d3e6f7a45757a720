"""Keyed digests, from RFC 2104."""

import hashlib
from typing import Any

from .binascii import as_bytes


class HMAC:
    def __init__(self, key: Any, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        self._make = (lambda data: hashlib.new(digestmod, data)) if isinstance(digestmod, str) else digestmod
        sample = self._make(b"")
        self.name = "hmac-" + sample.name
        self.digest_size = sample.digest_size
        self.block_size = sample.block_size
        self._key = bytes(key) if len(key) <= self.block_size else self._make(key).digest()
        self._message = b"" if msg is None else as_bytes(msg)

    def update(self, msg: Any) -> None:
        self._message += as_bytes(msg)

    def _padded(self, pad: int) -> bytes:
        key = self._key
        return bytes([pad ^ (key[at] if at < len(key) else 0) for at in range(self.block_size)])

    def digest(self) -> bytes:
        return self._make(self._padded(0x5C) + self._make(self._padded(0x36) + self._message).digest()).digest()

    def hexdigest(self) -> str:
        return self.digest().hex()

    def copy(self) -> Any:
        return HMAC(self._key, self._message, self._make)


def new(key: Any, msg: Any = None, digestmod: Any = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Any) -> bytes:
    return HMAC(key, msg, digest).digest()


def compare_digest(a: Any, b: Any, /) -> bool:
    if not (isinstance(a, str) and isinstance(b, str)):
        return as_bytes(a) == as_bytes(b)
    if not (a.isascii() and b.isascii()):
        raise TypeError("comparing strings with non-ASCII characters is not supported")
    return a == b
