"""The Punycode of RFC 3492.

Beyond ASCII, a symbolic text encodes to any ASCII bytes that are not too long. Long symbolic bytes decode to any text
that is no longer, or fail in any way.
"""

from _prim import capacity, havoc_bool, havoc_int, is_concrete, unsupported
from _prim.text import all_in, as_bytes, as_str, codes_of

from .guesses import some_text

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
_BASE = len(_DIGITS)
_FIRST_BIAS = 72
_PAST_ASCII = 0x80
_PAST_UNICODE = 0x110000
_LONGEST_EXACT = 4
_LONGEST_REASON = 64


def _threshold(place: int, bias: int) -> int:
    """A digit below this is the last of its number."""
    return min(max(_BASE * (place + 1) - bias, 1), 26)


def _next_bias(delta: int, length: int, is_first: bool) -> int:
    delta = delta // 700 if is_first else delta // 2
    delta += delta // length
    bias = 0
    while delta > 455:
        delta //= _BASE - 1
        bias += _BASE
    return bias + _BASE * delta // (delta + 38)


def _number_text(number: int, bias: int) -> str:
    text = ""
    while number >= (threshold := _threshold(len(text), bias)):
        number, digit = divmod(number - threshold, _BASE - threshold)
        text += _DIGITS[threshold + digit]
    return text + _DIGITS[number]


def encode(text: str) -> bytes:
    if all_in(text, "ascii"):
        return as_bytes(text + "-" if text else "")
    if not is_concrete(text):
        # Each digit of a number but its last is worth at least a decimal one.
        digits = len(str(_PAST_UNICODE * (capacity(text) + 1))) + 1
        return as_bytes(some_text(1, capacity(text) * digits + 1, 0, _PAST_ASCII - 1))
    codes = codes_of(text)
    plain = "".join([char for char in text if char.isascii()])
    result = plain + "-" if plain else ""
    # The decoder's state counts through the positions of each code point in turn. A number is a step in that count.
    last_code, last_slot, bias = _PAST_ASCII, 0, _FIRST_BIAS
    insertions = sorted([(code, index) for index, code in enumerate(codes) if code >= _PAST_ASCII])
    for length, (code, index) in enumerate(insertions, len(plain) + 1):
        slot = len([other for other in codes[:index] if other <= code])
        delta = (code - last_code) * length + slot - last_slot
        result += _number_text(delta, bias)
        last_code, last_slot, bias = code, slot + 1, _next_bias(delta, length, length == len(plain) + 1)
    return as_bytes(result)


def _any_decoding(data: bytes) -> str:
    if havoc_bool():
        start, reason = havoc_int(-1, None), some_text(1, _LONGEST_REASON + 2 * capacity(data), 0, _PAST_ASCII - 1)
        raise UnicodeDecodeError("ascii" if havoc_bool() else "punycode", data, start, start + 1, reason)
    return some_text(0, capacity(data), 0, _PAST_UNICODE - 1)


def decode(data: bytes, errors: str) -> str:
    if errors != "strict":
        unsupported("decoding punycode with an error handler")
    if not is_concrete(data) and capacity(data) > _LONGEST_EXACT:
        return _any_decoding(data)
    plain = data.rpartition(b"-")[0]
    for index, byte in enumerate(plain):
        if byte >= _PAST_ASCII:
            raise UnicodeDecodeError("ascii", data, index, index + 1, "ordinal not in range(128)")
    text = as_str(plain)
    start = data.rfind(b"-") + 1
    code, slot, bias = _PAST_ASCII, 0, _FIRST_BIAS
    delta, weight, place = 0, 1, 0
    for index, char in enumerate(as_str(data.lower())):
        if index < start:
            continue
        digit = _DIGITS.find(char)
        if digit < 0:
            reason = f"Invalid extended code point '{data.upper()[index]}'"
            raise UnicodeDecodeError("punycode", data, index, index + 1, reason)
        delta += digit * weight
        threshold = _threshold(place, bias)
        if digit >= threshold:
            weight, place = weight * (_BASE - threshold), place + 1
            continue
        rounds, slot = divmod(slot + delta, len(text) + 1)
        code += rounds
        if code >= _PAST_UNICODE:
            end = start + rounds * (len(text) + 1) + slot
            raise UnicodeDecodeError("punycode", data, end - 1, end, f"Invalid character U+{code:x}")
        bias = _next_bias(delta, len(text) + 1, len(text) == len(plain))
        text = text[:slot] + chr(code) + text[slot:]
        slot, delta, weight, place = slot + 1, 0, 1, 0
    if place:
        raise UnicodeDecodeError("punycode", data, len(data), len(data) + 1, "incomplete punycode string")
    return text
