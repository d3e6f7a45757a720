"""The registry and the helpers of the pickle protocol."""

from typing import Any

from ._builtins.pickling import reduce_by_default, slot_names

__all__ = ["add_extension", "clear_extension_cache", "constructor", "pickle", "remove_extension"]

dispatch_table: dict[Any, Any] = {}
_extension_registry: dict[tuple[str, str], int] = {}
_inverted_registry: dict[int, tuple[str, str]] = {}
_extension_cache: dict[int, Any] = {}


def pickle(ob_type: Any, pickle_function: Any, constructor_ob: Any = None) -> None:
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function


def constructor(object: Any) -> None:
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle_complex(c: Any) -> Any:
    return complex, (c.real, c.imag)


dispatch_table[complex] = pickle_complex


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: Any, kwargs: Any) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: Any, base: Any, state: Any) -> Any:
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ is not object.__init__:
        base.__init__(made, state)
    return made


def _reduce_ex(self: Any, proto: int) -> Any:
    return reduce_by_default(self, proto)


def _slotnames(cls: Any) -> list[str]:
    return slot_names(cls)


def add_extension(module: str, name: str, code: Any) -> None:
    key, code = (module, name), int(code)
    if not 0 < code < 1 << 31:
        raise ValueError("code out of range")
    if _extension_registry.get(key, code) != code:
        raise ValueError(f"key {key} is already registered with code {_extension_registry[key]}")
    if _inverted_registry.get(code, key) != key:
        raise ValueError(f"code {code} is already in use for key {_inverted_registry[code]}")
    _extension_registry[key], _inverted_registry[code] = code, key


def remove_extension(module: str, name: str, code: int) -> None:
    key = (module, name)
    if _extension_registry.get(key) != code or _inverted_registry.get(code) != key:
        raise ValueError(f"key {key} is not registered with code {code}")
    del _extension_registry[key], _inverted_registry[code]
    _extension_cache.pop(code, None)


def clear_extension_cache() -> None:
    _extension_cache.clear()
