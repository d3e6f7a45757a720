"""Floating-point faults: `errstate`, NumPy's warnings, and `--overflow-check` and `--nan-check`.

A fault that only prints a warning changes nothing, so none is looked for until something would notice it.
"""

from collections.abc import Callable
from typing import Any

from _prim import fail, host, unsupported
from _prim.numeric import is_finite, is_infinite, is_nan, magnitude

from .. import warnings
from ..functools import wraps

CHECKS_OVERFLOW: bool = host.checks_overflow()
_CHECKS_NAN: bool = host.checks_nan()
_NAMES = {"divide": "divide by zero", "over": "overflow", "under": "underflow", "invalid": "invalid value"}

_modes = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}
_raises = False


def _notices_warnings() -> bool:
    return warnings._recorded is not None or any([each[0] == "error" for each in warnings._filters])


def is_watched() -> bool:
    return _raises or CHECKS_OVERFLOW or _CHECKS_NAN or _notices_warnings()


def warn(message: str, category: Any = RuntimeWarning) -> None:
    if _notices_warnings():
        warnings.warn(message, category, stacklevel=2)


def report(fault: str, happens: bool, name: str) -> None:
    mode = _modes[fault]
    if mode == "ignore" or not happens:
        return
    message = f"{_NAMES[fault]} encountered in {name}"
    if mode == "raise":
        raise FloatingPointError(message)
    if _CHECKS_NAN and fault == "invalid":
        fail(FloatingPointError(message + " (--nan-check)"))
    if CHECKS_OVERFLOW and (fault == "over" or fault == "divide"):
        fail(OverflowError(message + " (--overflow-check)"))
    warn(message)


def refuse_doubt(fault: str, may_happen: bool, what: str) -> None:
    """End a path on which the machine decides whether a fault is noticed."""
    if _modes[fault] != "ignore" and may_happen:
        unsupported(f"whether numpy signals {_NAMES[fault]} for {what}")


def check_wrapping(values: list[int], dtype: Any) -> None:
    for value in values:
        if _modes["over"] != "ignore" and not dtype._low <= value <= dtype._high:
            fail(OverflowError(f"the result does not fit {dtype.name} (--overflow-check)"))


def check_floats(name: str, rows: Any, results: list[float], dtype: Any, pole: Any, may_vanish: Any) -> None:
    """Report the faults of results, each made from a row of operands.

    `pole` tells the operands whose result is exactly infinite, and `may_vanish` those whose result can underflow.
    """
    divide = over = under = doubt = invalid = False
    least = 2.0**-126 if dtype.itemsize == 4 else 2.0**-1022
    for row, value in zip(rows, results):
        are_finite, has_nan = True, False
        for x in row:
            are_finite &= is_finite(x)
            has_nan |= is_nan(x)
        is_pole = pole is not None and pole(*row)
        divide |= are_finite & is_infinite(value) & is_pole
        over |= are_finite & is_infinite(value) & (not is_pole)
        invalid |= is_nan(value) & (not has_nan)
        if may_vanish is not None and _modes["under"] != "ignore":
            is_tiny = are_finite & may_vanish(*row) & (magnitude(value) <= least)
            under |= is_tiny & (value == 0)
            doubt |= is_tiny
    report("divide", divide, name)
    report("over", over, name)
    report("under", under, name)
    refuse_doubt("under", doubt & (not under), "a subnormal result")
    report("invalid", invalid, name)


def check_totals(name: str, operands: list[float], totals: list[float], dtype: Any, factors: int) -> None:
    """Report the faults of sums of products of `factors` operands each, as far as their results tell."""
    least, most = (2.0**-102, 2.0**127) if dtype.itemsize == 4 else (2.0**-969, 2.0**1023)
    small, large = least ** (1 / factors), (most / (len(operands) or 1)) ** (1 / factors)
    are_finite, has_infinity, has_small, has_large = True, False, False, False
    for x in operands:
        are_finite &= is_finite(x)
        has_infinity |= is_infinite(x)
        has_small |= factors > 1 and (x != 0) & (magnitude(x) < small)
        has_large |= is_finite(x) & (magnitude(x) > large)
    are_totals_finite, has_nan = True, False
    for total in totals:
        are_totals_finite &= is_finite(total)
        has_nan |= is_nan(total)
    report("over", are_finite & (not are_totals_finite), name)
    # An operand that is not finite hides from the result whether the others overflowed.
    refuse_doubt("over", has_large & (not are_finite), "large floats beside ones that are not finite")
    refuse_doubt("under", has_small, "a product of small floats")
    refuse_doubt("invalid", (has_infinity | has_large) & has_nan, "a sum or product of infinities")


def refuse_extremes(name: str, values: list[float]) -> None:
    """For a function whose steps are not followed: no fault comes of values that are far from the ends of the range."""
    if is_watched():
        is_large = is_small = False
        for x in values:
            is_large |= not magnitude(x) < 1e300
            is_small |= (x != 0) & (magnitude(x) < 1e-280)
        for fault in ("over", "invalid"):
            refuse_doubt(fault, is_large, name)
        refuse_doubt("under", is_small, name)


def geterr() -> dict[str, str]:
    return dict(_modes)


def seterr(all: Any = None, divide: Any = None, over: Any = None, under: Any = None, invalid: Any = None) -> Any:
    global _raises
    before = geterr()
    wanted = {"divide": divide, "over": over, "under": under, "invalid": invalid}
    for mode in (all, *wanted.values()):
        if mode in ("call", "log"):
            unsupported(f"numpy's error mode '{mode}'")
        if mode not in (None, "ignore", "warn", "raise", "print"):
            raise ValueError(f"invalid error mode {mode!r}")
    for fault in wanted:
        mode = wanted[fault] or all or before[fault]
        if mode == "print":
            unsupported("numpy's error mode 'print'")
        _modes[fault] = mode
    _raises = "raise" in _modes.values()
    return before


class errstate:
    __module__ = "numpy"

    def __init__(self, **modes: Any) -> None:
        if "call" in modes:
            unsupported("the argument `call` of numpy.errstate")
        for key in modes:
            if key != "all" and key not in _NAMES:
                raise TypeError(f"errstate.__init__() got an unexpected keyword argument '{key}'")
        self._wanted = modes
        self._before: Any = None

    def __enter__(self) -> None:
        if self._before is not None:
            raise TypeError("Cannot enter `np.errstate` twice.")
        self._before = seterr(**self._wanted)

    def __exit__(self, *exception: object) -> None:
        seterr(**self._before)

    def __call__(self, function: Callable[..., Any]) -> Any:
        @wraps(function)
        def inner(*arguments: Any, **keywords: Any) -> Any:
            with errstate(**self._wanted):
                return function(*arguments, **keywords)

        return inner
