"""`range`. The engine makes those of plain ints, and iterates over them."""

from typing import Any

from _prim import MISSING, choose, get_slot, is_instance, iterate, new_object, set_slot, to_index, type_of

from .sequences import count_of, find, from_end, is_index
from .support import read_only, to_size, type_name

__all__ = ["range"]


class range:
    __slots__ = ()
    start = read_only("_start")
    stop = read_only("_stop")
    step = read_only("_step")

    def __new__(cls, first: Any, second: Any = MISSING, step: Any = 1, /) -> Any:
        made = new_object(range)
        set_slot(made, "_start", 0 if second is MISSING else to_index(first))
        set_slot(made, "_stop", to_index(first if second is MISSING else second))
        set_slot(made, "_step", to_index(step))
        if made.step == 0:
            raise ValueError("range() arg 3 must not be zero")
        return made

    def count(self, value: Any, /) -> int:
        return int(value in self) if _is_plain_int(value) else count_of(self, value)

    def index(self, value: Any, /) -> Any:
        if _is_plain_int(value):
            if value not in self:
                raise ValueError(f"{value!r} is not in range")
            return (value - self.start) // self.step
        position = find(self, value)
        if position < 0:
            raise ValueError("sequence.index(x): x not in sequence")
        return position

    def __len__(self) -> int:
        return to_size(_size(self))

    def __bool__(self) -> bool:
        return _size(self) > 0

    def __iter__(self) -> Any:
        return iterate(self)

    def __reversed__(self) -> Any:
        start, _, step = _parts(self)
        return iterate(range(start + (_size(self) - 1) * step, start - step, -step))

    def __contains__(self, value: Any, /) -> Any:
        if not _is_plain_int(value):
            return find(self, value) >= 0
        start, stop, step = _parts(self)
        inside = choose(step > 0, (start <= value) & (value < stop), (stop < value) & (value <= start))
        return inside & ((value - start) % step == 0)

    def __getitem__(self, key: Any, /) -> Any:
        start, _, step = _parts(self)
        size = _size(self)
        if is_instance(key, slice):
            first, end, stride = key.indices(size)
            return range(start + first * step, start + end * step, stride * step)
        if not is_index(key):
            raise TypeError(f"range indices must be integers or slices, not {type_name(key)}")
        position = from_end(to_index(key), size)
        if not 0 <= position < size:
            raise IndexError("range object index out of range")
        return start + position * step

    def __eq__(self, other: Any, /) -> Any:
        return _essence(self) == _essence(other) if type_of(other) is range else NotImplemented

    def __hash__(self) -> int:
        return hash(_essence(self))

    def __repr__(self) -> str:
        start, stop, step = _parts(self)
        return f"range({start}, {stop})" if step == 1 else f"range({start}, {stop}, {step})"

    def __reduce__(self) -> Any:
        return range, _parts(self)


def range_length(start: int, stop: int, step: int) -> int:
    distance = choose(step > 0, stop - start, start - stop)
    stride = choose(step > 0, step, -step)
    return (distance + stride - 1) // stride if distance > 0 else 0


def _parts(numbers: Any) -> tuple[int, int, int]:
    return get_slot(numbers, "_start"), get_slot(numbers, "_stop"), get_slot(numbers, "_step")


def _size(numbers: Any) -> int:
    start, stop, step = _parts(numbers)
    return range_length(start, stop, step)


def _essence(numbers: Any) -> tuple[int, Any, Any]:
    """Keep only what decides the items, so that equal ranges are alike."""
    size = _size(numbers)
    return size, numbers.start if size > 0 else None, numbers.step if size > 1 else None


def _is_plain_int(value: Any) -> bool:
    return type_of(value) is int or type_of(value) is bool
