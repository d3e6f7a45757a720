"""`slice`."""

from typing import Any

from _prim import MISSING, choose, get_slot, lookup, new_object, set_slot, to_index, type_of

from .hashing import finish_mixing, mix_hashes
from .support import read_only

__all__ = ["slice"]


class slice:
    __slots__ = ()
    start = read_only("_start")
    stop = read_only("_stop")
    step = read_only("_step")

    def __new__(cls, first: Any, second: Any = MISSING, step: Any = None, /) -> Any:
        made = new_object(slice)
        set_slot(made, "_start", None if second is MISSING else first)
        set_slot(made, "_stop", first if second is MISSING else second)
        set_slot(made, "_step", step)
        return made

    def indices(self, length: Any, /) -> tuple[int, int, int]:
        size = to_index(length)
        if size < 0:
            raise ValueError("length should not be negative")
        start, stop, step = _parts(self)
        step = 1 if step is None else slice_bound(step)
        if step == 0:
            raise ValueError("slice step cannot be zero")
        backwards = step < 0
        lowest, highest = choose(backwards, -1, 0), choose(backwards, size - 1, size)
        start = choose(backwards, highest, lowest) if start is None else _clamp(start, size, lowest, highest)
        stop = choose(backwards, lowest, highest) if stop is None else _clamp(stop, size, lowest, highest)
        return start, stop, step

    def __eq__(self, other: Any, /) -> Any:
        return _parts(self) == _parts(other) if type_of(other) is slice else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return _parts(self) < _parts(other) if type_of(other) is slice else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return _parts(self) <= _parts(other) if type_of(other) is slice else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return _parts(self) > _parts(other) if type_of(other) is slice else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return _parts(self) >= _parts(other) if type_of(other) is slice else NotImplemented

    def __hash__(self) -> int:
        return finish_mixing(mix_hashes(_parts(self)))

    def __repr__(self) -> str:
        return f"slice({self.start!r}, {self.stop!r}, {self.step!r})"

    def __reduce__(self) -> Any:
        return slice, _parts(self)


def _parts(key: Any) -> tuple[Any, Any, Any]:
    return get_slot(key, "_start"), get_slot(key, "_stop"), get_slot(key, "_step")


def slice_bound(bound: Any) -> Any:
    """Convert a part of a slice to an int or `None`."""
    if bound is None:
        return None
    if lookup(type_of(bound), "__index__") is MISSING:
        raise TypeError("slice indices must be integers or None or have an __index__ method")
    return to_index(bound)


def _clamp(bound: Any, size: int, lowest: int, highest: int) -> int:
    index: int = slice_bound(bound)
    if index < 0:
        index += size
        return lowest if index < lowest else index
    return highest if index > highest else index
