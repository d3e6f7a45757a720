import operator
from collections.abc import Sequence
from functools import *


def reduced(items: list[int[-9, 9]]):
    return reduce(operator.sub, items, 1), reduce(max, items)


def cached(keys: list[int[0, 3], 4], size: Literal[None, 0, 1, 2]):
    calls = []

    @lru_cache(size)
    def double(x):
        calls.append(x)
        return 2 * x

    return [double(key) for key in keys], calls, tuple(double.cache_info())


def cache_keys():
    kind = cache(lambda x, y=0: type(x).__name__)
    return kind(1), kind(1.0), kind(True), kind(1, 0), kind(1.0, 0), kind(x=1.0), repr(kind.cache_info())


def unhashable_key():
    return cache(len)([])


def partials(a: int, b: int):
    bound = partial(partial(lambda *items, **named: (items, named), a, k=1), b, k=2)
    return bound(3), bound(k=a), bound.args, bound.keywords


class _Ranked:
    def __init__(self, rank):
        self.rank = rank

    def __eq__(self, other):
        return self.rank == other.rank

    def shifted(self, by):
        return self.rank + by

    successor = partialmethod(shifted, 1)
    join = operator.add

    @cached_property
    def box(self):
        return [self.rank]


def _ordered(name):
    compare = getattr(operator, name)
    return total_ordering(type("Ordered", (_Ranked,), {name: lambda self, other: compare(self.rank, other.rank)}))


def orderings(a: int[0, 2], b: int[0, 2]):
    classes = [_ordered(name) for name in ("__lt__", "__le__", "__gt__", "__ge__")]
    return [(cls(a) < cls(b), cls(a) <= cls(b), cls(a) > cls(b), cls(a) >= cls(b)) for cls in classes]


def descriptors(rank: int):
    ranked = _Ranked(rank)
    return ranked.successor(), ranked.box is ranked.box, ranked.box, ranked.join(1, rank)


def sorted_by_comparison(items: list[int[-3, 3]]):
    return sorted(items, key=cmp_to_key(lambda a, b: abs(b) - abs(a)))


@singledispatch
def _kind(value):
    return "other"


@_kind.register
def _(value: int | float):
    return "number"


_kind.register(Sequence, lambda value: "sequence")


def dispatched(value: bool | float | str[1] | None):
    return _kind(value), _kind([value])


def wrapped():
    def original(x: int):
        "Doc."

    copy = wraps(original)(lambda: 0)
    return copy.__name__, copy.__doc__, copy.__wrapped__ is original, copy.__annotations__


def operators(a: int[-9, 9], b: int[0, 5]):
    names = "add sub mul and_ or_ xor lshift rshift lt le eq ne ge gt iadd __sub__ floordiv mod".split()
    return [getattr(operator, name)(a, b) for name in names], operator.neg(a), operator.not_(a), operator.abs(a)


def getters(items: list[int], at: int[-4, 4]):
    named = operator.attrgetter("real", "imag.real")(at), operator.methodcaller("count", at)(items)
    return named, operator.itemgetter(at)(items), operator.itemgetter(0, at)(items), operator.indexOf(items, items[at])


def reduce_does_not_bind():
    import functools

    class Holder:
        fold = functools.reduce

    return Holder().fold(lambda a, b: a + b, [1, 2, 3])
