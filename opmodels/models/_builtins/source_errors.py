"""The exceptions for a module that cannot be found or compiled."""

from typing import Any

from _prim import is_instance, set_slot, to_tuple

from .support import field

__all__ = ["ImportError", "IndentationError", "ModuleNotFoundError", "SyntaxError", "TabError"]


class ImportError(Exception):
    msg = field("msg")
    name = field("name")
    path = field("path")
    name_from = field("name_from")

    def __init__(self, /, *arguments: Any, name: Any = None, path: Any = None, name_from: Any = None) -> None:
        set_slot(self, "args", arguments)
        set_slot(self, "msg", arguments[0] if len(arguments) == 1 else None)
        set_slot(self, "name", name)
        set_slot(self, "path", path)
        set_slot(self, "name_from", name_from)

    def __str__(self) -> Any:
        return self.msg if type(self.msg) is str else BaseException.__str__(self)


class ModuleNotFoundError(ImportError):
    pass


class SyntaxError(Exception):
    msg = field("msg")
    filename = field("filename")
    lineno = field("lineno")
    offset = field("offset")
    text = field("text")
    end_lineno = field("end_lineno")
    end_offset = field("end_offset")
    print_file_and_line = field("print_file_and_line")

    def __init__(self, /, *arguments: Any) -> None:
        set_slot(self, "args", arguments)
        if arguments:
            set_slot(self, "msg", arguments[0])
        if len(arguments) == 2:
            place = to_tuple(arguments[1])
            if len(place) != 4 and len(place) != 6:
                raise TypeError(f"the place of a syntax error has 4 or 6 parts, not {len(place)}")
            for name, value in zip(("filename", "lineno", "offset", "text", "end_lineno", "end_offset"), place):
                set_slot(self, name, value)

    def __str__(self) -> str:
        place = []
        if is_instance(self.filename, str):
            place.append(self.filename.rpartition("/")[2])
        if type(self.lineno) is int:
            place.append(f"line {self.lineno}")
        return f"{self.msg} ({', '.join(place)})" if place else str(self.msg)


class IndentationError(SyntaxError):
    pass


class TabError(IndentationError):
    pass
