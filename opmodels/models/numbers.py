"""The numeric tower."""

from typing import Any, NoReturn

from ._abstract.basics import abstract

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _required(self: object, *arguments: object) -> NoReturn:
    raise NotImplementedError


vars(_required)["__isabstractmethod__"] = True
_required_property: Any = property(_required)


@abstract()
class Number:
    __hash__: Any = None
    _abc_known = {"int": "builtins", "float": "builtins", "complex": "builtins", "Decimal": "decimal"}


@abstract(Number)
class Complex:
    _abc_known = {"int": "builtins", "float": "builtins", "complex": "builtins"}
    real = imag = _required_property
    __complex__ = __abs__ = __neg__ = __pos__ = conjugate = _required
    __add__ = __radd__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __rpow__ = _required
    __eq__ = _required

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self: Any, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other


@abstract(Complex)
class Real:
    _abc_known = {"int": "builtins", "float": "builtins"}
    __float__ = __trunc__ = __floor__ = __ceil__ = __round__ = _required
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __lt__ = __le__ = _required
    real: Any = property(lambda self: +self)
    imag: Any = property(lambda self: 0)

    def __divmod__(self: Any, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self: Any, other: Any) -> Any:
        return other // self, other % self

    def __complex__(self: Any) -> complex:
        return complex(float(self))

    def conjugate(self: Any) -> Any:
        return +self


@abstract(Real)
class Rational:
    _abc_known = {"int": "builtins"}
    numerator = denominator = _required_property

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


@abstract(Rational)
class Integral:
    _abc_known = {"int": "builtins"}
    __int__ = __pow__ = __invert__ = __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = _required
    __and__ = __rand__ = __xor__ = __rxor__ = __or__ = __ror__ = _required
    numerator: Any = property(lambda self: +self)
    denominator: Any = property(lambda self: 1)

    def __index__(self: Any) -> int:
        return int(self)

    def __float__(self: Any) -> float:
        return float(int(self))
