"""The base of the library's iterators."""

from typing import Any

import _prim


class Stepper:
    """A subclass sets itself up in `_start`, which runs from `__new__` as in CPython, and defines `__step__`."""

    _start: Any

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = _prim.new_object(cls)
        if (
            keywords
            and _prim.lookup(cls, "__init__") is not _prim.lookup(object, "__init__")
            and _takes_no_keywords(self)
        ):
            keywords = {}
        self._start(*arguments, **keywords)
        return self

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return _prim.advance(self)


def _takes_no_keywords(iterator: Stepper) -> bool:
    """Such an iterator leaves keywords to the `__init__` of a subclass."""
    info = _prim.function_info(_prim.lookup(type(iterator), "_start"))
    return len(info["positional"]) == max(info["positional_only"], 1) and not info["keyword_only"]
