"""In-memory streams. Those on files are in `_streams`."""

from typing import Any, Self

import _prim

from ._lazy import find
from ._unmodelled import block, blocked_class, leave_out

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
DEFAULT_BUFFER_SIZE = 8192


class UnsupportedOperation(OSError, ValueError):
    pass


def _refuse(name: str) -> Any:
    def method(self: object, *arguments: object) -> Any:
        raise UnsupportedOperation(name)

    return method


def _size(size: Any) -> int:
    """Read an optional size, where a negative one means no limit."""
    size = -1 if size is None else _prim.to_index(size)
    if not -(2**63) <= size < 2**63:
        raise OverflowError("cannot fit 'int' into an index-sized integer")
    return int(size)


class IOBase:
    _is_closed = False
    seek, truncate, fileno = _refuse("seek"), _refuse("truncate"), _refuse("fileno")

    @property
    def closed(self) -> bool:
        return self._is_closed

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def close(self) -> None:
        try:
            if not self._is_closed:
                self.flush()
        finally:
            self._is_closed = True

    def flush(self) -> None:
        self._check_open()

    def isatty(self) -> bool:
        self._check_open()
        return False

    def readable(self) -> bool:
        return False

    writable = seekable = readable

    def tell(self) -> Any:
        return self.seek(0, SEEK_CUR)

    def __enter__(self) -> Self:
        self._check_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    __iter__ = __enter__

    def readline(self, size: Any = -1, /) -> Any:
        _prim.unsupported("readline of a stream that does not define it")

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def readlines(self, hint: Any = -1, /) -> list[Any]:
        hint = _size(hint)
        lines = []
        total = 0
        for line in self:
            lines.append(line)
            total += len(line)
            # BytesIO stops on reaching the hint, and the other streams on passing it.
            if 0 < hint < total + isinstance(self, BytesIO):
                break
        return lines

    def writelines(self: Any, lines: Any, /) -> None:
        self._check_open()
        for line in lines:
            self.write(line)


class RawIOBase(IOBase):
    pass


class BufferedIOBase(IOBase):
    read, read1, write, detach = _refuse("read"), _refuse("read1"), _refuse("write"), _refuse("detach")


class TextIOBase(IOBase):
    encoding = errors = newlines = None
    read, readline, write, detach = _refuse("read"), _refuse("readline"), _refuse("write"), _refuse("detach")


class _Memory(IOBase):
    """A text and a position in it. Appending, the usual case, keeps the text a plain concatenation."""

    _contents: Any
    _position = 0
    _padding: Any

    def readable(self) -> bool:
        self._check_open()
        return True

    writable = seekable = readable

    def getvalue(self) -> Any:
        self._check_open()
        return self._contents

    def tell(self) -> int:
        self._check_open()
        return self._position

    def read(self, size: Any = -1, /) -> Any:
        size = _size(size)
        rest = self.getvalue()[self._position :]
        taken = rest if size < 0 else rest[:size]
        self._position += len(taken)
        return taken

    def _line_length(self, rest: Any) -> int:
        return int(rest.find(b"\n") + 1)

    def readline(self, size: Any = -1, /) -> Any:
        size = _size(size)
        rest = self.getvalue()[self._position :]
        if size >= 0:
            rest = rest[:size]
        return _Memory.read(self, self._line_length(rest) or len(rest))

    def _store(self, text: Any) -> None:
        contents, position = self.getvalue(), self._position
        if position == len(contents):
            self._contents = contents + text
        elif text:
            self._contents = (
                contents[:position].ljust(position, self._padding) + text + contents[position + len(text) :]
            )
        self._position += len(text)

    def truncate(self, size: Any = None, /) -> int:
        size = self._position if size is None else _size(size)
        self._check_open()
        if size < 0:
            raise ValueError(f"negative size value {size}")
        self._contents = self._contents[:size]
        return int(size)

    def _origin(self, whence: int) -> int:
        self._check_open()
        if not SEEK_SET <= whence <= SEEK_END:
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        return (0, self._position, len(self._contents))[whence]


class BytesIO(_Memory, BufferedIOBase):
    __module__ = "_io"
    _contents = b""
    _padding = b"\0"
    _shared: bytearray | None = None
    """The contents, from `getbuffer` until the next change."""

    def __init__(self, initial_bytes: Any = None) -> None:
        self._unshare()
        self._contents = b"" if initial_bytes is None else _as_bytes(initial_bytes)
        self._position = 0

    read1 = _Memory.read

    def getbuffer(self) -> memoryview:
        if self._shared is None:
            self._shared = bytearray(self.getvalue())
        return memoryview(self._shared)

    def getvalue(self) -> Any:
        self._check_open()
        return self._contents if self._shared is None else bytes(self._shared)

    def _unshare(self) -> None:
        if self._shared is not None:
            # CPython refuses while a view is alive, and when one dies is not modelled.
            if _prim.get_slot(self._shared, "bytearray views", 0):
                _prim.unsupported("changing a BytesIO that has an unreleased memoryview")
            self._contents, self._shared = bytes(self._shared), None

    def truncate(self, size: Any = None, /) -> int:
        self._unshare()
        return _Memory.truncate(self, size)

    def close(self) -> None:
        self._unshare()
        _Memory.close(self)

    def write(self, data: Any, /) -> int:
        self._check_open()
        data = _as_bytes(data)
        self._unshare()
        self._store(data)
        return len(data)

    def readinto(self, buffer: Any, /) -> int:
        if not isinstance(buffer, bytearray):
            _prim.unsupported("readinto with anything but a bytearray")
        data = _Memory.read(self, len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, pos: Any, whence: Any = SEEK_SET, /) -> int:
        pos = _size(_prim.to_index(pos))
        origin = self._origin(_prim.to_index(whence))
        if pos < 0 and whence == SEEK_SET:
            raise ValueError(f"negative seek value {pos}")
        self._position = max(0, _size(origin + pos))
        return self._position


def _as_bytes(data: Any) -> bytes:
    if isinstance(data, bytes):
        return bytes(_prim.exact(data))
    if not hasattr(type(data), "__buffer__") and not isinstance(data, (bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return bytes(memoryview(data))


class StringIO(_Memory, TextIOBase):
    __module__ = "_io"
    _contents = ""
    _padding = "\0"
    _newline: str | None = "\n"
    line_buffering = False

    def __init__(self, initial_value: Any = "", newline: Any = "\n") -> None:
        if newline is not None and not isinstance(newline, str):
            raise TypeError("newline must be str or None, not " + type(newline).__name__)
        if newline not in (None, "", "\n", "\r", "\r\n"):
            raise ValueError(f"illegal newline value: {newline!r}")
        if initial_value is not None and not isinstance(initial_value, str):
            raise TypeError("initial_value must be str or None, not " + type(initial_value).__name__)
        self._newline = newline
        self._contents = self._translated(initial_value or "")
        self._position = 0

    @property
    def newlines(self) -> None:
        if not self._newline:
            _prim.unsupported("the kinds of newline that a stream has seen")

    def _translated(self, text: str) -> str:
        text = _prim.exact(text)
        if self._newline is None:
            return text.replace("\r\n", "\n").replace("\r", "\n")
        return text if self._newline in ("", "\n") else text.replace("\n", self._newline)

    def _line_length(self, rest: Any) -> int:
        if self._newline == "":
            end = rest.replace("\r", "\n").find("\n")
            return 0 if end < 0 else int(end + 1 + (rest[end : end + 2] == "\r\n"))
        newline = self._newline or "\n"
        end = rest.find(newline)
        return 0 if end < 0 else int(end + len(newline))

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        self._store(self._translated(text))
        return len(text)

    def flush(self) -> None:
        """Unlike other streams, this one flushes even when closed."""

    def seek(self, pos: Any, whence: Any = SEEK_SET, /) -> int:
        pos = _size(_prim.to_index(pos))
        origin = self._origin(_prim.to_index(whence))
        if pos < 0 and whence == SEEK_SET:
            raise ValueError(f"Negative seek position {pos}")
        if pos and whence != SEEK_SET:
            raise OSError("Can't do nonzero cur-relative seeks")
        self._position = origin + pos
        return self._position


leave_out(RawIOBase, "read readall readinto write")
leave_out(BufferedIOBase, "readinto readinto1")
FileIO = blocked_class("io.FileIO")
block("io", "open_code")


def text_encoding(encoding: Any, stacklevel: int = 2, /) -> Any:
    return "locale" if encoding is None else encoding


def __getattr__(name: str) -> Any:
    if name in ("open", "BlockingIOError"):
        return _prim.load_builtin(name)
    return find("io", {"_streams": ("BufferedRandom", "BufferedReader", "BufferedWriter", "TextIOWrapper")}, name)
