"""Contexts and the signals that they record or raise."""

from collections.abc import Callable
from typing import Any

import _prim
from _prim.threads import own

from . import _reference
from ._arithmetic import fit, fits
from ._conversion import to_text
from ._number import Decimal, required
from ._rarities import BINARY_RARITIES, UNARY_RARITIES

ROUNDINGS = (
    *("ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR"),
    *("ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_HALF_EVEN", "ROUND_05UP"),
)
LARGEST = 10**18 - 1
RANGES = {"prec": (1, LARGEST), "Emin": (-LARGEST, 0), "Emax": (0, LARGEST), "capitals": (0, 1), "clamp": (0, 1)}
SETTINGS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps")
_STORED = (*SETTINGS[:6], "_flags", "_traps")


def _signal_class(name: str, *bases: type) -> Any:
    return type(name, bases, {"__module__": "decimal"})


DecimalException = _signal_class("DecimalException", ArithmeticError)
Clamped = _signal_class("Clamped", DecimalException)
Inexact = _signal_class("Inexact", DecimalException)
Rounded = _signal_class("Rounded", DecimalException)
Subnormal = _signal_class("Subnormal", DecimalException)
Overflow = _signal_class("Overflow", Inexact, Rounded)
Underflow = _signal_class("Underflow", Inexact, Rounded, Subnormal)
FloatOperation = _signal_class("FloatOperation", DecimalException, TypeError)
DivisionByZero = _signal_class("DivisionByZero", DecimalException, ZeroDivisionError)
InvalidOperation = _signal_class("InvalidOperation", DecimalException)
ConversionSyntax = _signal_class("ConversionSyntax", InvalidOperation)
DivisionImpossible = _signal_class("DivisionImpossible", InvalidOperation)
DivisionUndefined = _signal_class("DivisionUndefined", InvalidOperation, ZeroDivisionError)
InvalidContext = _signal_class("InvalidContext", InvalidOperation)
SIGNALS = (InvalidOperation, FloatOperation, DivisionByZero, Overflow, Underflow, Subnormal, Inexact, Rounded, Clamped)
LISTED_SIGNALS = (
    Clamped,
    InvalidOperation,
    DivisionByZero,
    Inexact,
    FloatOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
)


def check_rounding(rounding: Any) -> str:
    if not isinstance(rounding, str) or rounding not in ROUNDINGS:
        raise TypeError("valid values for rounding are: " + ", ".join(ROUNDINGS))
    return rounding


def _signal_table(signals: Any) -> dict[type, bool]:
    if _prim.get_slot(signals, "signals") is not _prim.MISSING:
        signals = signals.copy()
    if isinstance(signals, dict) and len(signals) == len(SIGNALS):
        return {signal: bool(signals[signal]) for signal in SIGNALS}
    if not isinstance(signals, (list, dict)):
        raise TypeError("argument must be a signal dict")
    if isinstance(signals, dict) or not all(signal in SIGNALS for signal in signals):
        raise KeyError("invalid signal dict" if isinstance(signals, dict) else "valid values for signals are: ...")
    return {signal: signal in signals for signal in SIGNALS}


def _signal_view(name: str) -> Any:
    """Make the attribute that shows a table of signals. Assigning to it changes that table."""

    def read(context: Any) -> Any:
        if _prim.get_slot(context, "view of " + name) is _prim.MISSING:
            view = _prim.load_model("decimal._signal_dicts").view_of(_prim.get_slot(context, "_" + name))
            _prim.set_slot(context, "view of " + name, view)
        return _prim.get_slot(context, "view of " + name)

    return property(read, lambda context, signals: _prim.get_slot(context, "_" + name).update(_signal_table(signals)))


class Context:
    __module__ = "decimal"
    __slots__ = _STORED
    prec: int
    rounding: str
    Emin: int
    Emax: int
    capitals: int
    clamp: int
    _flags: dict[type, bool]
    _traps: dict[type, bool]
    flags, traps = _signal_view("flags"), _signal_view("traps")

    def __new__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        self = _prim.new_object(cls)
        for name in _STORED:
            value = getattr(DefaultContext, name)
            _prim.set_slot(self, name, value.copy() if type(value) is dict else value)
        return self

    def __init__(
        self,
        prec: Any = None,
        rounding: Any = None,
        Emin: Any = None,
        Emax: Any = None,
        capitals: Any = None,
        clamp: Any = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        for name, value in zip(SETTINGS, (prec, rounding, Emin, Emax, capitals, clamp, flags, traps)):
            if value is not None:
                self._set(name, value)

    def _set(self, name: str, value: Any) -> None:
        if name in RANGES:
            if not isinstance(value, int):
                raise TypeError("an integer is required")
            if not RANGES[name][0] <= value <= RANGES[name][1]:
                raise (ValueError if -(2**63) <= value < 2**63 else OverflowError)(name + " is out of range")
            value = int(value)
        elif name == "rounding":
            check_rounding(value)
        object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if (name == "flags" or name == "traps") and isinstance(value, list):
            raise TypeError("argument must be a signal dict")
        self._set(name, value)

    def _signal(self, *signals: Any, condition: Any = None) -> None:
        """Raise the flags, and then the first of the signals that is trapped."""
        for signal in signals:
            self._flags[signal] = True
        for signal in signals:
            if self._traps[signal]:
                raise signal([condition] if condition else [each for each in signals if self._traps[each]])

    def copy(self) -> "Context":
        return Context(*[getattr(self, name) for name in _STORED])

    __copy__ = copy

    def clear_flags(self) -> None:
        self._flags.update(_signal_table([]))

    def clear_traps(self) -> None:
        self._traps.update(_signal_table([]))

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def Etop(self) -> int:
        return self.Emax - self.prec + 1

    def create_decimal(self, num: Any = "0", /) -> Any:
        if isinstance(num, str) and (num != num.strip() or "_" in num):
            self._signal(InvalidOperation, condition=ConversionSyntax)
            return Decimal("NaN")
        return self._rounded(Decimal(num, self))

    def create_decimal_from_float(self, f: Any, /) -> Any:
        return self._rounded(Decimal.from_float(f))

    def _rounded(self, number: Any) -> Any:
        if number.is_nan() and number._coefficient and not fits(number._coefficient, self.prec - self.clamp):
            self._signal(InvalidOperation, condition=ConversionSyntax)
            return Decimal("NaN")
        return number if number._special else fit(self, number._negative, number._coefficient, number._exponent)

    def __repr__(self) -> str:
        shown = [f"{name}={getattr(self, name)}" for name in SETTINGS[:6]]
        for name in SETTINGS[6:]:
            raised = [signal.__name__ for signal in LISTED_SIGNALS if getattr(self, "_" + name)[signal]]
            shown.append(f"{name}=[{', '.join(raised)}]")
        return f"Context({', '.join(shown)})"

    def __reduce__(self) -> Any:
        tables = [[signal for signal in SIGNALS if table[signal]] for table in (self._flags, self._traps)]
        return type(self), (*[getattr(self, name) for name in SETTINGS[:6]], *tables)

    def __delattr__(self, name: str) -> None:
        raise AttributeError("context attributes cannot be deleted")

    def _rounding_by(self, rounding: str) -> "Context":
        """Give a context that rounds in another way, and shares this one's flags."""
        other = self.copy()
        other.rounding = rounding
        object.__setattr__(other, "_flags", self._flags)
        return other

    def power(self, /, a: Any, b: Any, modulo: Any = None) -> Any:
        if modulo is None:
            return required(a)._power(required(b), context=self)
        return _reference.apply("power", self, required(a), required(b), required(modulo))

    def canonical(self, number: Any, /) -> Any:
        if not isinstance(number, Decimal):
            raise TypeError("argument must be a Decimal")
        return number

    def is_canonical(self, number: Any, /) -> bool:
        return self.canonical(number) is number

    def copy_decimal(self, number: Any, /) -> Any:
        return required(number)

    def radix(self) -> Any:
        return Decimal(10)

    def to_sci_string(self, number: Any, /) -> str:
        return to_text(required(number), self)


_BINARY = "add subtract multiply divide divide_int remainder divmod compare max min quantize scaleb copy_sign".split()
_BINARY += ["same_quantum", *BINARY_RARITIES]


def _delegate(method: str, takes_context: bool) -> Callable[..., Any]:
    count = 2 if method == "fma" else int(method.removeprefix("_") in _BINARY)

    def operation(self: Context, first: Any, /, *others: Any) -> Any:
        if len(others) != count:
            raise TypeError(f"function takes exactly {count + 1} arguments ({len(others) + 1} given)")
        bound = _prim.bind(_prim.lookup(Decimal, method), required(first))
        operands = [required(other) for other in others]
        return bound(*operands, context=self) if takes_context else bound(*operands)

    return operation


for _name in "add subtract multiply divide divide_int remainder divmod plus minus abs".split():
    setattr(Context, _name, _delegate("_" + _name, True))
for _name in "compare max min normalize quantize scaleb sqrt to_integral to_integral_exact to_integral_value".split():
    setattr(Context, _name, _delegate(_name, True))
for _name in "copy_abs copy_negate copy_sign is_finite is_infinite is_nan is_qnan is_signed is_snan is_zero".split():
    setattr(Context, _name, _delegate(_name, False))
for _name in ("fma", "same_quantum", *UNARY_RARITIES, *BINARY_RARITIES):
    setattr(Context, _name, _delegate(_name, True))

DefaultContext = _prim.new_object(Context)
DefaultContext._flags, DefaultContext._traps = {}, {}
DefaultContext.__init__(28, "ROUND_HALF_EVEN", -999999, 999999, 1, 0, [], [InvalidOperation, DivisionByZero, Overflow])
BasicContext = Context(9, "ROUND_HALF_UP", traps=[InvalidOperation, DivisionByZero, Overflow, Underflow, Clamped])
ExtendedContext = Context(9, traps=[])
_current: Context | None = None


def _of_thread() -> Any:
    own().worker()
    return own().kept("decimal", lambda: [Context(flags=[])])


def getcontext() -> Context:
    global _current
    if own() is not None:
        context: Context = _of_thread()[0]
        return context
    if _current is None:
        _current = Context(flags=[])
    return _current


def context_or_current(context: Any) -> Context:
    if context is not None and not isinstance(context, Context):
        raise TypeError("optional argument must be a context")
    return context or getcontext()


def setcontext(context: Any, /) -> None:
    global _current
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context is DefaultContext or context is BasicContext or context is ExtendedContext:
        context = context.copy()
        context.clear_flags()
    if own() is None:
        _current = context
    else:
        _of_thread()[0] = context


class ContextManager:
    def __init__(self, local: Context) -> None:
        self._outer = getcontext()
        self._local = local

    def __enter__(self) -> Context:
        setcontext(self._local)
        return self._local

    def __exit__(self, *exception: object) -> None:
        setcontext(self._outer)


def localcontext(ctx: Any = None, **settings: Any) -> ContextManager:
    local = context_or_current(ctx).copy()
    for name, value in settings.items():
        if name not in SETTINGS:
            raise TypeError(f"this function got an unexpected keyword argument '{name}'")
        if value is not None:
            local._set(name, value)
    return ContextManager(local)
