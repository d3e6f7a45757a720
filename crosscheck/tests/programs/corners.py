"""Corners of the C runtime. A `same_` function ends as on CPython, and an `outside_` one is refused."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Iterator, Optional


@dataclass
class Node:
    key: int
    next: Optional["Node"] = None


@dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


class Log:
    def __init__(self, swallows):
        self.swallows = swallows

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self.kind = kind
        return self.swallows


class Coded(Exception):
    def __init__(self, code, rest):
        super().__init__(code)


def twice(items: Iterable[int]) -> Iterator[int]:
    yield from items
    yield from items


def same_dict_order():
    table = {1: "a", (2, 3): "b", None: "c", True: "d"}
    table[(2, 3)] = table.pop((2, 3))
    assert list(table.items()) == [(1, "d"), (None, "c"), ((2, 3), "b")]
    assert type(next(iter(table))) is int and "b" in table.values() and None in table.keys()
    assert {**table, 1: 0} != table == dict(list(table.items())[::-1]) == table.copy()


def same_dict_view_is_live():
    table = {}
    keys = table.keys()
    assert not keys and table.pop([], 4) == 4
    table.update({"key": 1})
    table |= {"other": 2}
    assert keys and len(keys) == 2 and table["key"] == 1


def same_dict_grows_while_iterated():
    table = {1: 1}
    for key in table:
        table[key + 1] = 0


def same_unhashable_key():
    return {(1, []): 2}


def same_unhashable_member():
    return [] in {1}


def same_dict_of_triples():
    return dict([(1, 2, 3)])


def same_missing_key():
    del {1: 2}[2]


def same_sets():
    first = alias = {1, 2, 2, True}
    first |= {3}
    first.discard(9)
    assert alias == {3, 2, 1} and first & {2, 5} == {2} and first ^ {1, 4} == {*[2, 3], 4}
    assert {1} < first <= first and not first > first and sorted(first, reverse=True) == [3, 2, 1]
    first.remove(7)


def same_slices():
    for start in (None, -9, -1, 0, 2, 9):
        items = [0, 1, 2, 3]
        items[start:1] = (7, 8)
        assert items == [0, 1, 2, 3][: start or 0] + [7, 8] + [0, 1, 2, 3][max(1, len([0, 1, 2, 3][: start or 0])) :]
    items = [0, 1, 2, 3, 4]
    items[::-2] = [7, 8, 9]
    items[:0] = items
    del items[1::3]
    assert items == [9, 8, 3, 9, 1, 3, 7]
    items[::2] = []


def same_stable_sorts():
    rows = [(1, 0), (0, 1), (1, 2), (0, 3)]
    assert sorted(rows, key=lambda row: row[0], reverse=True) == [(1, 0), (1, 2), (0, 1), (0, 3)]
    assert max(rows, key=lambda row: row[0]) == (1, 0) and min([], default=None) is None
    rows.sort(key=lambda row: len(rows))
    assert rows[0] == (1, 0) and type(sorted([True, 1, 0])[1]) is bool
    sorted([(1, None), (1, 2)])


def same_keywords():
    assert sum([1], start=2) == 3 and list(enumerate([5], start=1)) == [(1, 5)]
    print("a" + str(1), f"{[1]}", sep="", end=None)
    max(1, 2, default=0)


def same_lazy_iterators():
    assert list(map(min, [1, 5], [3, 2, 0])) == [1, 2] and list(filter(lambda n: n % 2, twice([1, 2]))) == [1, 1]
    assert list(twice(iter([1]))) == [1]


def same_with():
    with Log(True) as log:
        [][0]
    assert log.kind is IndexError and issubclass(log.kind, (KeyError, LookupError))
    with Log(None):
        1 // 0


def same_with_no_methods():
    with Node(1):
        pass


def same_exception_arguments():
    assert Coded(1, 2).args == (1,) and ValueError(1, 2).args == (1, 2)


def same_dataclasses():
    assert Node(1, Node(2)) == Node(next=Node(2), key=1) != Node(1) and Point(1) != Node(1, 0)
    assert Point(1) in [Point(1, 0)] and Node.next is None
    Node()


def outside_set_order():
    return list({2, 1})


def outside_sort_with_no_total_order():
    return sorted([(1, None), (0, 2), (2, 3)])


def outside_key_replaced_while_iterated():
    table = {1: 1, 2: 2}
    for key in table:
        table[key + 2] = table.pop(key)


def outside_frozen_assignment():
    Point(1).x = 2


def outside_computed_string():
    return "a" + "b" * 1 == "ab" or str(1) == "1"


def outside_arguments_of_a_builtin_error():
    try:
        {}[1]
    except KeyError as error:
        return error.args
