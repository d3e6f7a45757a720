"""The exception for a wrong pattern or template."""

from typing import Any


class PatternError(Exception):
    __module__ = "re"

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is None or pos is None:
            super().__init__(msg)
            return
        newline = "\n" if isinstance(pattern, str) else b"\n"
        lines = pattern[:pos].split(newline)
        self.lineno, self.colno = len(lines), len(lines[-1]) + 1
        place = f" (line {self.lineno}, column {self.colno})" if newline in pattern else ""
        super().__init__(f"{msg} at position {pos}{place}")
