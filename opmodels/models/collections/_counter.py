"""`Counter`."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, repeat, starmap
from typing import Any, NoReturn

import _prim

from ._default_dict import item_or_missing

__name__ = "collections"


def _is_mapping(value: object) -> bool:
    if _prim.type_of(value) in (list, str, tuple) or not hasattr(value, "items"):
        return False
    return _prim.is_instance(value, dict) or isinstance(value, Mapping)


def _count_of(pair: tuple[Any, Any]) -> Any:
    return pair[1]


class Counter(dict[Any, Any]):
    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        self.update(iterable, **kwds)

    def __missing__(self, key: Any) -> int:
        return 0

    __getitem__ = item_or_missing

    def __delitem__(self, elem: Any) -> None:
        _prim.table_pop(_prim.exact(self), elem)

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:  # type: ignore[override]
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _tally(self, iterable)
        elif not self:
            dict.update(self, iterable)
        else:
            for key, count in iterable.items():
                self[key] = count + self.get(key, 0)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        if iterable is not None:
            for key, count in iterable.items() if _is_mapping(iterable) else zip(iterable, repeat(1)):
                self[key] = self.get(key, 0) - count
        if kwds:
            self.subtract(kwds)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        if n == 1:
            return [max(self.items(), key=_count_of)] if self else []
        ranked = sorted(self.items(), key=_count_of, reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return chain.from_iterable(starmap(repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> NoReturn:  # type: ignore[override]
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Any:
        return type(self)(self)

    def __reduce__(self) -> Any:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        if not self:
            return type(self).__name__ + "()"
        try:
            pairs = self.most_common()
        except TypeError:
            pairs = list(self.items())
        return f"{type(self).__name__}({dict(pairs)!r})"

    def __eq__(self, other: Any) -> bool:
        return _always(self, other, lambda mine, theirs: mine == theirs)

    def __ne__(self, other: Any) -> bool:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> bool:
        return _always(self, other, lambda mine, theirs: mine <= theirs)

    def __ge__(self, other: Any) -> bool:
        return _always(self, other, lambda mine, theirs: mine >= theirs)

    def __lt__(self, other: Any) -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> bool:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _combine(self, other, lambda mine, theirs: mine + theirs, lambda theirs: theirs)

    def __sub__(self, other: Any) -> Any:
        return _combine(self, other, lambda mine, theirs: mine - theirs, lambda theirs: 0 - theirs)

    def __or__(self, other: Any) -> Any:
        return _combine(self, other, lambda mine, theirs: theirs if mine < theirs else mine, lambda theirs: theirs)

    def __and__(self, other: Any) -> Any:
        return _combine(self, other, lambda mine, theirs: mine if mine < theirs else theirs, None)

    def __pos__(self) -> Any:
        return _combine(self, Counter(), lambda mine, theirs: mine, None)

    def __neg__(self) -> Any:
        return Counter() - self

    def __iadd__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] += count
        return _positive(self)

    def __isub__(self, other: Any) -> Any:
        for key, count in other.items():
            self[key] -= count
        return _positive(self)

    def __ior__(self, other: Any) -> Any:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return _positive(self)

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            if other[key] < count:
                self[key] = other[key]
        return _positive(self)


def _tally(counter: Counter, items: Any) -> None:
    if type(counter) is not Counter:
        for item in items:
            counter[item] = counter.get(item, 0) + 1
        return
    table = _prim.exact(counter)
    for item in items:
        count = _prim.table_get(table, item)
        _prim.table_set(table, item, (0 if count is _prim.MISSING else count) + 1)


def _always(left: Counter, right: Any, holds: Callable[[Any, Any], bool]) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    for key in left:
        if not holds(left[key], right[key]):
            return False
    for key in right:
        if key not in left and not holds(left[key], right[key]):
            return False
    return True


def _combine(left: Counter, right: Any, both: Callable[[Any, Any], Any], alone: Callable[[Any], Any] | None) -> Any:
    """Keep the positive results of `both` on the left's keys, and then of `alone` on those only the right has."""
    if not isinstance(right, Counter):
        return NotImplemented
    result = Counter()
    table = _prim.exact(result)
    for key, count in left.items():
        count = both(count, right[key])
        if count > 0:
            table[key] = count
    if alone is not None:
        for key, count in right.items():
            if key not in left and alone(count) > 0:
                table[key] = alone(count)
    return result


def _positive(counter: Counter) -> Counter:
    for key, count in dict(counter).items():
        if not count > 0:
            del counter[key]
    return counter
