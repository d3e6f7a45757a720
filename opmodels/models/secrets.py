"""Tokens and choices. Each may be any value that CPython could give."""

from typing import Any

from .binascii import b2a_base64
from .hmac import compare_digest as compare_digest
from .os import urandom
from .random import SystemRandom as SystemRandom

DEFAULT_ENTROPY = 32

_source = SystemRandom()
choice = _source.choice
randbits = _source.getrandbits


def randbelow(exclusive_upper_bound: Any) -> int:
    if exclusive_upper_bound <= 0:
        raise ValueError("Upper bound must be positive.")
    if not isinstance(exclusive_upper_bound, int):
        raise AttributeError(f"'{type(exclusive_upper_bound).__name__}' object has no attribute 'bit_length'")
    return _source.randrange(exclusive_upper_bound)


def token_bytes(nbytes: int | None = None) -> bytes:
    return urandom(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    data = token_bytes(nbytes)
    text = b2a_base64(data, newline=False)[: (4 * len(data) + 2) // 3].decode("latin-1")
    return "".join(["-" if char == "+" else "_" if char == "/" else char for char in text])
