"""The classes that annotate files. Their methods do nothing."""

from typing import Any

import _prim

from .generic import Generic
from .parameters import AnyStr

__name__ = "typing"

# fmt: off
_METHODS = (
    "close", "fileno", "flush", "isatty", "read", "readable", "readline", "readlines", "seek", "seekable", "tell",
    "truncate", "writable", "write", "writelines", "__enter__", "__exit__",
)
# fmt: on


def _nothing(self: object, *arguments: object, **keywords: object) -> None:
    pass


def _stream(name: str, base: Any, parameters: Any, methods: tuple[str, ...], properties: tuple[str, ...]) -> Any:
    namespace: dict[str, Any] = {"__module__": "typing", "__slots__": (), "__parameters__": parameters}
    for method in methods:
        namespace[method] = _nothing
    for attribute in properties:
        namespace[attribute] = property(_nothing)
    return _prim.new_class(type, name, (base,), namespace)


IO = _stream("IO", Generic, (AnyStr,), _METHODS, ("mode", "name", "closed"))
BinaryIO = _stream("BinaryIO", IO, (), (), ())
TextIO = _stream("TextIO", IO, (), (), ("buffer", "encoding", "errors", "line_buffering", "newlines"))
