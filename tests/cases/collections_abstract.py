import abc
import collections.abc as kinds
import numbers
from collections import OrderedDict, deque


def builtin_classes():
    values = [1, "a", b"a", bytearray(), (), [], {}, set(), frozenset(), range(1), deque(), OrderedDict(), len]
    values += [{}.keys(), {}.values(), {}.items(), iter([]), (x for x in ())]
    names = [name for name in sorted(kinds.__all__) if name != "ByteString"]
    return [[name for name in names if isinstance(value, getattr(kinds, name))] for value in values]


def tower(value: int | float | bool | None):
    return [isinstance(value, kind) for kind in (numbers.Number, numbers.Real, numbers.Rational, numbers.Integral)]


class _Row(kinds.MutableSequence):
    def __init__(self, items):
        self.items = items

    def __len__(self):
        return len(self.items)

    def __getitem__(self, at):
        return self.items[at]

    def __setitem__(self, at, item):
        self.items[at] = item

    def __delitem__(self, at):
        del self.items[at]

    def insert(self, at, item):
        self.items.insert(at, item)


def sequence_mixins(items: list[int[0, 2]], x: int[0, 2]):
    row = _Row(items)
    row.reverse()
    row += [1]
    return list(row), list(reversed(row)), x in row, row.count(x), row.index(x), row.pop(), items


def sequence_patterns():
    match _Row([1, 2]), deque([3]):
        case [a, b], [c]:
            return a, b, c


class _Bag(kinds.MutableSet):
    def __init__(self, items=()):
        self.items = list(dict.fromkeys(items))

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return iter(self.items)

    def __contains__(self, item):
        return item in self.items

    def add(self, item):
        self.items += [] if item in self else [item]

    def discard(self, item):
        self.items = [other for other in self.items if other != item]


def set_mixins():
    a, b = _Bag([1, 2, 3]), _Bag([3, 4])
    results = [list(bag) for bag in (a & b, a | b, a - b, a ^ b, [1, 9] - a)], a <= b, a > _Bag([1]), a == {1, 2, 3}
    a ^= b
    a &= [1, 4]
    return results, list(a), a.isdisjoint([7]), a.pop()


class _Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...


class _Square(_Shape):
    name = "square"

    def area(self):
        return 1


def abstract_classes():
    class Outsider:
        pass

    before = isinstance(Outsider(), _Shape)
    _Square.register(Outsider)
    try:
        _Shape()
    except TypeError as error:
        return str(error), _Shape.__abstractmethods__, _Square().area(), before, isinstance(Outsider(), _Shape)
