class Defaulting(dict):
    def __missing__(self, key):
        return key * 2


class Keyed:
    def keys(self):
        return ["a", "b"]

    def __getitem__(self, key):
        return key.upper()


def _failure(action):
    try:
        action()
    except Exception as error:
        return type(error), str(error)


def get_setdefault(d: dict[int[0, 3], int], key: int[0, 3], x: int):
    return d.get(key), d.get(key, x), d.setdefault(key, x), d


def pop(d: dict[int[0, 3], int], key: int[0, 3], other: int[0, 3]):
    return d.pop(other, None), d.pop(key), d


def popitem(d: dict[int[0, 3], int], key: int[0, 3]):
    d.pop(key, None)
    return d.popitem(), d


def update(d: dict[int[0, 3], int, 2], e: dict[int[0, 3], int, 2], pairs: list[tuple[int[0, 3], int], 2]):
    union = d | e
    d.update(pairs, name=1)
    e |= pairs
    return union, d, e, dict(pairs)


def copy_clear(d: dict[int[0, 3], int]):
    copy = d.copy()
    d.clear()
    return copy, d, dict.fromkeys(copy, 0)


def equality(d: dict[int[0, 2], int[0, 1], 2], e: dict[int[0, 2], int[0, 1], 2]):
    return d == e, d != e


def views(d: dict[int[0, 3], int[0, 1]], key: int[0, 3]):
    keys, values, items = d.keys(), d.values(), d.items()
    d.pop(key, None)
    return list(keys), list(values), list(items), len(items), (1, 1) in items, 1 in values, 1 in keys


def backwards(d: dict[int[0, 3], int]):
    return list(reversed(d)), list(reversed(d.values())), list(reversed(d.items()))


def views_as_sets(d: dict[int[0, 2], int[0, 1], 2], e: dict[int[0, 2], int[0, 1], 2]):
    return d.keys() & e, d.keys() | e.keys(), [0, 1] - d.keys(), d.items() ^ e.items()


def views_compared(d: dict[int[0, 2], int[0, 1], 2], e: dict[int[0, 2], int[0, 1], 2]):
    return d.keys() == set(e), d.items() <= e.items(), d.keys() > e.keys(), d.keys().isdisjoint(e)


def grows_while_iterated(d: dict[int[0, 3], int], key: int[0, 3]):
    for _ in d:
        d[key] = 0
    return d


def shrinks_while_iterated(d: dict[int[0, 3], int[0, 1]]):
    for key, value in d.items():
        if value:
            del d[key]
    return d


def first_key(d: dict[int[0, 3], int], key: int[0, 3]):
    d.pop(key, None)
    keys = iter(d)
    return next(keys, None), list(keys)


def missing(d: dict[int[0, 3], int], key: int[0, 3]):
    table = Defaulting(d)
    return table[key], table.get(key), table == d, type(table.copy())


def texts():
    d = {"a": 1}
    shown = repr(d.keys()), repr(d.values()), repr(d.items()), repr(d.keys().mapping)
    d["d"] = d
    return shown, repr(d), dict(Keyed(), c=3), {}.pop([], 1)


def messages():
    def replace_key():
        d = {1: 1}
        for key in d:
            d[key + 1] = d.pop(key)

    return [
        _failure(replace_key),
        _failure(lambda: {}.popitem()),
        _failure(lambda: {}.pop("a")),
        _failure(lambda: dict([1])),
        _failure(lambda: dict(["abc"])),
        _failure(lambda: {1: 2}.get([])),
        _failure(lambda: {} | []),
    ]
