"""Where an iterator stands: `__length_hint__`, `__reduce__` and `__setstate__`."""

from typing import Any

from _prim import choose, copy_iterator, cursor_parts, is_instance, move_cursor, to_list, type_of

from .ranges import range_length
from .support import to_size


def _within(position: Any, least: int, most: int) -> int:
    if not is_instance(position, int):
        raise TypeError("an integer is required")
    number = to_size(position)
    return choose(number < least, least, choose(number > most, most, number))


def left_in_sequence(cursor: Any) -> int:
    source, position, _, is_live = cursor_parts(cursor)
    return len(source) - position if is_live and position < len(source) else 0


def reduce_sequence(cursor: Any) -> Any:
    source, position, _, is_live = cursor_parts(cursor)
    return (iter, (source,), position) if is_live and position <= len(source) else (iter, (source[:0],))


def seek_sequence(cursor: Any, position: Any) -> None:
    move_cursor(cursor, _within(position, 0, len(cursor_parts(cursor)[0])))


def left_in_range(cursor: Any) -> int:
    stop, position, step, _ = cursor_parts(cursor)
    return range_length(position, stop, step)


def reduce_range(cursor: Any) -> Any:
    _, position, step, _ = cursor_parts(cursor)
    return iter, (range(position, position + left_in_range(cursor) * step, step),), None


def seek_range(cursor: Any, count: Any) -> None:
    _, position, step, _ = cursor_parts(cursor)
    left = left_in_range(cursor)
    move_cursor(
        cursor, position + step * (min(max(count, 0), left) if type_of(count) is int else _within(count, 0, left))
    )


def left_in_table(walk: Any) -> int:
    try:
        return len(to_list(copy_iterator(walk)))
    except RuntimeError:
        return 0


def reduce_table(walk: Any) -> Any:
    return iter, (to_list(copy_iterator(walk)),)


def left_forwards(walker: Any) -> Any:
    if walker._position < 0:
        return 0
    if not hasattr(type_of(walker._sequence), "__len__"):
        return NotImplemented
    return max(len(walker._sequence) - walker._position, 0)


def seek_forwards(walker: Any, position: Any) -> None:
    position = _within(position, 0, (1 << 63) - 1)
    if walker._position >= 0:
        walker._position = position


def left_backwards(walker: Any, source: Any) -> int:
    return walker._position + 1 if 0 <= walker._position < len(source) else 0


def seek_backwards(walker: Any, source: Any, position: Any) -> None:
    position = _within(position, -1, len(source) - 1)
    if walker._position >= 0:
        walker._position = position
