"""Binary heaps, with CPython's layout and the same comparisons in the same order.

Each outcome of a comparison is followed separately, so every index is concrete and every comparison is between
two of the original items.
"""

from typing import Any

import _prim

from ._lazy import find

_PARTS: dict[str, tuple[str, ...]] = {"_heap_selection": ("merge", "nlargest", "nsmallest")}
_MOST_LENGTHS = 4096
_RESIZED = "list changed size during iteration"


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["heappush", "heappop", "heapify", "heapreplace", "heappushpop", *_PARTS["_heap_selection"]]
    return find("heapq", _PARTS, name)


def _list(heap: Any, function: str) -> list[Any]:
    if not _prim.is_instance(heap, list):
        raise TypeError(f"{function} must be list, not {'None' if heap is None else type(heap).__name__}")
    return _prim.exact(heap)


def _rise(heap: list[Any], top: int, place: int, largest: bool = False) -> None:
    item, size = heap[place], len(heap)
    while place > top:
        parent = (place - 1) >> 1
        above = heap[parent]
        is_better = bool(above < item if largest else item < above)
        if len(heap) != size:
            raise RuntimeError(_RESIZED)
        if not is_better:
            return
        heap[place] = above
        heap[parent] = item
        place = parent


def _sink(heap: list[Any], top: int, place: int, largest: bool = False) -> None:
    """Take an item down to a leaf along the better children, and then let it rise again."""
    size = len(heap)
    while 2 * place + 1 < size:
        left = 2 * place + 1
        right = left + 1 < size and not (heap[left + 1] < heap[left] if largest else heap[left] < heap[left + 1])
        if len(heap) != size:
            raise RuntimeError(_RESIZED)
        if not _prim.is_concrete(right):
            if right:
                _sink(heap, top, _swap(heap, place, left + 1), largest)
            else:
                _sink(heap, top, _swap(heap, place, left), largest)
            return
        place = _swap(heap, place, left + right)
    _rise(heap, top, place, largest)


def _swap(heap: list[Any], place: int, child: int) -> int:
    heap[place], heap[child] = heap[child], heap[place]
    return child


def _replace(heap: list[Any], item: Any, largest: bool) -> Any:
    if not heap:
        raise IndexError("index out of range")
    best = heap[0]
    heap[0] = item
    _sink(heap, 0, 0, largest)
    return best


def _pop(heap: list[Any], largest: bool) -> Any:
    if not heap:
        raise IndexError("index out of range")
    last = heap[-1]
    _prim.list_truncate(heap, len(heap) - 1)
    return _replace(heap, last, largest) if heap else last


def _heapify(heap: list[Any], largest: bool) -> None:
    for place in range(_prim.capacity(heap) // 2 - 1, -1, -1):
        if 2 * place + 1 < len(heap):
            _sink(heap, place, place, largest)


def heappush(heap: Any, item: Any, /) -> None:
    items = _list(heap, "heappush() argument 1")
    place = len(items)
    _prim.list_append(items, item)
    if _prim.is_concrete(place):
        _rise(items, 0, place)
    else:
        _prim.concretize(lambda place: _rise(items, 0, place), place, _MOST_LENGTHS)


def heappop(heap: Any, /) -> Any:
    return _pop(_list(heap, "heappop() argument"), False)


def heapreplace(heap: Any, item: Any, /) -> Any:
    return _replace(_list(heap, "heapreplace() argument 1"), item, False)


def heappushpop(heap: Any, item: Any, /) -> Any:
    items = _list(heap, "heappushpop() argument 1")
    return _replace(items, item, False) if items and items[0] < item else item


def heapify(heap: Any, /) -> None:
    _heapify(_list(heap, "heapify() argument"), False)


def _heapify_max(heap: Any, /) -> None:
    _heapify(_list(heap, "_heapify_max() argument"), True)


def _heappop_max(heap: Any, /) -> Any:
    return _pop(_list(heap, "_heappop_max() argument"), True)


def _heapreplace_max(heap: Any, item: Any, /) -> Any:
    return _replace(_list(heap, "_heapreplace_max() argument 1"), item, True)


def _siftdown(heap: list[Any], startpos: int, pos: int) -> None:
    _prim.concretize(lambda place: _rise(heap, startpos, place), pos, _MOST_LENGTHS)


def _siftup(heap: list[Any], pos: int) -> None:
    _prim.concretize(lambda place: _sink(heap, place, place), pos, _MOST_LENGTHS)
