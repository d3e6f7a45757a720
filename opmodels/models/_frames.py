"""Frames, as far as programs use them to learn who has called. Each shows its call as it was when it was asked for."""

from typing import Any

from _prim import frame_info, new_object, unsupported

from ._builtins.code_objects import code

_MOST_CALLERS = 8


class frame:
    __module__ = "builtins"

    def __init__(self, depth: int, callers: int) -> None:
        info = frame_info(depth)
        if info is None:
            unsupported("a frame of the import system or of a modelled module")
        file, name, self.f_lineno, self.f_globals, self._is_module = info
        self.f_code = new_object(code)
        self.f_code._attributes = {"co_filename": file, "co_name": name}
        if callers and frame_info(depth + 1):
            self.f_back = frame(depth + 1, callers - 1)

    def __getattr__(self, name: str) -> Any:
        if name == "f_locals" and self._is_module:
            return self.f_globals
        unsupported(f"a frame's {name}")


def at_depth(depth: int) -> frame:
    return frame(depth, _MOST_CALLERS)
