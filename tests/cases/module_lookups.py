import codecs
import hashlib
import io
import math
import operator
import socket
import unicodedata
from datetime import UTC, date, datetime


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (LookupError, OSError, OverflowError, TypeError, ValueError) as error:
        return type(error)


def character_names():
    names = [_attempt(unicodedata.name, char) for char in "a\0 é\ud800가一\U00017000\U0001fae9\U0002ebf0\U0001f600"]
    asked = "", "latin small letter a", "HANGUL SYLLABLE GA", "CJK UNIFIED IDEOGRAPH-4E00", "a_b", "é", 1
    return names, [_attempt(unicodedata.lookup, name) for name in asked], unicodedata.name("\0", None)


def codec_lookup(text: str[2]):
    infos = [codecs.lookup(name) for name in ("UTF8", "latin1", "us-ascii", "utf_16_le")]
    return [(it.name, _attempt(it.encode, text), it.decode(b"ab")) for it in infos], _attempt(codecs.lookup, "no")


def text_wrapper(data: bytes[3, b"a\r\n"]):
    return [_attempt(io.TextIOWrapper(io.BytesIO(data), "ascii", None, it).readlines) for it in (None, "", "\n", "\r\n")]


def time_tuple(day: int[1, 3652059]):
    return tuple(date.fromordinal(day).timetuple())


def far_timestamps():
    edges = -(2**63), -67768040609740800, 67768036191676800, 2**63
    return [_attempt(datetime.fromtimestamp, edge + step, UTC) for edge in edges for step in (-1, 0)]


def error_handlers():
    return [_attempt(lambda: [codecs.lookup_error(name)] and name) for name in ("strict", "namereplace", "x", "\0", 1)]


def names_of_modules():
    return [[name for name in dir(module) if name[0] != "_"] for module in (math, operator)]


def addresses():
    texts = "1.2.3.4", "01.2.3.4", "1.2.3", "0x7f.1", "1.2.3.256", "1.1 x", "08", "", "::", "1::2:3", "::ffff:1.2.3.4"
    texts += "1:2:3:4:5:6:7::", "1:2:3:4::5:6:7:8", ":::", "1:0:0:2:0:0:0:3", "::1.2.3.4", "1.2.3.4::", "::12345", "\0"
    packed = [(family, _attempt(socket.inet_pton, family, text)) for family in (2, 10) for text in texts]
    return packed, [_attempt(socket.inet_ntop, *it) for it in packed], [_attempt(socket.inet_aton, it) for it in texts]


def byte_order(number: int[-1, 70000]):
    return _attempt(socket.htons, number), _attempt(socket.ntohl, number)


def derived_keys():
    return [_attempt(hashlib.pbkdf2_hmac, "sha1", b"a", b"b", *sizes) for sizes in ((2, 25), (1,), (0,), (1, 0))]
