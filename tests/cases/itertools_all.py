import operator
from itertools import *


def sources():
    return (
        list(islice(count(3, 2.5), 3)), list(islice(cycle("ab"), 5)), list(cycle([])), list(repeat(1, -1)),
        repr(count(2)), repr(count(1, 2)), repr(repeat("a", 2)), list(chain.from_iterable(["ab", [], (1,)])),
    )


def repeated(times: int[-1, 4]):
    return list(repeat("x", times))


def cycled(items: list[int[0, 9]]):
    return list(islice(cycle(items), 5))


def chained(a: list[int[0, 9]], b: str[1], c: list[int[0, 9], 2]):
    return list(chain(a, b, filter(None, c)))


def flattened(rows: list[list[int[0, 9], 2], 2]):
    return list(chain.from_iterable(rows))


def sliced(items: list[int[0, 9]], start: int[-1, 2] | None, stop: int[-1, 4] | None, stride: int[0, 3] | None):
    source = iter(items)
    return list(islice(source, start, stop, stride)), list(source)


def filters(items: list[int[-2, 2]]):
    positive = lambda x: x > 0
    return list(takewhile(positive, items)), list(dropwhile(positive, items)), list(filterfalse(None, items))


def compressed(items: list[int[0, 9]], chosen: list[bool]):
    return list(compress(items, chosen))


def accumulated(items: list[int[-9, 9]], initial: int[0, 3] | None):
    return list(accumulate(items)), list(accumulate(filter(None, items), max, initial=initial))


def pairs(items: list[int[0, 2], 4]):
    return list(pairwise(items)), list(pairwise(filter(None, items)))


def batches(items: list[int[0, 9]], size: int[0, 3], strict: bool):
    return list(batched(items, size, strict=strict))


def longest(a: list[int[0, 9]], b: str[1]):
    return list(zip_longest(a, b, fillvalue=0)), list(zip_longest())


def spread(rows: list[tuple[int[0, 9], int[0, 9]]]):
    return list(starmap(operator.sub, rows))


def groups(items: list[int[0, 5]]):
    return [(key, list(group)) for key, group in groupby(items, lambda x: x // 2)]


def group_keys(text: str[4, "ab"]):
    return [key for key, _ in groupby(text)]


def stale_groups():
    return [(key, list(group)) for key, group in list(groupby("aabcc"))]


def teed(items: list[int[0, 9]]):
    first, second = tee(items)
    next(second, None)
    return list(zip(first, second)), list(first)


def products(a: list[int[0, 9], 2], b: str[1]):
    return list(product(a, b)), list(product())


def powers(a: list[int[0, 9], 2], times: int[-1, 2]):
    return list(product(a, repeat=times))


def chosen(items: list[int[0, 9]], r: int[-1, 4]):
    return list(combinations(items, r))


def chosen_again(items: list[int[0, 9], 2], r: int[0, 2]):
    return list(combinations_with_replacement(items, r))


def arranged(items: list[int[0, 9]]):
    return list(permutations(items)), list(permutations(items, 2)), list(permutations(items, 0))
