"""`codecs`: encoding and decoding by name, and the base classes of codecs.

Registered search functions are never asked. Once there is one, a name that no builtin codec has is unsupported.
"""

from collections.abc import Callable
from typing import Any

from _prim import concretize, is_instance, note, unsupported

from ..product._import.placeholders import unknown_value
from ._text import codecs as engine
from ._text.handlers import registered_handlers
from .sys import byteorder

BOM_UTF8 = b"\xef\xbb\xbf"
BOM_LE = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32_LE = BOM_UTF16_LE + b"\0\0"
BOM_UTF32_BE = b"\0\0" + BOM_UTF16_BE
BOM = BOM_UTF16 = BOM_LE if byteorder == "little" else BOM_BE
BOM_UTF32 = BOM_UTF32_LE if byteorder == "little" else BOM_UTF32_BE

_HANDLERS = "strict ignore replace backslashreplace namereplace xmlcharrefreplace surrogateescape surrogatepass".split()


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> bytes:
    if not is_instance(obj, str):
        unsupported("codecs.encode of anything but a str")
    return str.encode(obj, encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> str:
    if is_instance(obj, str) and encoding.replace("_", "-") in ("unicode-escape", "raw-unicode-escape"):
        obj = str.encode(obj)
    if not is_instance(obj, (bytes, bytearray)):
        unsupported("codecs.decode of anything but bytes")
    return bytes(obj).decode(encoding, errors)


def register(search_function: Callable[[str], Any], /) -> None:
    if not callable(search_function):
        raise TypeError("argument must be callable")
    # The standard library's own finds just the builtin codecs.
    if getattr(search_function, "__module__", None) != "encodings":
        engine.search_functions.append(search_function)


class CodecInfo(tuple[Any, ...]):
    def __new__(
        cls,
        encode: Any,
        decode: Any,
        streamreader: Any = None,
        streamwriter: Any = None,
        incrementalencoder: Any = None,
        incrementaldecoder: Any = None,
        name: str | None = None,
    ) -> Any:
        info = tuple.__new__(cls, (encode, decode, streamreader, streamwriter))
        vars(info).update(name=name, encode=encode, decode=decode, streamreader=streamreader, streamwriter=streamwriter)
        vars(info).update(incrementalencoder=incrementalencoder, incrementaldecoder=incrementaldecoder)
        return info


def lookup(encoding: Any, /) -> Any:
    if not is_instance(encoding, str):
        raise TypeError(f"lookup() argument must be str, not {type(encoding).__name__}")
    return concretize(lambda known: _info(engine._codec(known)), encoding)


_infos: dict[str, Any] = {}


def _info(codec: str) -> Any:
    def encode(input: Any, errors: Any = None) -> Any:
        return str.encode(input, codec, errors or "strict"), len(input)

    def decode(input: Any, errors: Any = None) -> Any:
        return str(input, codec, errors or "strict"), len(input)

    if codec not in _infos:
        stateful = unknown_value("the streams and incremental forms of a codec")
        name = "iso8859-1" if codec == "latin-1" else codec
        _infos[codec] = CodecInfo(encode, decode, stateful, stateful, stateful, stateful, name)
    return _infos[codec]


def _handler_name(name: Any, argument: str) -> str:
    if not is_instance(name, str):
        raise TypeError(f"{argument} must be str, not {type(name).__name__}")
    name.encode()
    if "\0" in name:
        raise ValueError("embedded null character")
    return str.__str__(name)


def register_error(errors: Any, handler: Any, /) -> None:
    name = _handler_name(errors, "register_error() argument 1")
    if not callable(handler):
        raise TypeError("handler must be callable")
    if name in _HANDLERS:
        unsupported("replacing a builtin error handler")
    registered_handlers[name] = handler


def lookup_error(name: Any, /) -> Any:
    name = _handler_name(name, "lookup_error() argument")
    if name in registered_handlers:
        return registered_handlers[name]
    if name not in _HANDLERS:
        raise LookupError(f"unknown error handler name '{name}'")
    return unknown_value("calling an error handler of a codec")


def getencoder(encoding: Any) -> Any:
    return lookup(encoding).encode


def getdecoder(encoding: Any) -> Any:
    return lookup(encoding).decode


class Codec:
    def encode(self, input: Any, errors: str = "strict") -> Any:
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> Any:
        raise NotImplementedError


class IncrementalEncoder:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors
        self.buffer = ""

    def encode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def reset(self) -> None:
        pass

    def getstate(self) -> Any:
        return 0

    def setstate(self, state: Any) -> None:
        pass


class IncrementalDecoder:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def decode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def reset(self) -> None:
        pass

    def getstate(self) -> Any:
        return (b"", 0)

    def setstate(self, state: Any) -> None:
        pass


def _feed(coder: Any, convert: Any, more: Any, final: bool) -> Any:
    """Convert what is pending, and keep the part that the codec did not use."""
    pending = coder.buffer + more
    output, used = convert(pending, coder.errors, final)
    coder.buffer = pending[used:]
    return output


class BufferedIncrementalEncoder(IncrementalEncoder):
    def _buffer_encode(self, input: Any, errors: str, final: bool) -> Any:
        raise NotImplementedError

    def encode(self, input: Any, final: bool = False) -> Any:
        return _feed(self, self._buffer_encode, input, final)

    def reset(self) -> None:
        self.buffer = ""

    def getstate(self) -> Any:
        return self.buffer or 0

    def setstate(self, state: Any) -> None:
        self.buffer = state or ""


class BufferedIncrementalDecoder(IncrementalDecoder):
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors
        self.buffer = b""

    def _buffer_decode(self, input: Any, errors: str, final: bool) -> Any:
        raise NotImplementedError

    def decode(self, input: Any, final: bool = False) -> Any:
        return _feed(self, self._buffer_decode, input, final)

    def reset(self) -> None:
        self.buffer = b""

    def getstate(self) -> Any:
        return (self.buffer, 0)

    def setstate(self, state: Any) -> None:
        self.buffer = state[0]


def _refuse_stream(self: object, *arguments: object, **keywords: object) -> None:
    unsupported("the streams of codecs")


class StreamWriter(Codec):
    __init__ = write = writelines = reset = seek = _refuse_stream


class StreamReader(Codec):
    """One that `getreader` gives decodes all of its stream at the first read. CPython's reads a little ahead."""

    charbuffertype = str
    _encoding = ""
    _is_closed = False
    reset = seek = _refuse_stream

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        if not self._encoding or errors != "strict":
            _refuse_stream(self)
        self.stream, self.errors = stream, errors
        self._lines: list[str] | None = None

    def _left(self) -> list[str]:
        """Give the lines that have not been read, the last first."""
        if self._is_closed:
            unsupported("reading from a closed `StreamReader`")
        if self._lines is None:
            note("assumption", "nothing else uses a stream once a `StreamReader` has read from it")
            try:
                self._lines = (b"" + self.stream.read()).decode(self._encoding).splitlines(True)[::-1]
            except UnicodeDecodeError:
                unsupported("a `StreamReader` on bytes that are not valid in its encoding")
        return self._lines

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> str:
        if size >= 0 or chars >= 0:
            unsupported("reading a number of characters from a `StreamReader`")
        text, self._lines = "".join(self._left()[::-1]), []
        return text

    def readline(self, size: int | None = None, keepends: bool = True) -> str:
        if size is not None:
            unsupported("reading a number of characters from a `StreamReader`")
        if not self._left():
            return ""
        line = self._left().pop()
        return line if keepends else line.splitlines()[0]

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        return self.read().splitlines(keepends)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> str:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stream.close()
        self._is_closed = True

    def __getattr__(self, name: str) -> Any:
        if name != "close":
            unsupported(f"the {name} of a `StreamReader`")
        return self.__exit__


_readers: dict[str, Any] = {}


def getreader(encoding: Any) -> Any:
    return concretize(_reader, lookup(encoding).name)


def _reader(name: str) -> Any:
    if name not in ("utf-8", "ascii", "iso8859-1", "cp1252"):
        unsupported(f"a `StreamReader` for {name}")
    if name not in _readers:
        module = "encodings." + ("latin_1" if name == "iso8859-1" else name.replace("-", "_"))
        _readers[name] = type("StreamReader", (StreamReader,), {"_encoding": name, "__module__": module})
    return _readers[name]
