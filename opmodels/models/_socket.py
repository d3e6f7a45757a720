"""The functions of `socket` that only convert addresses and numbers, as glibc does."""

from typing import Any

from _prim import is_instance, to_index

from .binascii import as_bytes

__name__ = "_socket"

_INET, _INET6 = 2, 10
_HEXADECIMAL = "0123456789abcdefABCDEF"


def _text(address: Any, argument: str) -> str:
    if not is_instance(address, str):
        raise TypeError(f"{argument} must be str, not {type(address).__name__}")
    if not address.isascii():
        address.encode()
    if "\0" in address:
        raise ValueError("embedded null character")
    return str.__str__(address)


def _buffer(packed: Any) -> bytes:
    if is_instance(packed, str):
        raise TypeError("a bytes-like object is required, not 'str'")
    return as_bytes(packed)


def _quad(text: str) -> bytes | None:
    parts = text.split(".")
    if len(parts) != 4 or not text.isascii():
        return None
    for part in parts:
        if not part.isdigit() or len(part) > 3 or (len(part) > 1 and part[0] == "0") or int(part) > 255:
            return None
    return bytes([int(part) for part in parts])


def _groups(text: str, is_last: bool) -> bytes | None:
    packed, parts = b"", text.split(":") if text else []
    for index, part in enumerate(parts):
        if is_last and index == len(parts) - 1 and "." in part:
            quad = _quad(part)
            return None if quad is None else packed + quad
        if not 1 <= len(part) <= 4 or part.strip(_HEXADECIMAL):
            return None
        packed += int(part, 16).to_bytes(2)
    return packed


def _sixteen(text: str) -> bytes | None:
    before, gap, after = text.partition("::")
    head, tail = _groups(before, not gap), _groups(after, True)
    if head is None or tail is None or (len(head + tail) >= 16 if gap else len(head) != 16):
        return None
    return head.ljust(16 - len(tail), b"\0") + tail


def inet_pton(family: Any, address: Any, /) -> bytes:
    family, text = to_index(family), _text(address, "inet_pton() argument 2")
    if family not in (_INET, _INET6):
        raise OSError(97, "Address family not supported by protocol")
    packed = _quad(text) if family == _INET else _sixteen(text)
    if packed is None:
        raise OSError("illegal IP address string passed to inet_pton")
    return packed


def _c_number(part: str) -> int:
    """Give -1 for what is no number in C's decimal, octal or hexadecimal."""
    base, digits = (16, part[2:]) if part[:2] in ("0x", "0X") else (8 if part[:1] == "0" else 10, part)
    allowed = _HEXADECIMAL if base == 16 else "01234567" if base == 8 else "0123456789"
    return int(digits, base) if digits and not digits.strip(allowed) else -1


def inet_aton(address: Any, /) -> bytes:
    text = _text(address, "inet_aton() argument 1")
    for space in " \t\n\v\f\r":
        text = text.partition(space)[0]
    *leading, last = [_c_number(part) for part in text.split(".")]
    rest = 4 - len(leading)
    if rest < 1 or not all([0 <= number <= 255 for number in leading]) or not 0 <= last < 1 << 8 * rest:
        raise OSError("illegal IP address string passed to inet_aton")
    return bytes(leading) + last.to_bytes(4)[len(leading) :]


def inet_ntoa(packed: Any, /) -> str:
    data = _buffer(packed)
    if len(data) != 4:
        raise OSError("packed IP wrong length")
    return f"{data[0]}.{data[1]}.{data[2]}.{data[3]}"


def inet_ntop(family: Any, packed: Any, /) -> str:
    family, data = to_index(family), _buffer(packed)
    if family not in (_INET, _INET6):
        raise ValueError(f"unknown address family {family}")
    if len(data) != (4 if family == _INET else 16):
        raise ValueError("invalid length of packed IP address string")
    if family == _INET:
        return inet_ntoa(data)
    words = [data[at] * 256 + data[at + 1] for at in range(0, 16, 2)]
    end = longest = run = 0
    for index, word in enumerate(words):
        run = 0 if word else run + 1
        if run > longest:
            end, longest = index + 1, run
    if end == longest and (longest == 6 or (longest == 5 and words[5] == 0xFFFF)):
        return ("::" if longest == 6 else "::ffff:") + inet_ntoa(data[12:])
    texts = [f"{word:x}" for word in words]
    return ":".join(texts) if longest < 2 else ":".join(texts[: end - longest]) + "::" + ":".join(texts[end:])


def _swapped(number: Any, size: int) -> int:
    if not 0 <= number < 1 << 8 * size:
        raise OverflowError(f"the int does not fit {8 * size} unsigned bits")
    return int.from_bytes(number.to_bytes(size), "little")


def htons(number: Any, /) -> int:
    return _swapped(to_index(number), 2)


def ntohs(number: Any, /) -> int:
    return _swapped(to_index(number), 2)


def htonl(number: Any, /) -> int:
    if not is_instance(number, int):
        raise TypeError(f"expected int, {type(number).__name__} found")
    return _swapped(to_index(number), 4)


def ntohl(number: Any, /) -> int:
    return htonl(number)
