"""The exceptions of codecs."""

from typing import Any

from _prim import is_instance, lazy, set_slot, to_index

from .support import field, type_name

__all__ = ["UnicodeDecodeError", "UnicodeEncodeError", "UnicodeError", "UnicodeTranslateError"]


class UnicodeError(ValueError):
    pass


def _fields() -> tuple[Any, ...]:
    return field("encoding"), field("object"), field("start", 0), field("end", 0), field("reason")


class UnicodeEncodeError(UnicodeError):
    encoding, object, start, end, reason = _fields()

    def __init__(self, encoding: Any, text: Any, start: Any, end: Any, reason: Any, /) -> None:
        set_slot(self, "args", (encoding, text, start, end, reason))
        set_slot(self, "encoding", _text(encoding))
        _locate(self, _text(text), start, end, reason)

    def __str__(self) -> str:
        return _message(self, f"'{self.encoding}' codec can't encode")


class UnicodeDecodeError(UnicodeError):
    encoding, object, start, end, reason = _fields()

    def __init__(self, encoding: Any, data: Any, start: Any, end: Any, reason: Any, /) -> None:
        set_slot(self, "args", (encoding, data, start, end, reason))
        set_slot(self, "encoding", _text(encoding))
        if not is_instance(data, bytes) and not is_instance(data, (bytearray, memoryview)):
            raise TypeError(f"a bytes-like object is required, not '{type_name(data)}'")
        _locate(self, bytes(data), start, end, reason)

    def __str__(self) -> str:
        return _message(self, f"'{self.encoding}' codec can't decode")


class UnicodeTranslateError(UnicodeError):
    encoding, object, start, end, reason = _fields()

    def __init__(self, text: Any, start: Any, end: Any, reason: Any, /) -> None:
        set_slot(self, "args", (text, start, end, reason))
        _locate(self, _text(text), start, end, reason)

    def __str__(self) -> str:
        return _message(self, "can't translate")


def _text(argument: Any) -> Any:
    if not is_instance(argument, str):
        raise TypeError(f"argument must be str, not {type_name(argument)}")
    return argument


def _locate(error: Any, subject: Any, start: Any, end: Any, reason: Any) -> None:
    set_slot(error, "object", subject)
    set_slot(error, "start", to_index(start))
    set_slot(error, "end", to_index(end))
    set_slot(error, "reason", _text(reason))


def _message(error: Any, failure: str) -> str:
    if error.object is None:
        return ""
    return lazy(_write_message, failure, error.object, error.start, error.end, str(error.reason))


def _write_message(failure: str, subject: Any, start: int, end: int, reason: str) -> str:
    is_data = is_instance(subject, bytes)
    if end != start + 1 or not 0 <= start < len(subject):
        return f"{failure} {'bytes' if is_data else 'characters'} in position {start}-{end - 1}: {reason}"
    culprit = f"byte 0x{subject[start]:02x}" if is_data else f"character '{_escape(ord(subject[start]))}'"
    return f"{failure} {culprit} in position {start}: {reason}"


def _escape(point: int) -> str:
    if point <= 0xFF:
        return f"\\x{point:02x}"
    return f"\\u{point:04x}" if point <= 0xFFFF else f"\\U{point:08x}"
