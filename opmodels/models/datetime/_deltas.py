"""`timedelta`, kept as one count of microseconds so that its arithmetic is linear."""

from math import modf
from typing import Any, ClassVar, Self

import _prim

from .._rounding import divide_to_even
from ._base import DAY, HOUR, MINUTE, SECOND, Ordered, class_name

MOST_DAYS = 999_999_999


class timedelta(Ordered):
    __module__ = "datetime"
    __slots__ = ("_total",)
    _total: int
    min: ClassVar["timedelta"]
    max: ClassVar["timedelta"]
    resolution: ClassVar["timedelta"]

    def __new__(
        cls,
        days: Any = 0,
        seconds: Any = 0,
        microseconds: Any = 0,
        milliseconds: Any = 0,
        minutes: Any = 0,
        hours: Any = 0,
        weeks: Any = 0,
    ) -> Self:
        # Fractions of a microsecond add up in floating point, so this order of the units shows in the result.
        parts = (
            (microseconds, 1, "microseconds"),
            (milliseconds, 1000, "milliseconds"),
            (seconds, SECOND, "seconds"),
            (minutes, MINUTE, "minutes"),
            (hours, HOUR, "hours"),
            (days, DAY, "days"),
            (weeks, 7 * DAY, "weeks"),
        )
        total = 0
        left_over = 0.0
        for amount, unit, name in parts:
            if _prim.is_instance(amount, int):
                total += amount * unit
            elif _prim.is_instance(amount, float):
                fraction, whole = modf(amount)
                total += int(whole) * unit
                fraction, whole = modf(fraction * unit)
                total += int(whole)
                left_over += fraction
            else:
                raise TypeError("unsupported type for timedelta " + name + " component: " + type(amount).__name__)
        if left_over:
            nearest = round(left_over)
            if abs(nearest - left_over) == 0.5:
                nearest = round(left_over + total % 2) - total % 2
            total += nearest
        self: Self = span(total, cls)
        return self

    @property
    def days(self) -> int:
        return self._total // DAY

    @property
    def seconds(self) -> int:
        return self._total % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._total % SECOND

    def total_seconds(self) -> float:
        return self._total / SECOND

    def _difference(self, other: Any, ordering: bool) -> Any:
        return self._total - other._total if isinstance(other, timedelta) else None

    def __hash__(self) -> int:
        return hash((self.days, self.seconds, self.microseconds))

    def __bool__(self) -> bool:
        return self._total != 0

    def __neg__(self) -> Any:
        return span(-self._total)

    def __pos__(self) -> Any:
        return span(self._total)

    def __abs__(self) -> Any:
        return span(abs(self._total))

    def __add__(self, other: object) -> Any:
        return span(self._total + other._total) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: object) -> Any:
        return span(self._total - other._total) if isinstance(other, timedelta) else NotImplemented

    def __rsub__(self, other: object) -> Any:
        return span(other._total - self._total) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: object) -> Any:
        if isinstance(other, int):
            return span(self._total * other)
        if isinstance(other, float):
            numerator, denominator = other.as_integer_ratio()
            return span(divide_to_even(self._total * numerator, denominator))
        return NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._total / other._total
        if isinstance(other, (int, float)):
            numerator, denominator = other.as_integer_ratio()
            return span(divide_to_even(self._total * denominator, numerator))
        return NotImplemented

    def __floordiv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._total // other._total
        return span(self._total // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: object) -> Any:
        return span(self._total % other._total) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: object) -> Any:
        if not isinstance(other, timedelta):
            return NotImplemented
        return self._total // other._total, span(self._total % other._total)

    def __rtruediv__(self, other: object) -> Any:
        return timedelta.__truediv__(other, self) if isinstance(other, timedelta) else NotImplemented

    def __rfloordiv__(self, other: object) -> Any:
        return timedelta.__floordiv__(other, self) if isinstance(other, timedelta) else NotImplemented

    def __rmod__(self, other: object) -> Any:
        return timedelta.__mod__(other, self) if isinstance(other, timedelta) else NotImplemented

    def __rdivmod__(self, other: object) -> Any:
        return timedelta.__divmod__(other, self) if isinstance(other, timedelta) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.days, self.seconds, self.microseconds)

    def __repr__(self) -> str:
        fields = (("days", self.days), ("seconds", self.seconds), ("microseconds", self.microseconds))
        return f"{class_name(self)}({', '.join([f'{name}={value}' for name, value in fields if value]) or '0'})"

    def __str__(self) -> str:
        seconds = self.seconds
        text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if self.microseconds:
            text += f".{self.microseconds:06}"
        if self.days:
            text = f"{self.days} {'day' if abs(self.days) == 1 else 'days'}, {text}"
        return text


def span(total: int, cls: Any = timedelta) -> Any:
    """Make the `timedelta` of so many microseconds."""
    if (total < -MOST_DAYS * DAY) | (total >= (MOST_DAYS + 1) * DAY):
        raise OverflowError(_prim.lazy(_too_long, total // DAY))
    self = _prim.new_object(cls)
    self._total = total
    return self


def _too_long(days: int) -> str:
    if not -(2**31) <= days < 2**31:
        return "Python int too large to convert to C int"
    return f"days={days}; must have magnitude <= {MOST_DAYS}"


timedelta.min = span(-MOST_DAYS * DAY)
timedelta.max = span((MOST_DAYS + 1) * DAY - 1)
timedelta.resolution = span(1)
