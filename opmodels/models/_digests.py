"""MD5, SHA-1 and SHA-2 of concrete bytes, from RFC 1321 and FIPS 180-4."""

from collections.abc import Iterator
from math import isqrt, sin

_WORD = 0xFFFFFFFF
_MD_START = (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0)


def _blocks(data: bytes, width: int, big: bool) -> Iterator[list[int]]:
    """Pad a message, and cut it into blocks of sixteen words of `width` bytes."""
    size = 16 * width
    length = (8 * len(data)).to_bytes(2 * width, "big" if big else "little")
    data += b"\x80" + bytes(-(len(data) + 1 + 2 * width) % size) + length
    for start in range(0, len(data), size):
        places = range(start, start + size, width)
        yield [int.from_bytes(data[at : at + width], "big" if big else "little") for at in places]


def _rotated(word: int, count: int) -> int:
    return (word << count | word >> (32 - count)) & _WORD


def md5(data: bytes) -> bytes:
    shifts = (7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21)
    sines = [int(abs(sin(step + 1)) * 2**32) for step in range(64)]
    state = list(_MD_START[:4])
    for words in _blocks(data, 4, False):
        a, b, c, d = state
        for step in range(64):
            stage = step // 16
            mixed = (b & c | ~b & d, d & b | ~d & c, b ^ c ^ d, c ^ (b | ~d))[stage]
            word = words[(step, 5 * step + 1, 3 * step + 5, 7 * step)[stage] % 16]
            turned = _rotated((a + mixed + sines[step] + word) & _WORD, shifts[4 * stage + step % 4])
            a, b, c, d = d, (b + turned) & _WORD, b, c
        state = [(old + new) & _WORD for old, new in zip(state, (a, b, c, d))]
    return b"".join([word.to_bytes(4, "little") for word in state])


def sha1(data: bytes) -> bytes:
    state = list(_MD_START)
    for words in _blocks(data, 4, True):
        for _ in range(64):
            words.append(_rotated(words[-3] ^ words[-8] ^ words[-14] ^ words[-16], 1))
        a, b, c, d, e = state
        for step in range(80):
            mixed = (b & c | ~b & d, b ^ c ^ d, b & c | b & d | c & d, b ^ c ^ d)[step // 20]
            constant = (0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6)[step // 20]
            a, b, c, d, e = (_rotated(a, 5) + mixed + e + constant + words[step]) & _WORD, a, _rotated(b, 30), c, d
        state = [(old + new) & _WORD for old, new in zip(state, (a, b, c, d, e))]
    return b"".join([word.to_bytes(4, "big") for word in state])


def _cube_root(number: int) -> int:
    root = 1 << (number.bit_length() // 3 + 1)
    while root**3 > number:
        root = (2 * root + number // (root * root)) // 3
    return root


_primes: list[int] = []
_cube_fractions: list[int] = []


def _find_constants() -> None:
    for number in range(2, 410):
        if all([number % prime for prime in _primes[:8]]):
            _primes.append(number)
            _cube_fractions.append(_cube_root(number << 192) % 2**64)


def sha2(data: bytes, size: int) -> bytes:
    """Return the digest of `size` bytes: 28, 32, 48 or 64."""
    if not _primes:
        _find_constants()
    bits = 32 if size <= 32 else 64
    mask = (1 << bits) - 1
    small = ((7, 18, 3), (17, 19, 10)) if bits == 32 else ((1, 8, 7), (19, 61, 6))
    large = ((2, 13, 22), (6, 11, 25)) if bits == 32 else ((28, 34, 39), (14, 18, 41))

    def stirred(word: int, counts: tuple[int, int, int], rotates_last: bool) -> int:
        doubled = word << bits | word
        return (doubled >> counts[0] ^ doubled >> counts[1] ^ (doubled if rotates_last else word) >> counts[2]) & mask

    # The truncated digests start from the next eight primes, and SHA-224 from the second halves of their words.
    truncated = size in (28, 48)
    roots = [isqrt(prime << 128) for prime in (_primes[8:16] if truncated else _primes[:8])]
    state = [(root >> 32 if size == 32 else root) & mask for root in roots]
    for words in _blocks(data, bits // 8, True):
        a, b, c, d, e, f, g, h = state
        for step in range(64 if bits == 32 else 80):
            if step >= 16:
                spread = stirred(words[-15], small[0], False) + stirred(words[-2], small[1], False)
                words.append((words[-16] + words[-7] + spread) & mask)
            constant = _cube_fractions[step] >> (64 - bits)
            first = h + stirred(e, large[1], True) + (e & f ^ ~e & g) + constant + words[step]
            second = stirred(a, large[0], True) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (first + second) & mask, a, b, c, (d + first) & mask, e, f, g
        state = [(old + new) & mask for old, new in zip(state, (a, b, c, d, e, f, g, h))]
    return b"".join([word.to_bytes(bits // 8, "big") for word in state])[:size]
