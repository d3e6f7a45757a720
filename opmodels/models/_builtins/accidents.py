"""Numbers that CPython picks anew on each run: addresses and the hashes of text.

A symbolic run allows any number, and the same one each time it is asked. A concrete run picks one.
"""

from typing import Any

from _prim import assume, havoc_int, identity, is_instance, is_symbolic_run, lazy, note, type_of

__all__ = ["id"]

_LOWEST_ADDRESS = 1 << 44
_ALIGNMENT = 16
_VALUES = (int, float, str, bytes, tuple, type(None), type(...), type(NotImplemented))

_object_addresses: dict[int, int] = {}
_value_addresses: list[tuple[Any, int]] = []
_addresses: list[int] = []
_text_hashes: dict[str, int] = {}


def id(value: Any, /) -> int:
    if type_of(value) is bool or type_of(value) in _VALUES:
        return _address_of_value(value)
    number = identity(value)
    if number not in _object_addresses:
        _object_addresses[number] = _new_address()
    return _object_addresses[number]


def _address_of_value(value: Any) -> int:
    for known, address in _value_addresses:
        if known is value:
            return address
    address = _new_address()
    _value_addresses.append((value, address))
    return address


def _new_address() -> int:
    if is_symbolic_run():
        address = _any_address()
        for other in _addresses:
            # Only the reuse of a dead object's address is lost, and the note says so.
            note("assumption", "objects passed to id() stay alive, so no address is reused")
            assume(address != other)
    else:
        address = _LOWEST_ADDRESS + _ALIGNMENT * len(_addresses)
    _addresses.append(address)
    return address


def _any_address() -> int:
    return _ALIGNMENT * havoc_int(1, 1 << 44)


def with_address(before: str, value: Any, after: str = ">") -> str:
    """Write a default `repr`, such as `<object object at 0x7f00>`."""
    return lazy(_write_address, before, value, after)


def _write_address(before: str, value: Any, after: str) -> str:
    if is_symbolic_run():
        address = _any_address()
    else:
        address = _LOWEST_ADDRESS + (0 if is_instance(value, _VALUES) else _ALIGNMENT * identity(value))
    return f"{before} at 0x{address:x}{after}"


def hash_text(text: str) -> int:
    if not text:
        return 0
    if not is_symbolic_run():
        return _pick_hash(text)
    if text not in _text_hashes:
        number = havoc_int(-(1 << 63), (1 << 63) - 1)
        # No hash is -1, which reports an error in C.
        assume(number != -1)
        for other in _text_hashes.values():
            # A collision has one chance in 2**64 on each run, and the note says that it is left out.
            note("assumption", "unequal strings have unequal hashes")
            assume(number != other)
        _text_hashes[text] = number
    return _text_hashes[text]


def _pick_hash(text: str) -> int:
    number = 0xCBF2_9CE4_8422_2325
    for character in text:
        number = (number ^ ord(character)) * 0x100_0000_01B3 % (1 << 64)
    number -= 1 << 63
    return -2 if number == -1 else number
