import struct
import unicodedata


def pack_integers(a: int[-130, 130], b: int[-1, 65536], order: Literal["<", ">", "@"]):
    return struct.pack(order + "bHxq?", a, b, a * b, a)


def unpack_integers(data: bytes[4]):
    return struct.unpack(">bBh", data), struct.unpack("<I", data)


def texts(s: bytes[3]):
    packed = struct.pack("2s3pc", s, s, s[:1])
    return packed, struct.unpack("2s3pc", packed)


def offsets(data: bytearray[4], offset: int[-5, 4]):
    struct.pack_into("<H", data, offset, 258)
    return data, struct.unpack_from("B", data, offset)


def iterate(data: bytes[4]):
    return list(struct.iter_unpack("<h", data))


def floats():
    values = (0.0, -0.0, 0.1, -1.5, 6e-8, 2.9e-8, 65519.0, 1e-45, 5e-324, float("inf"), float("nan"))
    packed = [struct.pack(">efd", value, value, value) for value in values]
    return packed, [struct.unpack(">efd", data) for data in packed], struct.pack("f", 1e300)


def sizes():
    return [struct.calcsize(format) for format in ("", "bi", "=bi", "b0l", "3s 2h", "!Qd", "nNP")]


def character_properties(char: str[1, "a1\xb2\u0663\u0301(\u4e00"]):
    digits = unicodedata.digit(char, None), unicodedata.decimal(char, -1)
    return digits, unicodedata.combining(char), unicodedata.mirrored(char), unicodedata.east_asian_width(char)


def numeric_value(char: str[1, "a0\xbd\u2153\u0f33\u4e07\u4eac"]):
    return unicodedata.numeric(char)


def category(char: str[1, "aA1 \u0301$"]):
    return unicodedata.category(char)


def character_direction(char: str[1, "a1 \u05d0\u0627\u0661\u0300\u2069\u0378"]):
    return unicodedata.bidirectional(char)


def normal_forms(form: Literal["NFC", "NFD", "NFKC", "NFKD", "nfc"]):
    texts = ["e\u0301\u0323", "\ufb01\u212b", "\u1100\u1161\u11a8", "e\ud800\u0301", "\U000105d2\u0307\U0001ccd6"]
    return [(unicodedata.normalize(form, text), unicodedata.is_normalized(form, text)) for text in texts]


def stable_text_is_normal(s: str[3, "a\xe9\u4ed6"]):
    return unicodedata.normalize("NFC", s)
