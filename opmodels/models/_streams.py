"""`open`, and the streams that it gives. The files behind them are those of `product/_world/files.py`."""

from os import fspath
from typing import Any

from _prim import blocked, is_instance, new_object, note, to_index, unsupported

from ..product._world import files, unless_handled
from . import codecs
from ._unmodelled import leave_out
from .io import SEEK_END, BufferedIOBase, BytesIO, TextIOBase, UnsupportedOperation, _as_bytes, _Memory, _size

__name__ = "_io"


class _Buffered(_Memory, BufferedIOBase):
    _padding = b"\0"
    _entry: files.Entry
    _is_dirty = False
    name: Any
    mode: str

    def __init__(self, raw: Any, buffer_size: int = 8192) -> None:
        unsupported("buffering a raw stream")

    @property
    def _contents(self) -> bytes:
        if self._entry.writers > self._is_dirty:
            unsupported("using a file to which another stream has written without flushing")
        return self._entry.data

    @_contents.setter
    def _contents(self, data: bytes) -> None:
        files.replace(self._entry, files.FILE, data)

    def readable(self) -> bool:
        self._check_open()
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        self._check_open()
        return self.mode != "rb"

    def _check(self, is_allowed: bool, action: str) -> None:
        if not is_allowed:
            raise UnsupportedOperation(action)

    def read(self, size: Any = -1, /) -> Any:
        self._check(self.readable(), "read")
        if _size(size) < -1:
            raise ValueError("read length must be non-negative or -1")
        return _Memory.read(self, size)

    def readline(self, size: Any = -1, /) -> Any:
        self._check(self.readable(), "read")
        return _Memory.readline(self, size)

    def readinto(self, buffer: Any, /) -> int:
        self._check(self.readable(), "read")
        return BytesIO.readinto(self, buffer)  # type: ignore[arg-type]

    def write(self, data: Any, /) -> int:
        data = _as_bytes(data)
        self._check(self.writable(), "write")
        if "a" in self.mode:
            self._position = len(self._contents)
        self._store(data)
        self._entry.writers += not self._is_dirty
        self._is_dirty = True
        return len(data)

    def flush(self) -> None:
        self._check_open()
        self._entry.writers -= self._is_dirty
        self._is_dirty = False

    def truncate(self, size: Any = None, /) -> int:
        self._check(self.writable(), "truncate")
        size = self._position if size is None else to_index(size)
        if size < 0:
            raise OSError(22, "Invalid argument")
        self._contents = self._contents[:size].ljust(size, b"\0")
        return int(size)

    def seek(self, target: Any, whence: Any = 0, /) -> int:
        position = self._origin(to_index(whence)) + to_index(target)
        if position < 0:
            raise OSError(22, "Invalid argument")
        self._position = position
        return position

    def fileno(self) -> int:
        blocked("using a file descriptor")


class BufferedReader(_Buffered):
    pass


class BufferedWriter(_Buffered):
    pass


class BufferedRandom(_Buffered):
    pass


class TextIOWrapper(TextIOBase):
    """The first read decodes all that is left, as CPython's does of up to 8 KiB."""

    _text: str | None = None
    _at = 0
    encoding: Any
    errors: Any

    def __init__(
        self,
        buffer: Any,
        encoding: Any = None,
        errors: Any = None,
        newline: Any = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        for name, value in (("encoding", encoding), ("errors", errors), ("newline", newline)):
            if value is not None and not is_instance(value, str):
                raise TypeError(f"TextIOWrapper() argument '{name}' must be str or None, not {type(value).__name__}")
        if newline not in (None, "", "\n", "\r", "\r\n"):
            raise ValueError(f"illegal newline value: {newline}")
        if encoding is None or encoding == "locale":
            note("assumption", "the encoding of the locale is UTF-8")
            encoding = "UTF-8"
        self._codec = codecs.lookup(encoding).name
        self.buffer = buffer
        self.encoding = encoding
        self.errors = errors or "strict"
        self.line_buffering = bool(line_buffering)
        self.write_through = bool(write_through)
        self._newline = newline
        self._unflushed = b""
        self._is_readable, self._is_writable = buffer.readable(), buffer.writable()

    name = property(lambda self: self.buffer.name)
    closed = property(lambda self: self.buffer.closed)
    newlines: Any = property(lambda self: unsupported("the kinds of newline that a stream has seen"))

    def _ask(self, method: str) -> Any:
        return getattr(self.buffer, method)()

    def readable(self) -> Any:
        return self._ask("readable")

    def writable(self) -> Any:
        return self._ask("writable")

    def seekable(self) -> Any:
        return self._ask("seekable")

    def isatty(self) -> Any:
        return self._ask("isatty")

    def fileno(self) -> Any:
        return self._ask("fileno")

    def _decoded(self) -> str:
        self._check_open()
        if not self._is_readable:
            raise UnsupportedOperation("not readable")
        if self._text is None:
            self._hand_over()
            try:
                text = self.buffer.read().decode(self._codec, self.errors)
            except UnicodeDecodeError as error:
                is_input = is_instance(self.buffer, _Buffered) and self.buffer._entry.is_input
                raise unless_handled(error) if is_input else error
            self._text = (
                text.replace("\r\n", "\n").replace("\r", "\n") if self._newline is None and "\r" in text else text
            )
        return self._text

    def read(self, size: Any = -1, /) -> str:
        size, text = _size(size), self._decoded()
        taken = text[self._at :] if size < 0 else text[self._at : self._at + size]
        self._at += len(taken)
        return taken

    def readline(self, size: Any = -1, /) -> str:
        size, text, newline = _size(to_index(size)), self._decoded(), self._newline or "\n"
        end = (text.replace("\r", "\n") if self._newline == "" else text).find(newline, self._at)
        if end < 0:
            end = len(text)
        else:
            end += len(newline) + (self._newline == "" and text[end : end + 2] == "\r\n")
        return TextIOWrapper.read(self, end - self._at if size < 0 else min(size, end - self._at))

    def write(self, text: Any, /) -> int:
        if not is_instance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._check_open()
        if not self._is_writable:
            raise UnsupportedOperation("not writable")
        if self._codec in ("utf-16", "utf-32", "utf-8-sig") or (self._text is not None and self._at < len(self._text)):
            unsupported("writing text with a byte order mark, or in the middle of what has been read")
        written = text.replace("\n", self._newline) if self._newline in ("\r", "\r\n") else text
        self._text, self._at = None, 0
        self._unflushed += written.encode(self._codec, self.errors)
        if self.write_through or is_instance(self.buffer, _Buffered) or len(self._unflushed) >= 8192:
            self._hand_over()
        if self.line_buffering and ("\n" in text or "\r" in text):
            self.flush()
        return len(text)

    def _hand_over(self) -> None:
        if self._unflushed:
            data, self._unflushed = self._unflushed, b""
            self.buffer.write(data)

    def flush(self) -> None:
        self._check_open()
        self._hand_over()
        self.buffer.flush()

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self.buffer.close()

    def seek(self, cookie: Any, whence: Any = 0, /) -> Any:
        self.flush()
        if cookie != 0 or whence not in (0, SEEK_END):
            unsupported("seeking in a text stream, but to its start or its end")
        self._text, self._at = None, 0
        return self.buffer.seek(0, whence)

    def tell(self) -> Any:
        self.flush()
        if self._text is not None:
            unsupported("the position of a text stream that has been read")
        return self.buffer.tell()

    def truncate(self, pos: Any = None, /) -> Any:
        return self.buffer.truncate(self.tell() if pos is None else pos)


def open(
    file: Any,
    mode: Any = "r",
    buffering: Any = -1,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
    closefd: bool = True,
    opener: Any = None,
) -> Any:
    if not is_instance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    if is_instance(file, int) or opener is not None:
        blocked("using a file descriptor")
    path = fspath(file)
    action = _action(mode, (encoding, errors, newline))
    if to_index(buffering) == 0:
        unsupported("a file that is not buffered")
    if not closefd:
        raise ValueError("Cannot use closefd=False with file name")
    if action == "r":
        entry = files.for_reading(path)
    if action == "x" and (entry := files.entry_of(files.key_of(path))).kind != files.MISSING_FILE:
        raise files.exists_error(entry, path)
    if action != "r" or "+" in mode:
        entry = files.for_changing(path)
        if entry.kind == files.FOLDER:
            raise files.error(files.FOLDER, path, False)
        if action == "w" or entry.kind == files.MISSING_FILE:
            files.replace(entry, files.FILE)
    stream = stream_on(entry, path, action + "b" + "+" * ("+" in mode))
    if "b" in mode:
        return stream
    text: Any = TextIOWrapper(stream, encoding, errors, newline, buffering == 1)
    text.mode = mode
    return text


def stream_on(entry: files.Entry, name: Any, mode: str) -> Any:
    stream = new_object(BufferedRandom if "+" in mode else BufferedReader if mode == "rb" else BufferedWriter)
    stream._entry, stream.name, stream.mode = entry, name, "rb+" if mode == "wb+" else mode
    stream._position = len(entry.data) if "a" in mode else 0
    return stream


def _action(mode: str, options: tuple[Any, ...]) -> str:
    if mode.strip("rwxabt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    actions = [letter for letter in "rwxa" if letter in mode]
    if len(actions) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" in mode and "t" in mode:
        raise ValueError("can't have text and binary mode at once")
    if "b" in mode and options != (None, None, None):
        raise ValueError("binary mode doesn't take an encoding, errors or newline argument")
    return actions[0]


leave_out(_Buffered, "detach peek read1 readinto1")
leave_out(TextIOWrapper, "detach reconfigure")
