class Tags(set):
    pass


def _numbers(seed, count, limit):
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        yield seed % limit - limit // 8


def add_discard(s: set[int[0, 3]], x: int[0, 3], y: int[0, 3]):
    s.add(x)
    s.discard(y)
    return s, len(s), x in s


def remove(s: set[int[0, 3]], x: int[0, 3]):
    s.remove(x)
    return s


def pop(s: set[int[0, 3]]):
    before = s.copy()
    member = s.pop()
    return member in before, member in s, len(s)


def operators(s: set[int[0, 3], 2], t: frozenset[int[0, 3], 2]):
    return s | t, t & s, s - t, t ^ s


def methods(s: set[int[0, 3], 2], xs: list[int[0, 3], 2]):
    return s.union(xs, [9]), s.intersection(xs), s.difference(xs), s.symmetric_difference(xs)


def in_place(s: set[int[0, 3], 2], t: set[int[0, 3], 2]):
    a, b, c, d = s.copy(), s.copy(), s.copy(), s.copy()
    a |= t
    b &= t
    c -= t
    d ^= t
    return a, b, c, d


def updates(s: set[int[0, 3], 2], xs: list[int[0, 3], 2]):
    a, b, c, d = s.copy(), s.copy(), s.copy(), s.copy()
    a.update(xs)
    b.intersection_update(xs)
    c.difference_update(xs)
    d.symmetric_difference_update(xs)
    s.clear()
    return a, b, c, d, s


def comparisons(s: set[int[0, 2]], t: frozenset[int[0, 2]]):
    return s == t, s != t, s < t, s <= t, s > t, s >= t


def relations(s: set[int[0, 2], 2], xs: list[int[0, 2], 2]):
    return s.issubset(xs), s.issuperset(xs), s.isdisjoint(xs)


def member_that_is_kept(s: set[int[0, 2]]):
    return s & {True, 2.0}, {True} | s


def nested(s: set[int[0, 2], 2]):
    return s in {frozenset({0}), frozenset({1, 2})}


def grows_while_iterated(s: set[int[0, 3]], x: int[0, 3]):
    for _ in s:
        s.add(x)
    return s


def order_of_results():
    orders = []
    for seed in range(1, 13):
        s, t = set(_numbers(seed, seed * 2, 90)), set(_numbers(seed + 50, 26 - seed * 2, 90))
        orders += [list(r) for r in (s, s.copy(), s | t, s & t, s - t, s ^ t, set(dict.fromkeys(t)))]
        s -= t
        s.update(_numbers(seed, 5, 1000))
        orders.append([s.pop(), s.pop(), *s])
    return orders


def order_of_displays():
    x = 64
    return list({3, 2, 1}), list({100, 8, 64, 16, 0}), list({100, 8, x, 16, 0}), list({(1, 2), (2, 1), 0.5, None, -1})


def texts():
    return repr(set()), repr({1, 2}), repr(frozenset({1})), repr(Tags([1])), repr(Tags()), hash(frozenset({1, 2}))
