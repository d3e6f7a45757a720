import copy
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, defaultdict, namedtuple


def grouped(items: list[int[0, 5]]):
    groups = defaultdict(list)
    for item in items:
        groups[item % 2].append(item)
    return dict(groups), groups.get(7), len(groups)


def without_factory(key: int[0, 1]):
    return defaultdict(None, {0: 1})[key]


def default_dict_whole():
    table = defaultdict(int, a=1)
    return repr(table), repr(table | {"b": 2}), repr({"b": 2} | table), repr(copy.deepcopy(table)), table.copy()["z"]


def counted(items: list[int[0, 2], 4], n: int[-1, 3] | None):
    counts = Counter(items)
    return dict(counts), counts[9], counts.total(), counts.most_common(n)


def counter_algebra(a: dict[int[0, 2], int[-2, 2], 2], b: dict[int[0, 2], int[-2, 2], 2]):
    a, b = Counter(a), Counter(b)
    return [dict(result) for result in (a + b, a - b, a | b, a & b, +a, -a)]


def counter_order(a: dict[int[0, 1], int[-1, 1], 2], b: dict[int[0, 1], int[-1, 1], 2]):
    a, b = Counter(a), Counter(b)
    return a == b, a != b, a <= b, a > b


def counter_whole():
    counts = Counter("banana", z=0)
    counts.subtract("nx")
    counts.update({"b": 4})
    del counts["missing"]
    shown = repr(counts), list(counts.elements())
    counts -= Counter("a")
    counts |= Counter("qq")
    counts &= Counter("aabqz")
    return shown, repr(counts), repr(Counter()), repr(copy.deepcopy(counts))


def reordered(keys: list[int[0, 3]], key: int[0, 3], last: bool):
    ordered = OrderedDict.fromkeys(keys, 0)
    ordered.move_to_end(key, last)
    return list(ordered), list(reversed(ordered.items())), ordered.popitem(not last), list(ordered.values())


def order_matters(a: list[int[0, 1], 2], b: list[int[0, 1], 2]):
    a, b = OrderedDict.fromkeys(a), OrderedDict.fromkeys(b)
    return a == b, a != b, a == dict(b)


def changed_while_iterating(key: int[0, 3], move: bool):
    ordered = OrderedDict.fromkeys(range(3))
    for seen in ordered:
        if seen == key:
            ordered.move_to_end(0) if move else ordered.pop(0)
    return list(ordered)


def ordered_whole():
    ordered = OrderedDict([("b", [1])], a=[2])
    shown = repr(ordered), repr(OrderedDict()), repr(ordered.keys()), ordered.keys() & {"a"}
    return shown, repr(ordered | {"c": 0}), repr(copy.deepcopy(ordered)), ordered.setdefault("c"), ordered.pop("q", 1)


def layered(key: int[0, 3]):
    layers = ChainMap({0: "a"}, {0: "b", 1: "c"}).new_child()
    layers[2] = "d"
    return list(layers), len(layers), layers.get(key), repr(layers.parents), layers[key], layers.pop(key)


Point = namedtuple("Point", "x, y z", defaults=[9])


def named(x: int, y: int):
    point = Point(x, y=y)
    return point.x, point[1], point._asdict(), tuple(point._replace(z=x)), point == (x, y, 9)


def named_from(items: list[int, 4]):
    return tuple(Point._make(items)), tuple(Point(*items))


def named_whole():
    errors = []
    for attempt in (
        lambda: Point(), lambda: Point(1, 2, 3, 4), lambda: Point(1, 2, x=1), lambda: Point(1, 2)._replace(w=1),
        lambda: setattr(Point(1, 2), "x", 0), lambda: namedtuple("A", "a a"), lambda: namedtuple("A", "def"),
    ):
        try:
            attempt()
        except Exception as error:
            errors.append(repr(error))
    renamed = namedtuple("A", ["a", "a", "_b", "if"], rename=True)._fields
    return errors, renamed, repr(Point(1, "a")), Point._field_defaults, repr(copy.deepcopy(Point([1], 2)))


class _Upper(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)


def wrappers():
    table, items, text = _Upper(a=1), UserList([3, 1]), UserString("a b")
    table.update(b=2)
    items.sort()
    items += (5,)
    return repr(table.copy()), list(table.items()), repr(items[1:] * 2), items < [2], repr(text.upper() + 1), text.split()
