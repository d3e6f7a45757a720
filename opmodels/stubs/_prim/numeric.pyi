"""Primitives on exact numbers. A `float` parameter takes no int, and only those that say so raise."""

from typing import Any

def to_float(number: float, /) -> float:
    """Convert a bool, an int or a float. Raises `OverflowError`."""

def truncate(x: float, /) -> int:
    """Round toward zero. This and the next three raise for NaN and the infinities, as `int(x)` does."""

def floor(x: float, /) -> int: ...
def ceil(x: float, /) -> int: ...
def nearest(x: float, /) -> int:
    """Round with ties to even."""

def whole_part(x: float, /) -> float:
    """Round toward zero, staying a float."""

def square_root(x: float, /) -> float: ...
def magnitude[T: (int, float)](number: T, /) -> T: ...
def is_nan(x: float, /) -> bool: ...
def is_infinite(x: float, /) -> bool: ...
def is_finite(x: float, /) -> bool: ...
def sign_bit(x: float, /) -> bool:
    """Tell whether the sign is negative, as that of `-0.0` is. Only a concrete NaN has a sign."""

def divide(x: float, y: float, /) -> float:
    """Divide as IEEE does, by zero too."""

def fmod(x: float, y: float, /) -> float: ...
def to_bits(x: float, /) -> int:
    """Return the IEEE encoding. All NaNs share one."""

def from_bits(bits: int, /) -> float: ...
def apply(name: str, /, *arguments: float) -> Any:
    """Apply a function of `irep::Function`. Solvers know only its bounds, except for `bit_length` and `bit_count`."""

def norm(coordinates: tuple[float, ...], /) -> float:
    """Return the Euclidean norm of concrete floats."""

def modular_power(base: int, exponent: int, modulus: int, /) -> int:
    """Work out `pow` of concrete ints, with an exponent of at least 0 and a modulus other than 0."""
