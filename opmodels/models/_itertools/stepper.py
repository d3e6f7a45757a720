"""The base of the library's iterators."""

from typing import Any

import _prim


class Stepper:
    """A subclass sets itself up in `_start`, which runs from `__new__` as in CPython, and defines `__step__`."""

    _start: Any

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = _prim.new_object(cls)
        self._start(*arguments, **keywords)
        return self

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return _prim.advance(self)
