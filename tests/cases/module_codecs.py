import codecs
import io
from typing import Literal


class _Pairs(codecs.BufferedIncrementalDecoder):
    def _buffer_decode(self, data, errors, final):
        used = len(data) if final else len(data) // 2 * 2
        return data[:used].decode("latin-1"), used


def round_trip(text: str[2]):
    return codecs.decode(codecs.BOM_UTF8 + codecs.encode(text))


def buffering(first: bytes[3], second: bytes[2], final: bool):
    decoder = _Pairs()
    return decoder.decode(first), decoder.getstate(), decoder.decode(second, final), decoder.buffer


def info():
    described = codecs.CodecInfo(1, 2, name="x", streamwriter=3)
    return tuple(described), described.name, described.incrementalencoder, codecs.BOM_UTF32_BE


def escapes_in_a_str(text: str[4, "\\nxé4"]):
    return codecs.decode(text, "unicode-escape"), codecs.decode(text, "raw_unicode_escape")


def stream_reader(text: str[4, "a\n\r\x85\xe9"], encoding: Literal["utf-8", "latin-1"]):
    stream = io.BytesIO(text.encode(encoding))
    with codecs.getreader(encoding)(stream) as reader:
        return reader.readline(keepends=False), next(reader, None), reader.read(), list(reader)
