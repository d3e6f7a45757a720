"""Operations that reuse the hash that a dict, a set or a cache has stored."""

import functools


class _Key:
    calls = 0

    def __init__(self, number: int) -> None:
        self.number = number

    def __hash__(self) -> int:
        _Key.calls += 1
        return hash(self.number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self.number == other.number


def _numbers(keys) -> list[int]:
    return sorted([key.number if isinstance(key, _Key) else key for key in keys])


def algebra(a: int[0, 3], b: int[0, 3], is_mixed: bool):
    left, right = {_Key(a), _Key(1)}, {_Key(b), _Key(2)} if is_mixed else {7}
    _Key.calls = 0
    results = left | right, left & right, left - right, left ^ right
    answers = left <= right, left == right, left.isdisjoint(right)
    return [_numbers(result) for result in results], answers, _Key.calls


def between_dicts_and_sets(a: int[0, 3]):
    table, fixed = {_Key(a): 1, _Key(2): 2, 9: 3}, {_Key(4), _Key(1), 3}
    _Key.calls = 0
    members = set(table)
    toggled = {2, 9}
    toggled.symmetric_difference_update(table)
    made = members, members.difference(table), toggled, dict.fromkeys(table), dict.fromkeys(fixed)
    return [_numbers(each) for each in made], _Key.calls


def a_changed_key_keeps_its_place():
    key = _Key(1)
    table = {key: None}
    key.number = 2
    return key in set(table), len(set(table) | set(table))


def caches(a: int[0, 2], b: int[0, 2], c: int[0, 2], is_plain: bool):
    double = functools.lru_cache(maxsize=2)(lambda key: 2 * getattr(key, "number", key))
    _Key.calls = 0
    results = [double(key) for key in (_Key(a), b if is_plain else _Key(b), _Key(c), 5, _Key(a))]
    return results, _Key.calls, tuple(double.cache_info())
