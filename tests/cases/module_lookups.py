import codecs
import io
import unicodedata
from datetime import date


def _attempt(function, *arguments):
    try:
        return function(*arguments)
    except (LookupError, TypeError, ValueError) as error:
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
