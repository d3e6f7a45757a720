"""Leaves the rare operations to `_pydecimal`, the twin in Python that CPython ships, run from the installed source.

It works on the digits as text, so it only gets numbers that are the same on every input.
"""

from typing import Any

import _prim

from ...product._import import import_name, is_placeholder
from ._context import SIGNALS, Context
from ._conversion import from_tuple
from ._number import make

_SPARE_DIGITS = 12


def _library(what: str) -> Any:
    library = import_name("_pydecimal", False)
    if is_placeholder(library):
        _prim.unsupported(what + " without the source of CPython's library")
    return library


def is_known(*numbers: Any) -> bool:
    parts = [(each._negative, each._coefficient, each._exponent, each._special) for each in numbers]
    return all([_prim.is_concrete(each) for each in parts])


def _twins(what: str, context: Context, numbers: Any) -> tuple[Any, Any, list[Any]]:
    settings = context.prec, context.rounding, context.Emin, context.Emax, context.capitals, context.clamp
    if not is_known(*numbers) or not _prim.is_concrete(settings):
        _prim.unsupported(what + " of a Decimal that depends on the input")
    library = _library(what)
    return library, library.Context(*settings, [], []), [library.Decimal(each.as_tuple()) for each in numbers]


def _adopted(library: Any, twin: Any, context: Context, result: Any) -> Any:
    context._signal(*[signal for signal in SIGNALS if twin.flags[getattr(library, signal.__name__)]])
    return make(*from_tuple(result.as_tuple())) if isinstance(result, library.Decimal) else result


def apply(method: str, context: Context, *numbers: Any) -> Any:
    """Call a method of `Context`."""
    library, twin, operands = _twins(method, context, numbers)
    return _adopted(library, twin, context, getattr(twin, method)(*operands))


def power(context: Context, base: Any, exponent: Any) -> Any:
    """The twin rounds correctly, and C only almost always. So a result that is close to turning is unsupported."""
    library, twin, operands = _twins("a fractional power", context, (base, exponent))
    result = twin.power(*operands)
    if result.is_finite() and result and operands[0] != 1 and not base._special and not exponent._special:
        wider = twin.copy()
        wider.prec += _SPARE_DIGITS
        precise = wider.power(*operands)
        margin = wider.scaleb(precise, 2 - wider.prec)
        if twin.copy().plus(wider.add(precise, margin)) != twin.copy().plus(wider.subtract(precise, margin)):
            _prim.unsupported("a Decimal power that is too close to where rounding turns")
    return _adopted(library, twin, context, result)


def formatted(context: Context, number: Any, specification: str) -> str:
    library, twin, (operand,) = _twins(f"the format {specification!r}", context, (number,))
    if specification[-1] in "nN" or "\0" in specification[1:]:
        _prim.unsupported("formatting a Decimal by the locale")
    text: str = operand.__format__(specification, twin)
    return text
