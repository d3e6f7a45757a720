def utf8(s: str[2, "a\xe9\u20ac\ud800\U0001f40d"]):
    return s.encode()


def encode_narrow(s: str[2, "a\xe9\u20ac\x81"], codec: Literal["ascii", "Latin-1", "cp1252"]):
    return s.encode(codec)


def encode_wide(s: str[2, "a\u20ac\ud800\U0001f40d"], codec: Literal["utf-16", "UTF-16BE", "utf-32-le", "utf-8-sig"]):
    return s.encode(codec)


def encode_handlers(
    s: str[2, "a\xe9\udc80\ud800"],
    errors: Literal["ignore", "replace", "backslashreplace", "xmlcharrefreplace", "surrogateescape", "surrogatepass", "no"],
):
    return s.encode("utf-8", errors), s.encode("ascii", errors)


def encode_error(s: str[3, "a\xe9"]):
    try:
        return s.encode("ascii")
    except UnicodeEncodeError as error:
        return error.start, error.end, error.reason, error.encoding


def decode_utf8(data: bytes[4, b"a\xc3\xa9\x80\xe2\xed\xa0\xf0\x9f\xf4\x90"]):
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        return error.start, error.end, error.reason


def decode_handlers(
    data: bytes[3, b"a\xc3\xa9\xed\xa0\x80"],
    errors: Literal["ignore", "replace", "backslashreplace", "surrogateescape", "surrogatepass"],
):
    return data.decode("utf-8", errors)


def decode_narrow(data: bytes[2, b"a\x80\x81\xe9"], codec: Literal["ascii", "latin1", "cp1252"]):
    return str(data, codec)


def decode_utf16(data: bytes[4, b"a\0\xd8\xdc\xff\xfe"], codec: Literal["utf-16", "utf-16-be"]):
    return data.decode(codec, "replace")


def decode_utf32(data: bytes[4, b"a\0\0\0\xd8\x11"]):
    return data.decode("utf-32-le", "replace")


def unknown_codec():
    return "a".encode("no-such-codec")


def punycode_round_trip():
    texts = ["", "abc-", "b\xfccher", "\u4ed6\u4eec\u4e3a\u4ed6", "\ud800a\U0010ffff-\x80\x80"]
    return [(text.encode("punycode"), text.encode("punycode").decode("punycode")) for text in texts]


def punycode_of_ascii(s: str[3, "a-"]):
    return s.encode("punycode")


def decode_punycode(data: bytes[3, b"aZ9-!\x80"]):
    return data.decode("punycode")


def punycode_past_unicode():
    return b"99999999a".decode("punycode")


def encode_escapes(s: str[1, "a\\\n\xe9\u20ac\U0001f40d"]):
    return s.encode("unicode-escape"), s.encode("raw_unicode_escape")


def decode_escapes():
    found = []
    for data in rb"\u00e9|\x4|\x41\101\n\\u0041|\U00110000|\u12|\\\u0041|a\ ".strip().split(b"|"):
        for codec in ("unicode_escape", "raw-unicode-escape"):
            try:
                found.append(data.decode(codec))
            except UnicodeDecodeError as error:
                found.append(str(error))
    return found
