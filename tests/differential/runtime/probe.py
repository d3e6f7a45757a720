"""Draws a function's arguments and flattens its result into observed scalars.

The same file runs as a model on the engine, and on CPython over a stand-in for `_prim`.
"""

from collections.abc import Callable
from typing import Any

import _prim

SCALAR, NONE, STR, BYTES, TUPLE, LIST, DICT, SET, NAMED, END = range(10)


def run(function: Callable[..., Any], domains: tuple[Any, ...], messages: bool) -> None:
    arguments = [draw(domain) for domain in domains]
    if not messages:
        observe(function(*arguments))
        return
    try:
        observe(function(*arguments))
    except Exception as error:
        observe(str(error))
        raise


def draw(domain: tuple[Any, ...]) -> Any:
    """Draw from a domain of `domains.py`, whose `sample` lists the scalars in this order."""
    kind = domain[0]
    if kind == "constant":
        return domain[1]
    if kind == "bool":
        return _prim.draw_bool()
    if kind == "int":
        return _prim.draw_int(domain[1], domain[2])
    if kind == "float":
        return _prim.draw_float()
    if kind == "str":
        return _prim.draw_str(domain[1])
    if kind == "bytes":
        return _prim.draw_bytes(domain[1])
    if kind == "list":
        return _prim.build_list(_prim.draw_int(0, domain[2]), lambda _: draw(domain[1]))
    if kind == "tuple":
        return tuple([draw(part) for part in domain[1]])
    if kind == "union":
        chosen = _prim.draw_int(0, len(domain[1]) - 1)
        for index, alternative in enumerate(domain[1][:-1]):
            if chosen == index:
                return draw(alternative)
        return draw(domain[1][-1])
    if kind == "either":
        first, second = draw(domain[1]), draw(domain[2])
        return first if _prim.draw_bool() else second
    return convert(domain[1], draw(domain[2]))


def convert(name: str, value: Any) -> Any:
    if name == "complex":
        return complex(value[0], value[1])
    if name == "bytearray":
        return bytearray(value)
    return {"tuple": tuple, "dict": dict, "set": set, "frozenset": frozenset}[name](value)


def observe(value: object) -> None:
    _prim.each(flatten, value)


def flatten(value: Any) -> None:
    kind = type(value)
    if kind is int or kind is bool or kind is float:
        _prim.observe(SCALAR)
        _prim.observe(value)
    elif value is None:
        _prim.observe(NONE)
    elif kind is str or kind is bytes:
        _prim.observe(STR if kind is str else BYTES)
        _prim.observe(len(value))
        for item in value:
            _prim.observe(ord(item) if kind is str else item)
    elif kind is tuple or kind is list or kind is set:
        flatten_items(TUPLE if kind is tuple else LIST if kind is list else SET, value)
    elif kind is dict:
        flatten_items(DICT, value.items())
    else:
        flatten_items(NAMED, (kind.__name__, *parts_of(value, kind.__name__)))


def flatten_items(tag: int, items: Any) -> None:
    _prim.observe(tag)
    for item in items:
        observe(item)
    _prim.observe(END)


def parts_of(value: Any, name: str) -> tuple[Any, ...]:
    if isinstance(value, type):
        return (value.__name__,)
    if isinstance(value, BaseException):
        return value.args
    if name == "frozenset":
        return (set(value),)
    if name == "bytearray":
        return (bytes(value),)
    if name == "complex":
        return value.real, value.imag
    if name == "range" or name == "slice":
        return value.start, value.stop, value.step
    shows_address = name == "generator" or type(value).__repr__ is object.__repr__
    return () if shows_address else (repr(value),)
