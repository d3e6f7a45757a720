"""Code objects and tracebacks, as far as they do not depend on CPython's bytecode and frames."""

from typing import Any, NoReturn

from _prim import MISSING, function_info, get_slot, new_object, set_slot, unsupported

from .accidents import with_address


class code:
    __slots__ = ("_attributes",)
    _attributes: dict[str, Any]

    def __new__(cls, /, *arguments: Any) -> Any:
        unsupported("making a code object")

    def __getattr__(self, name: str, /) -> Any:
        if name not in self._attributes:
            unsupported(f"a code object's {name}")
        return self._attributes[name]


def code_of(function: Any) -> Any:
    if get_slot(function, "__code__") is MISSING:
        info = function_info(function)
        made = new_object(code)
        made._attributes = {
            "co_name": info["name"],
            "co_qualname": info["qualname"],
            "co_filename": info["file"],
            "co_argcount": len(info["positional"]),
            "co_posonlyargcount": info["positional_only"],
            "co_kwonlyargcount": len(info["keyword_only"]),
            "co_freevars": tuple(sorted(info["free_names"])),
        }
        set_slot(function, "__code__", made)
    return get_slot(function, "__code__")


class traceback:
    __slots__ = ()

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        unsupported("making a traceback")

    def __getattr__(self, name: str, /) -> NoReturn:
        unsupported("looking inside a traceback")

    def __repr__(self) -> str:
        return with_address("<traceback object", self)
