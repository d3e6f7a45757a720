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
_keys: dict[tuple[str, bytes, bytes, int, int], bytes] = {}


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


def pbkdf2_hmac(hash_name: str, password: Any, salt: Any, iterations: Any, dklen: Any = None) -> bytes:
    """A key of more than a few rounds is any bytes, like the digest of symbolic ones."""
    password, salt, rounds = as_bytes(password), as_bytes(salt), _prim.to_index(iterations)
    width = new(hash_name).digest_size
    size = width if dklen is None else _prim.to_index(dklen)
    if max(rounds, size) >= 1 << 31:
        _prim.unsupported("a number of rounds or a length of key that may not fit a C int")
    if rounds < 1 or size < 1:
        raise ValueError(
            "iteration value must be greater than 0." if rounds < 1 else "key length must be greater than 0."
        )
    request = hash_name.lower(), password, salt, rounds, size
    if request not in _keys:
        is_cheap = _prim.is_concrete(request) and rounds * size <= 8 * width
        _keys[request] = (
            _derived(*request) if is_cheap else bytes(_prim.build_list(size, lambda _: _prim.havoc_int(0, 255)))
        )
    return _keys[request]


def _derived(name: str, password: bytes, salt: bytes, rounds: int, size: int) -> bytes:
    key = b""
    while len(key) < size:
        block, link = 0, salt + (len(key) // _SIZES[name] + 1).to_bytes(4)
        for _ in range(rounds):
            link = _prim.load_model("hmac").digest(password, link, name)
            block ^= int.from_bytes(link)
        key += block.to_bytes(_SIZES[name])
    return key[:size]


def _constructor(name: str) -> Any:
    # A static method is callable, and like CPython's function does not bind when a class holds it.
    return staticmethod(lambda string=b"", *, usedforsecurity=True: new(name, string))


md5, sha1, sha224, sha256, sha384, sha512 = [_constructor(name) for name in _SIZES]
